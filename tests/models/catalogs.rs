//! Catalogs made from definitions.

use cozystack::{Catalog, Definition, Release, catalog, schema::DefinitionError};
use serde_json::{Value, json};

use crate::typed::definition;

/// As a cluster would give them: with no marks.
fn from_a_cluster(release: Release) -> Vec<Definition> {
    let unmarked =
        |definition: &Definition| Definition::from_manifest(&definition.to_manifest()).unwrap();
    catalog::builtin(release)
        .definitions()
        .map(unmarked)
        .collect()
}

fn manifest(application: Value) -> Value {
    json!({"metadata": {"name": "game"}, "spec": {"application": application, "release": {"prefix": "game-"}}})
}

#[test]
fn each_releases_own_definitions_are_nearest_to_it_and_get_its_marks() {
    for release in Release::ALL {
        let made = catalog::from_definitions(from_a_cluster(*release));
        assert_eq!(made.release(), *release);
        for builtin in catalog::builtin(*release).definitions() {
            assert_eq!(
                made.require(builtin.kind()).unwrap().marks(),
                builtin.marks()
            );
        }
    }
}

#[test]
fn missing_kinds_and_a_new_field_do_not_move_the_nearest_release() {
    let mut definitions = from_a_cluster(Release::V1_6);
    definitions.retain(|definition| ["Kubernetes", "Bucket"].contains(&definition.kind()));
    let mut schema = definition(Release::V1_6, "Redis").schema().to_json();
    schema["properties"]["patched"] = json!({"type": "boolean"});
    definitions.push(Definition::new("Redis", "redises", "redis-", schema).unwrap());
    assert_eq!(
        catalog::from_definitions(definitions).release(),
        Release::V1_6
    );
}

#[test]
fn with_nothing_to_tell_by_it_is_the_newest_released() {
    let game =
        Definition::from_manifest(&manifest(json!({"kind": "Game", "plural": "games"}))).unwrap();
    assert_eq!(game.release_name("a"), "game-a");
    let made = catalog::from_definitions([game]);
    assert_eq!(made.release(), Release::V1_7);
    assert_eq!(made.with_release(Release::V1_6).release(), Release::V1_6);
}

#[test]
fn extending_replaces_a_kind_in_the_copy_alone() {
    let schema = json!({"properties": {"version": {"type": "string", "default": "v99"}}});
    let redis = Definition::new("Redis", "redises", "redis-", schema).unwrap();
    let sent = |catalog: Catalog| catalog.require("Redis").unwrap().expand(&json!({}), None);
    assert_eq!(
        sent(catalog::extend(catalog::builtin(Release::V1_6), [redis])),
        json!({"version": "v99"})
    );
    assert_eq!(
        sent(catalog::builtin(Release::V1_6)),
        json!({"version": "v8"})
    );
}

#[test]
fn a_broken_definition_is_an_error_that_names_the_cause() {
    let error = |application| Definition::from_manifest(&manifest(application)).unwrap_err();
    let missing = error(json!({"kind": "Game"}));
    assert!(matches!(
        missing,
        DefinitionError::Missing {
            path: "spec.application.plural",
            ..
        }
    ));
    assert!(matches!(
        error(json!({"kind": "Game", "plural": "../secrets"})),
        DefinitionError::Name(_)
    ));
    for schema in [json!("{"), json!("[]"), json!({})] {
        let error = error(json!({"kind": "Game", "plural": "games", "openAPISchema": schema}));
        assert!(matches!(error, DefinitionError::Schema { .. }), "{error}");
    }
    let deep = json!({"kind": "Game", "plural": "games", "openAPISchema": "[".repeat(10_000)});
    assert!(matches!(error(deep), DefinitionError::TooDeep(_)));
}

#[test]
fn an_unknown_kind_or_release_says_what_there_is() {
    let error = catalog::builtin(Release::V1_6)
        .require("Valkey")
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("the catalog (1.6) has no kind \"Valkey\"")
    );
    assert_eq!("v1.7".parse(), Ok(Release::V1_7));
    assert!(
        "1.5"
            .parse::<Release>()
            .unwrap_err()
            .to_string()
            .ends_with("1.6, 1.7, next")
    );
}
