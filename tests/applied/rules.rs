//! How the rules read values. `tests/rules` has a case for each rule and kind.

use cozystack::validate::ClusterFacts;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{app, errors, support::property, validator};

const NONE: [&str; 0] = [];

fn on_1_6_2(kind: &str, spec: Value) -> Vec<String> {
    errors(&validator("1.6.2").check(&app(kind, "app", spec)))
}

fn backups(schedule: &str) -> Value {
    json!({"backup": {"enabled": true, "schedule": schedule}})
}

fn topics(names: &[&str]) -> Value {
    let topic = |name| json!({"name": name, "partitions": 1, "replicas": 1, "config": {}});
    json!({"topics": names.iter().map(topic).collect::<Vec<_>>()})
}

#[test]
fn a_schedule_is_one_that_a_cron_job_takes() {
    for valid in [
        "*/15 1-5,22 ? JAN-jun mon-Fri",
        "5/10 0 31 2 0",
        " 0  2 * * * ",
        "@midnight",
        "@every 1h30m",
    ] {
        assert_eq!(on_1_6_2("MariaDB", backups(valid)), NONE, "{valid}");
    }
    for invalid in [
        "0 0 2 * * *",
        "0 2 * * 7",
        "0 2 0 * *",
        "0 22-2 * * *",
        "*/0 * * * *",
        "0 1-2-3 * * *",
        "0 2 * * 1#2",
        "0 2 * * sunday",
        "CRON_TZ=UTC 0 2 * * *",
        "@reboot",
        "@every 1d",
    ] {
        let found = on_1_6_2("MariaDB", backups(invalid));
        assert_eq!(found, ["value.cron spec.backup.schedule"], "{invalid}");
    }
}

#[test]
fn names_collide_as_helms_kebabcase_makes_them() {
    for (one, other) in [
        ("orderEvents", "order_events"),
        ("HTTPStatus", "http-status"),
        ("http2xx", "http-2xx"),
        ("Bld4Floor", "bld4-floor"),
        ("v2.DLQ", "v2.dlq"),
    ] {
        let found = on_1_6_2("Kafka", topics(&[one, other]));
        assert_eq!(found, ["value.duplicate spec.topics[1].name"], "{one}");
    }
    let distinct = ["a.b", "a-b", "a__b", "ab", "a1", "a-1"];
    assert_eq!(on_1_6_2("Kafka", topics(&distinct)), NONE);
}

#[test]
fn unquoted_text_is_read_as_flux_reads_it() {
    let password = |text: &str| on_1_6_2("RabbitMQ", json!({"users": {"app": {"password": text}}}));
    for retyped in [
        "123456", "0x1F", "1e3", "1_000", "False", "[a]", "{}", "12 #3",
    ] {
        assert_eq!(
            password(retyped),
            ["value.type spec.users.app.password"],
            "{retyped}"
        );
    }
    for string in ["yes", "off", "1.2.3", "12#3", "'123'", "null"] {
        assert_eq!(password(string), NONE, "{string}");
    }
    let null_in_a_custom_resource = on_1_6_2("Redis", json!({"storageClass": "null"}));
    assert_eq!(null_in_a_custom_resource, ["value.type spec.storageClass"]);
    assert_eq!(
        on_1_6_2("Redis", json!({"storageClass": "local #fast"})),
        NONE
    );
}

#[test]
fn a_node_selector_is_a_map_of_labels() {
    let check = |selector: &str| {
        let zones = json!({"a": {"nodeSelector": selector}});
        let spec =
            json!({"topology": "MultiZone", "replicationFactor": 1, "volume": {"zones": zones}});
        errors(&validator("1.6.2").check(&app("SeaweedFS", "seaweedfs", spec)))
    };
    for valid in [
        "",
        "disk: ssd\nexample.com/rack: '1'",
        "{disk: on}",
        "disk:",
    ] {
        assert_eq!(check(valid), NONE, "{valid}");
    }
    for invalid in [
        "disk=ssd",
        "ssd",
        "rack: 1",
        "- a",
        "a: {b: c}",
        "a b: c",
        "a: b c",
    ] {
        let expected = ["value.node-selector spec.volume.zones.a.nodeSelector"];
        assert_eq!(check(invalid), expected, "{invalid}");
    }
}

#[test]
fn one_mistake_is_one_error_at_the_field_that_has_it() {
    let users = json!({"app": {}});
    let spec = json!({"users": users, "vhosts": {"/": {"roles": {"admin": ["app"]}}}});
    assert_eq!(
        on_1_6_2("RabbitMQ", spec),
        ["value.object-name spec.vhosts./"]
    );

    let misnamed = app("Bucket", "My_App", json!({ "users": users }));
    let found = errors(&validator("1.6.2").check(&misnamed));
    assert_eq!(found, ["api.name-format metadata.name"]);
}

