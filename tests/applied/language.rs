//! The language of the facts, as a third party writes it.

use std::sync::Arc;

use cozystack::{
    Catalog, Definition, Path, PathPattern, PlatformVersion, catalog, validate::Validator,
};
use cozystack_schema::__private::facts::{
    KindFacts,
    values::{Condition, Piece, RenderedObject, Template},
};
use serde_json::{Value, json};

use crate::{app, errors};

fn facts(values: Value) -> Result<KindFacts, serde_json::Error> {
    serde_json::from_value(json!({ "values": values }))
}

fn holds(condition: &str, at: &str, spec: &Value) -> bool {
    let condition: Condition = condition.parse().unwrap();
    condition.holds(spec, &at.parse::<Path>().unwrap())
}

#[test]
fn a_condition_tests_truth_and_compares() {
    let spec = json!({"on": true, "off": false, "none": [], "count": 2, "mode": "Simple"});
    for (condition, expected) in [
        ("on", true),
        ("none", false),
        ("absent", false),
        ("not absent", true),
        ("count > 1 and count < 3", true),
        ("count > 2", false),
        ("not count > 2", true),
        ("mode < 3", false),
        ("mode == Simple", true),
        ("off == false", true),
        ("absent != false", true),
        ("off and off or on", true),
        ("on and off or off", false),
    ] {
        assert_eq!(holds(condition, "", &spec), expected, "{condition}");
    }
}

#[test]
fn a_wildcard_is_the_facts_own_entry_or_else_any() {
    let spec = json!({"zones": {"a": {"size": 1}, "b": {"size": 0}}});
    assert!(holds("zones.*.size", "zones.a.class", &spec));
    assert!(!holds("zones.*.size", "zones.b.class", &spec));
    assert!(holds("zones.*.size", "class", &spec));
    assert!(!holds("not zones.*.size", "class", &spec));
}

#[test]
fn a_malformed_fact_is_refused_with_its_cause() {
    for (key, value, cause) in [
        ("when", json!("a and"), "is not a test"),
        ("when", json!("a > many"), "is not a test"),
        ("when", json!("not"), "is not a test"),
        ("releases", json!("1.1.."), "1.1"),
        ("name", json!([]), "unknown field"),
        ("names", json!(["{a"]), "not closed"),
        ("names", json!(["{$kind}"]), "the variables are"),
        ("names", json!(["a|upper"]), "the filters are"),
        ("names", json!(["a[0]"]), "only plain keys"),
        ("names", json!(["{a.*}-{b.*}"]), "the one before it"),
    ] {
        let error = facts(json!([{"object": "Service", key: value}])).unwrap_err();
        assert!(error.to_string().contains(cause), "{key}: {error}");
    }
}

#[test]
fn a_third_party_kind_gets_the_rules_by_stating_facts() {
    let schema = json!({"type": "object", "properties": {
        "external": {"type": "boolean", "default": false},
        "worlds": {"type": "object", "additionalProperties": {"type": "object"}},
    }});
    let values = json!([{"object": "Service", "when": "external", "names": ["{$release}-{worlds.*|dashes}"]}]);
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    let game = game.with_facts(Arc::new(facts(values).unwrap()));
    let validator = Validator::new(catalog::builtin_for(PlatformVersion::KNOWN[0]).with([game]));
    let check = |external: bool| {
        let worlds = json!({"a-b": {}, "a.b": {}, "a_b": {}});
        let spec = json!({"external": external, "worlds": worlds});
        errors(&validator.check(&app("Game", "app", spec)))
    };
    assert_eq!(
        check(true),
        [
            r#"value.object-name spec.worlds["a.b"]"#,
            "value.duplicate spec.worlds.a_b"
        ]
    );
    assert_eq!(check(false), [""; 0]);
}

fn templates(object: &RenderedObject) -> impl Iterator<Item = &Template> {
    let constrained = object.constraints.iter();
    [
        &object.names,
        &object.labels,
        &object.data_keys,
        &object.node_selectors,
        &object.hosts,
        &object.addresses,
        &object.ports,
        &object.schedules,
        &object.storage_classes,
        &object.resources,
        &object.quotas,
        &object.unquoted,
        &object.unquoted_amounts,
        &object.string_maps,
        &object.required,
        &object.unique,
    ]
    .into_iter()
    .flatten()
    .chain(constrained.flat_map(|each| each.fields.iter().chain(&each.at_most)))
    .chain(object.broken.iter().map(|fault| &fault.field))
}

fn paths(template: &Template) -> Vec<String> {
    let (mut scope, mut paths) = (String::new(), Vec::new());
    for piece in template.pieces() {
        if let Piece::Field(placeholder) = piece {
            scope += &format!(".{}", placeholder.entries);
            paths.push(format!("{scope}.{}", placeholder.field));
        }
    }
    paths
}

/// A misspelt path would silence its rule.
#[test]
fn every_path_of_the_built_in_facts_is_in_a_schema() {
    let catalogs: Vec<Catalog> = PlatformVersion::KNOWN
        .iter()
        .map(|each| catalog::builtin_for(*each))
        .collect();
    let mut undeclared = Vec::new();
    for definition in cozystack_models::__private::all_known() {
        let is_declared = |pattern: &String| {
            let keys = pattern.split('.').filter(|key| !key.is_empty());
            let path = keys
                .collect::<Vec<_>>()
                .join(".")
                .trim_end_matches(".*")
                .replace('*', "x")
                .replace("[]", "[0]");
            let path: Path = path.parse().unwrap();
            let mut kinds = catalogs
                .iter()
                .filter_map(|each| each.get(definition.kind()));
            kinds.any(|kind| kind.schema().at(&path).is_some())
        };
        for object in &definition.facts().values.0 {
            let read = object.when.paths().map(PathPattern::to_string);
            let all = templates(object).flat_map(paths).chain(read);
            let missing = all.filter(|path| !is_declared(path));
            undeclared.extend(
                missing.map(|path| format!("{} {}", definition.kind(), path.trim_matches('.'))),
            );
        }
    }
    undeclared.dedup();
    assert_eq!(undeclared, ["BootBox host", "HTTPCache replicas"]);
}
