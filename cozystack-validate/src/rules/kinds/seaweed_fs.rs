use std::collections::{HashMap, HashSet};

use crate::rules::{
    prelude::*,
    syntax::{is_label, is_lower_word},
};

/// The inner chart adds to the name of a group of volume servers, and may have 63 characters.
const MAX_GROUP_NAME: usize = 54;
const DISK_TYPE: &str = "use only lower-case letters and digits, such as ssd";

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("seaweedfs.client-grpc-host", "A Client has no `filer.grpcHost`", |app| {
        if topology(app) == "Client" {
            app.require(&["filer.grpcHost"], "to reach the remote filer");
        }
    }).given("topology"),
    error("seaweedfs.replication-factor-min", "`replicationFactor` is below 1, or null", |app| {
        let factor = app.at("replicationFactor");
        factor.report_if(factor.number().is_none_or(|copies| copies < 1.0), "use 1 or more");
    }).given("replicationFactor"),
    error("seaweedfs.zones-required", "MultiZone has no zone", |app| {
        if topology(app) == "MultiZone" && app.at("volume.zones").exists() {
            app.require(&["volume.zones"], "under MultiZone");
        }
    }),
    error("seaweedfs.replication-factor-zones", "`replicationFactor` is above the number of zones", |app| {
        let (zones, factor) = (app.at("volume.zones").entries().count(), app.at("replicationFactor"));
        if topology(app) == "MultiZone" && zones > 0 && factor.number().is_some_and(|copies| copies > zones as f64) {
            factor.report(format!("each copy needs a zone; use at most {zones} (unset, it is 2), or add zones"));
        }
    }).given("volume"),
    error("seaweedfs.pools-topology", "`volume.pools` is used under Client or MultiZone", |app| {
        let is_misplaced = matches!(topology(app), "Client" | "MultiZone") && app.has("volume.pools");
        app.report_at("volume.pools", is_misplaced, "these are for Simple; under MultiZone give each zone its `pools`");
    }).given("volume"),
    error("seaweedfs.disk-type", "`volume.diskType` is not lower-case letters and digits", |app| {
        app.given_texts("volume.diskType", is_lower_word, DISK_TYPE);
    }).given("volume"),
    error("seaweedfs.pool-name", "A pool's name is not a DNS label", |app| {
        each_pool(app, |_, pool| pool.keys("", is_label, "use lower-case letters, digits and inner hyphens"));
    }).given("volume"),
    error("seaweedfs.pool-name-suffix", "A pool's name ends in `-lock` or `-readonly`", |app| {
        let is_free = |name: &str| !name.ends_with("-lock") && !name.ends_with("-readonly");
        each_pool(app, |_, pool| pool.keys("", is_free, "the chart adds this ending for its bucket classes; use another"));
    }).given("volume"),
    error("seaweedfs.pool-disk-type", "A pool's `diskType` is empty, or not lower-case letters and digits", |app| {
        each_pool(app, |_, pool| pool.texts("diskType", is_lower_word, DISK_TYPE));
    }).given("volume"),
    error("seaweedfs.pool-disk-type-same", "A pool's `diskType` equals `volume.diskType`", |app| {
        let main = app.at("volume.diskType").text();
        let differs = |own: &str| own.is_empty() || own != main;
        each_pool(app, |_, pool| pool.texts("diskType", differs, "use another type than `volume.diskType`"));
    }).given("volume"),
    error("seaweedfs.pool-disk-type-across-zones", "Pools of one name have different disk types", |app| {
        let mut types = HashMap::new();
        each_pool(app, |_, pool| {
            let own = pool.key("diskType");
            if !own.is_not_known_yet() {
                let first = *types.entry(pool.name()).or_insert(own.text());
                own.report_if(first != own.text(), "use the type that this pool has in the other zones");
            }
        });
    }).given("volume"),
    error("seaweedfs.zone-pool-collision", "`<zone>-<pool>` is the name of a zone", |app| {
        let zones: HashSet<_> = app.at("volume.zones").entries().map(|(name, _)| name).collect();
        each_pool(app, |zone, pool| {
            let is_taken = zone.is_some_and(|zone| zones.contains(format!("{zone}-{}", pool.name()).as_str()));
            pool.report_if(is_taken, "the zone's name and this one together name another zone; rename one");
        });
    }).given("volume"),
    error("seaweedfs.inner-volume-group-length", "A pool's or zone's name, or `<zone>-<pool>`, is over 54 characters", |app| {
        let advice = "shorten the name: a zone's and its pool's may have 54 characters together, with the hyphen";
        each_pool(app, |zone, pool| {
            pool.report_if(zone.map_or(0, |zone| zone.len() + 1) + pool.name().len() > MAX_GROUP_NAME, advice);
        });
        if topology(app) == "MultiZone" {
            app.keys("volume.zones.*", |zone| zone.len() <= MAX_GROUP_NAME, advice);
        }
    }).given("volume"),
    error("seaweedfs.topology-fixed", "An update changes `topology`", |app| app.fixed("topology")),
    error("seaweedfs.host-required", "`host` is empty, and the given facts say that the tenant has none", |app| {
        if app.facts().lacks_tenant_domain() && topology(app) != "Client" {
            app.require(&["host"], "since the tenant has no host");
        }
    }).on(SINCE_1_7),
    flat(|app| {
        if topology(app) != "Client" {
            app.flat(&["db.resources", "master.resources", "filer.resources", "volume.resources", "s3.resources"]);
            each_pool(app, |_, pool| pool.flat(&["resources"]));
        }
    }),
    needed(|app| {
        app.needs(&["topology", "filer", "volume", "volume.pools"]);
        if topology(app) != "Client" {
            app.needs(&["db", "master", "s3"]);
            app.each_of(&["db", "master", "filer", "volume", "s3"], |part| part.needs(&["resourcesPreset"]));
        }
        if topology(app) == "MultiZone" {
            app.needs(&["volume.zones"]);
        }
    }),
    pasted(pasted_fields),

    warning("seaweedfs.filer-whitelist", "Only one of `filer.grpcHost` and `filer.whitelist` is set", |app| {
        let advice = match (app.has("filer.grpcHost"), app.has("filer.whitelist")) {
            _ if topology(app) == "Client" => return,
            (true, false) => "an empty whitelist lets nobody reach `grpcHost`; list the networks",
            (false, true) => "this has no effect without `grpcHost`",
            _ => return,
        };
        app.at("filer.whitelist").report(advice);
    }).given("filer"),
    super::whitelist::ENTRIES.judged_by(|app| app.addresses("filer.whitelist[]")).given("filer"),
    warning("seaweedfs.zones-ignored", "Zones are listed outside MultiZone", |app| {
        if topology(app) != "MultiZone" {
            app.ignores(&["volume.zones"], "unless `topology` is MultiZone");
        }
    }).given("volume"),
    warning("seaweedfs.pool-resources", "`volume.resources` is set, and a pool does not inherit it", |app| {
        each_pool(app, |_, pool| {
            let is_unsized = app.has("volume.resources") && !pool.has("resources") && !pool.has("resourcesPreset");
            pool.report_at("resources", is_unsized, "a pool inherits the preset, not `volume.resources`; size it here");
        });
    }).given("volume"),
    warning("seaweedfs.replication-factor-servers", "`replicationFactor` is above `volume.replicas` under Simple", |app| {
        let counts = app.at("replicationFactor").number().zip(app.at("volume.replicas").number());
        let is_short = topology(app) == "Simple" && counts.is_some_and(|(copies, servers)| copies > servers);
        app.report_at("replicationFactor", is_short, "each copy needs a volume server; lower this, or raise `volume.replicas`");
    }),
];