#[test]
fn a_component_that_is_off_is_not_judged() {
    assert_eq!(
        on_1_6_2("MariaDB", json!({"backup": {"schedule": "daily"}})),
        NONE
    );
    let no_volume = json!({"jetstream": {"enabled": false, "size": "0"}, "storageClass": "A_b"});
    assert_eq!(on_1_6_2("NATS", no_volume), NONE);
}

#[test]
fn a_repaired_fault_is_an_error_only_on_the_patches_that_have_it() {
    let closed = json!({"disks": [{"name": "system"}], "external": true, "externalPorts": []});
    let huge_pages = json!({"resourceQuotas": {"hugepages-2Mi": "1Gi"}});
    for app in [
        app("VMInstance", "app", closed),
        app("Tenant", "app", huge_pages),
    ] {
        let refuses = |version: &&str| !errors(&validator(version).check(&app)).is_empty();
        let versions = ["1.6.2", "1.6.5", "1.6.6", "1.6", "1.7.1", "1.7.2", "1.7"];
        let refusing: Vec<_> = versions.into_iter().filter(refuses).collect();
        assert_eq!(refusing, ["1.6.2", "1.6.5", "1.7.1"], "{}", app.kind);
    }
}

#[test]
fn the_advice_on_a_long_name_gives_the_tightest_limit() {
    let findings = validator("1.6.2").check(&app("Harbor", &"a".repeat(46), json!({})));
    assert_eq!(errors(&findings), ["value.name-length metadata.name"]);
    assert!(
        findings.to_string().contains("to 39 characters"),
        "{findings}"
    );
}

#[test]
fn an_update_is_only_refused_for_a_long_name_that_it_adds() {
    let validator = validator("1.6.2");
    let update = |kind, spec| {
        let name = "a".repeat(44);
        let old = app(kind, &name, json!({}));
        errors(&validator.check_write(&app(kind, &name, spec), Some(&old), &[]))
    };
    assert_eq!(update("Qdrant", json!({"replicas": 2})), NONE);
    let external = update("Postgres", json!({"external": true}));
    assert_eq!(external, ["value.name-length metadata.name"]);
}

#[test]
fn a_tenants_default_host_must_fit_a_label() {
    let check = |domain: &str| {
        let validator =
            validator("1.6.2").with_facts(ClusterFacts::new().with_tenant_domain(domain));
        errors(&validator.check(&app("Tenant", "shop", json!({}))))
    };
    assert_eq!(check(&format!("{}.org", "a".repeat(54))), NONE);
    assert_eq!(
        check(&format!("{}.org", "a".repeat(55))),
        ["value.name-length metadata.name"]
    );
}

#[test]
fn what_is_not_known_yet_silences_only_what_rests_on_it() {
    let mut spec = backups("daily");
    spec["storageClass"] = json!("A_b");
    for unknown in ["spec.backup.enabled", "spec.backup.schedule"] {
        let validator = validator("1.6.2").not_known_yet(unknown.parse().unwrap());
        let found = errors(&validator.check(&app("MariaDB", "app", spec.clone())));
        assert_eq!(
            found,
            ["value.storage-class spec.storageClass"],
            "{unknown}"
        );
    }
    let validator = validator("1.6.2").not_known_yet("spec.disks".parse().unwrap());
    assert_eq!(
        errors(&validator.check(&app("VMInstance", "app", json!({})))),
        NONE
    );
}

#[test]
fn the_key_that_a_cache_needs_is_not_called_unknown() {
    assert_eq!(
        on_1_6_2("HTTPCache", json!({})),
        ["value.null spec.replicas"]
    );
    let findings = validator("1.6.2").check(&app("HTTPCache", "app", json!({"replicas": 2})));
    assert!(findings.is_empty(), "{findings}");
}

#[test]
fn no_text_is_quoted_or_causes_a_panic() {
    let validator = validator("1.6.2");
    property::check(128, &"[0-9]{12}|\\PC{0,12}", |text| {
        let roles = json!({"roles": {"admin": [text]}});
        for app in [
            app(
                "RabbitMQ",
                "app",
                json!({"users": {"app": {"password": text}}, "vhosts": {"a": roles}}),
            ),
            app("MariaDB", "app", backups(&text)),
            app("VPN", "app", json!({"externalIPs": [text]})),
            app(
                "Etcd",
                "etcd",
                json!({"version": text, "storageClass": text}),
            ),
        ] {
            let findings = validator.check(&app);
            let is_quoted = findings.iter().any(|each| each.message.contains(&text));
            prop_assert!(text.len() < 12 || !is_quoted, "{findings}");
        }
        Ok(())
    });
}
