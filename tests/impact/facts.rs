//! The sections `changes` and `footprint` themselves.

use std::sync::Arc;

use cozystack::{
    Catalog, Definition, Path, PlatformVersion, Release, catalog,
    schema::Schema,
    validate::{Footprint, Impact},
};
use cozystack_models::__private::all_known;
use serde_json::json;

use crate::{app, changes::summary};

/// Whether the schema has the field, or a free-form block around it.
fn declares(schema: &Schema, path: &Path) -> bool {
    let block: Path = path
        .segments()
        .iter()
        .rev()
        .skip(1)
        .rev()
        .cloned()
        .collect();
    let is_free_form = |block: &Schema| {
        block.keyword("type") == Some(&json!("object")) && block.properties().len() == 0
    };
    schema.at(path).is_some() || schema.at(&block).is_some_and(is_free_form)
}

#[test]
fn every_path_is_a_field_of_some_version() {
    let catalogs: Vec<_> = PlatformVersion::KNOWN
        .iter()
        .map(|each| catalog::builtin_for(*each))
        .collect();
    let mut undeclared = Vec::new();
    for known in all_known() {
        let facts = known.facts();
        let parts = facts
            .footprint
            .iter()
            .flat_map(|footprint| footprint.paths());
        for pattern in parts.chain(facts.changes.paths()) {
            let text = pattern.to_string().replace('*', "any").replace("[]", "[0]");
            let path = text.parse().unwrap_or_default();
            let mut definitions = catalogs.iter().filter_map(|each| each.get(known.kind()));
            if !definitions.any(|definition| declares(definition.schema(), &path)) {
                undeclared.push(format!("{} {pattern}", known.kind()));
            }
        }
    }
    assert_eq!(undeclared, [""; 0]);
}

#[test]
fn every_built_in_kind_has_a_footprint_or_says_why_not() {
    for known in all_known() {
        assert!(known.facts().footprint.is_some(), "{}", known.kind());
    }
}

#[test]
fn a_third_party_kind_states_its_own() {
    let schema = json!({"type": "object", "properties": {
        "players": {"type": "integer", "default": 10},
        "disk": {"type": "string", "default": "2Gi"},
        "worlds": {"type": "object", "additionalProperties": {"type": "object", "properties": {"disk": {"type": "string"}}}},
    }});
    let facts = "
        changes:
          inherits: {worlds.*.disk: .disk}
          volumes: [worlds.*.disk]
          effects: [{field: players, change: shrunk, restarts: the server}]
        footprint:
          parts:
            - name: world
              for-each: worlds.*
              containers: [{preset: [{when: players > 20, value: s1.small}, t1.small]}]
              volumes: [{size: [.worlds.*.disk, .disk]}]
    ";
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    let game = game.with_facts(Arc::new(serde_saphyr::from_str(facts).unwrap()));
    let catalog = Catalog::new(Release::V1_7, [game]);

    let old = app(
        "Game",
        json!({"players": 30, "worlds": {"a": {}, "b": {"disk": "5Gi"}}}),
    );
    let total = Footprint::of(&catalog, &old).unwrap().total().to_string();
    assert_eq!(total, "CPU 2 (200m requested), memory 4Gi, storage 7Gi");
    let new = app("Game", json!({"disk": "1Gi", "worlds": {"a": {}}}));
    let impact = Impact::of_change(&catalog, &old, &new);
    assert_eq!(summary(&impact), ["restarts players", "immutable disk"]);
}