fn topology<'a>(app: &App<'a>) -> &'a str {
    app.kept("topology").text()
}

/// Each pool that the chart reads, with its zone if it has one.
fn each_pool<'a>(app: &App<'a>, mut judge: impl FnMut(Option<&'a str>, Node<'a>)) {
    app.each("volume.pools.*", |pool| judge(None, pool));
    app.each("volume.zones.*", |zone| {
        if topology(app) == "MultiZone" {
            zone.each("pools.*", |pool| judge(Some(zone.name()), pool));
        }
    });
}

fn paste_class(class: Node<'_>) {
    class.paste_through(&[Quoted], Plain, class.text());
}

fn pasted_fields(app: &App<'_>) {
    if topology(app) == "Client" {
        app.paste(PlainEnd, &["host"]);
        return app.paste(Quoted, &["filer.grpcHost"]);
    }
    app.paste(Plain, &["filer.grpcHost", "db.storageClass"]);
    app.each("host", |host| {
        host.paste_through(&[Plain], Quoted, host.text())
    });
    let mut is_inherited = false;
    each_pool(app, |zone, pool| {
        is_inherited |= zone.is_none() && !pool.has("storageClass");
        pool.each("storageClass", paste_class);
        if zone.is_none() && is_label(pool.name()) {
            pool.paste_keys(&[Key], "");
        }
    });
    if topology(app) == "MultiZone" {
        app.each("volume.zones.*", |zone| {
            is_inherited |= !zone.has("storageClass");
            zone.paste_through(&[Key, PlainEnd], Quoted, zone.name());
            zone.paste(Plain, &["dataCenter"]);
            zone.each("storageClass", paste_class);
            zone.paste(Document, &["nodeSelector"]);
        });
    }
    app.each("volume.storageClass", |class| {
        class.paste_text(
            if is_inherited {
                &[Plain, Quoted]
            } else {
                &[Plain]
            },
            class.text(),
        );
    });
    if app.has("filer.grpcHost") {
        app.paste(Quoted, &["filer.whitelist[]"]);
    }
}
