//! Release lines, their patches, and each patch's catalog.

use cozystack::{
    Application, Definition, PlatformVersion, Release, catalog,
    kinds::{ClickHouse, SeaweedFS, seaweedfs::OrphanIdentities},
    schema::VersionRange,
};
use serde_json::json;

fn version(text: &str) -> PlatformVersion {
    text.parse().unwrap()
}

fn definition(text: &str, kind: &str) -> Definition {
    let catalog = catalog::builtin_for(version(text));
    catalog.require(kind).unwrap().clone()
}

/// The known versions on which a kind's definition has some property.
fn versions_where(kind: &str, holds: impl Fn(&Definition) -> bool) -> String {
    let known = PlatformVersion::KNOWN.iter().copied();
    let found = known.filter(|patch| catalog::builtin_for(*patch).get(kind).is_some_and(&holds));
    found.collect::<VersionRange>().to_string()
}

#[test]
fn a_version_is_a_line_or_a_patch() {
    for (text, shown, stands_for) in [
        ("1.6", "1.6", "1.6.2 1.6.3 1.6.4 1.6.5 1.6.6"),
        ("v1.7", "1.7", "1.7.0 1.7.1 1.7.2 1.7.3"),
        ("v1.7.3", "1.7.3", "1.7.3"),
        ("v1.7.0-rc.1", "1.7.0", "1.7.0"),
        ("1.6.1", "1.6.1", "1.6.2"),
        ("1.6.19", "1.6.19", "1.6.6"),
        ("next", "next", "next"),
    ] {
        let patches = version(text).known_patches().iter();
        let patches: Vec<_> = patches.map(ToString::to_string).collect();
        assert_eq!(version(text).to_string(), shown);
        assert_eq!(patches.join(" "), stands_for, "{text}");
    }
    for text in [
        "", "1", "1.5.2", "1.8.0", "1.6.", "1.6.x", "1.6.2.1", "next.1", "1.6-rc",
    ] {
        assert!(text.parse::<PlatformVersion>().is_err(), "{text}");
    }
}

#[test]
fn the_known_versions_are_in_order_and_cover_every_line() {
    assert!(PlatformVersion::KNOWN.is_sorted());
    let mut lines: Vec<_> = PlatformVersion::KNOWN
        .iter()
        .map(|it| it.release())
        .collect();
    lines.dedup();
    assert_eq!(lines, Release::ALL);
}

#[test]
fn a_range_is_half_open_and_later_releases_inherit_an_open_end() {
    for (text, prose) in [
        ("..", "1.6, 1.7 and next"),
        ("1.6", "1.6"),
        ("1.7..", "1.7 and next"),
        ("..1.6.5", "1.6.2 to 1.6.4"),
        ("1.6.6..1.7, 1.7.2..", "1.6.6, 1.7.2, 1.7.3 and next"),
        ("1.7..1.6", "no release"),
    ] {
        assert_eq!(text.parse::<VersionRange>().unwrap().to_string(), prose);
    }
    let fixed = VersionRange::since(version("1.7.2")).backported_to(version("1.6.6"));
    assert_eq!(Ok(fixed), "1.6.6..1.7, 1.7.2..".parse());
    assert!(fixed.contains(version("1.6.9")) && !fixed.overlaps(version("1.7.1")));
    assert!(fixed.overlaps(Release::V1_7) && !fixed.contains(Release::V1_7));
}

#[test]
fn each_field_that_a_patch_adds_begins_at_that_patch() {
    for (kind, field, served) in [
        ("ClickHouse", "version", "1.6.3 to 1.6.6, 1.7 and next"),
        ("OpenBAO", "seal.type", "1.6.5, 1.6.6, 1.7 and next"),
        (
            "Monitoring",
            "alerta.alerts.email.to",
            "1.6.5, 1.6.6, 1.7 and next",
        ),
        (
            "SeaweedFS",
            "cosi.orphanIdentities",
            "1.6.6, 1.7.2, 1.7.3 and next",
        ),
        ("SeaweedFS", "lifecycle.enabled", "1.7.2, 1.7.3 and next"),
        ("KubernetesNodes", "maxUnavailable", "1.7.2, 1.7.3 and next"),
        ("KubernetesNodes", "talos.sysctls", "next"),
    ] {
        let path = field.parse().unwrap();
        let has_it = |definition: &Definition| definition.schema().at(&path).is_some();
        assert_eq!(versions_where(kind, has_it), served, "{kind} {field}");
    }
}

#[test]
fn a_patch_may_change_a_default_or_what_is_required() {
    let is_small = |it: &Definition| it.serve(&json!({}))["resourcesPreset"] == "t1.nano";
    assert_eq!(versions_where("RabbitMQ", is_small), "1.6.2 and 1.6.3");
    let needs_config = |it: &Definition| {
        let topic = it.schema().at(&"topics[0]".parse().unwrap()).unwrap();
        topic.required().contains(&"config".to_owned())
    };
    assert_eq!(versions_where("Kafka", needs_config), "1.6.2 and 1.6.3");
}

#[test]
fn a_line_expands_as_its_first_patch_and_a_patch_as_itself() {
    let sent = |text| {
        let catalog = catalog::builtin_for(version(text));
        ClickHouse::new("a").expand(&catalog).unwrap().to_json()["spec"].take()
    };
    assert_eq!(sent("1.6"), json!({}));
    assert_eq!(sent("1.6.3"), json!({"version": "v24.9"}));
    assert_eq!(sent("1.6.9"), sent("1.6.3"));
}

#[test]
fn what_a_patch_adds_has_a_typed_field() {
    let mut storage = SeaweedFS::new("seaweedfs");
    let cosi = storage.spec.cosi.edit();
    cosi.orphan_identities.set(OrphanIdentities::REPORT);
    assert_eq!(
        *storage.spec_json(),
        json!({"cosi": {"orphanIdentities": "report"}})
    );
}

#[test]
fn the_patches_of_a_catalog_keep_what_was_added_to_it() {
    let own = Definition::new("Kafka", "kafkas", "kafka-", json!({})).unwrap();
    let line = catalog::extend(catalog::builtin(Release::V1_6), [own]);
    let patches = catalog::patches(&line);
    assert_eq!(patches.len(), 5);
    for patch in &patches {
        let exact = patch.version().to_string();
        for kind in ["ClickHouse", "Redis"] {
            assert!(patch.get(kind).unwrap().ptr_eq(&definition(&exact, kind)));
        }
        assert!(
            patch
                .get("Kafka")
                .unwrap()
                .ptr_eq(line.get("Kafka").unwrap())
        );
    }
    assert!(definition("1.6.6", "Redis").ptr_eq(&definition("1.6", "Redis")));
    assert_eq!(catalog::patches(&patches[2]).len(), 1);
}

#[test]
fn a_cluster_at_any_patch_is_nearest_to_its_line() {
    for patch in PlatformVersion::KNOWN {
        let served = catalog::builtin_for(*patch);
        let manifests = served.definitions().map(Definition::to_manifest);
        let live = manifests.map(|manifest| Definition::from_manifest(&manifest).unwrap());
        assert_eq!(
            catalog::from_definitions(live).version(),
            patch.release().into()
        );
    }
}
