//! The schema stage against the `jsonschema` crate, which is given the merged spec.

use std::{cell::RefCell, collections::BTreeSet};

use cozystack::{
    Catalog, Definition, Path, PlatformVersion, Release, catalog, schema::Segment, strategy::Mix,
    validate::Validator,
};
use jsonschema::error::ValidationErrorKind;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{V1_6_2, app, brief, robustness::damaged_spec, support::property, validator};

/// Earlier patches have shorter limits on names, from what their charts render.
const V1_7_3: PlatformVersion = PlatformVersion::exact(Release::V1_7, 3);

fn pointer(path: &Path) -> String {
    let steps = path.segments()[1..].iter().map(|segment| match segment {
        Segment::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Segment::Index(index) => format!("/{index}"),
    });
    steps.collect()
}

fn peer(definition: &Definition) -> jsonschema::Validator {
    jsonschema::draft7::new(&definition.schema().to_json()).unwrap()
}

/// From v1.6.5 the server drops some nulls before Helm sees them, which is no part of the schema.
fn ours(definition: &Definition) -> Validator {
    Validator::new(Catalog::new(Release::V1_6, [definition.clone()]).with_version(V1_6_2))
}

#[test]
fn it_finds_the_same_places_as_the_jsonschema_crate_for_every_kind() {
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let (ours, peer) = (ours(definition), peer(definition));
            let verdicts = RefCell::new(BTreeSet::new());
            let plain = |share| Mix::default().written(share).nulls(0.0);
            let specs = prop_oneof![
                damaged_spec(definition, Mix::default().unknowns(0.1), 0),
                damaged_spec(definition, plain(0.05), 0),
                damaged_spec(definition, plain(0.8), 0),
                damaged_spec(definition, plain(0.3), 4)
            ];
            property::check(60, &specs, |spec| {
                prop_assume!(spec.is_object());
                let merged = definition.effective(&spec);
                let place = |error: jsonschema::ValidationError<'_>| match error.kind() {
                    ValidationErrorKind::Required { property } => {
                        format!("{}/{}", error.instance_path(), property.as_str().unwrap())
                    }
                    _ => error.instance_path().to_string(),
                };
                let expected: BTreeSet<_> = peer.iter_errors(&merged).map(place).collect();
                let found = ours.check_schema(&app(definition.kind(), "a", spec.clone()));
                let places: BTreeSet<_> = found.iter().map(|error| pointer(&error.path)).collect();
                verdicts.borrow_mut().insert(places.is_empty());
                prop_assert_eq!(places, expected, "{} {}", release, definition.kind());
                Ok(())
            });
            let verdicts = verdicts.into_inner();
            let has_fields = definition.schema().properties().len() > 0;
            assert!(
                verdicts.len() == 2 || !has_fields,
                "{}: only {verdicts:?}",
                definition.kind()
            );
        }
    }
}

fn widget(field: &Value) -> Definition {
    let schema = json!({
        "type": "object",
        "definitions": {"tree": {"type": "array", "items": {"$ref": "#/definitions/tree"}}},
        "properties": {"field": field},
    });
    Definition::new("Widget", "widgets", "widget-", schema).unwrap()
}

#[test]
fn it_agrees_on_every_keyword_that_a_third_party_kind_may_use() {
    let fields = json!([
        {"type": ["integer", "null"]}, {"enum": [1, "a", [2]]}, {"const": 2}, {"pattern": "^a+$"},
        {"minimum": 2}, {"maximum": 2}, {"exclusiveMinimum": 2}, {"exclusiveMaximum": 2},
        {"multipleOf": 2}, {"minLength": 2}, {"maxLength": 1}, {"minItems": 2}, {"maxItems": 1},
        {"uniqueItems": true}, {"contains": {"type": "string"}}, {"minProperties": 2},
        {"maxProperties": 1}, {"required": ["b"]}, {"propertyNames": {"pattern": "^a"}},
        {"properties": {"a": {}}, "additionalProperties": false},
        {"additionalProperties": {"type": "integer"}},
        {"patternProperties": {"^b": {"type": "integer"}}}, {"dependencies": {"a": ["b"]}},
        {"items": [{"type": "integer"}], "additionalItems": false},
        {"allOf": [{"minimum": 2}, {"maximum": 2}]}, {"anyOf": [{"minimum": 3}, {"type": "string"}]},
        {"oneOf": [{"type": "number"}, {"type": "integer"}]}, {"not": {"type": "string"}},
        {"if": {"type": "string"}, "then": {"minLength": 2}, "else": {"type": "number"}},
        {"$ref": "#/definitions/tree"},
    ]);
    let values = json!([
        null, true, 1, 2, 2.0, 2.5, 3, "", "a", "aa", "é", [], [2], [2, 2.0], [1, "a"], [[], [[]]],
        {}, {"a": 1}, {"a": 1, "b": "x"},
    ]);
    let mut seen = BTreeSet::new();
    for field in fields.as_array().unwrap() {
        let definition = widget(field);
        let (ours, peer) = (ours(&definition), peer(&definition));
        let mut verdicts = BTreeSet::new();
        for value in values.as_array().unwrap() {
            let spec = json!({"field": value});
            let found = ours.check_schema(&app("Widget", "a", spec.clone()));
            assert_eq!(found.is_empty(), peer.is_valid(&spec), "{field} on {value}");
            verdicts.insert(found.is_empty());
            seen.extend(found.into_iter().map(|error| error.rule));
        }
        assert_eq!(verdicts.len(), 2, "{field}");
    }
    let listed = cozystack::validate::rules()
        .into_iter()
        .map(|rule| rule.id.to_owned())
        // No keyword breaks this one; `tests/fuzz/limits.rs` does.
        .filter(|id| id != "schema.limit");
    assert_eq!(
        seen,
        listed.filter(|id| id.starts_with("schema.")).collect()
    );
}

#[test]
fn it_reads_quantities_as_their_pattern_does() {
    let catalog = catalog::builtin(Release::V1_7);
    let redis = catalog.get("Redis").unwrap();
    let (ours, peer) = (ours(redis), peer(redis));
    let sizes = vec(select(&b"0110..+-eEKkMGimnuB \n"[..]), 0..6).prop_map(String::from_utf8);
    property::check(3000, &sizes, |size| {
        let spec = json!({"size": size.unwrap()});
        let is_valid = peer.is_valid(&redis.effective(&spec));
        prop_assert_eq!(
            ours.check_schema(&app("Redis", "a", spec)).is_empty(),
            is_valid
        );
        Ok(())
    });
}

#[test]
fn defaults_fill_a_block_and_never_a_list_item() {
    let check = |kind, spec| brief(&validator(Release::V1_6).check_schema(&app(kind, "a", spec)));
    assert_eq!(
        check("Postgres", json!({"backup": {"schedule": "@daily"}})),
        [""; 0]
    );
    let store = json!({"name": "a", "retentionPeriod": "1d", "deduplicationInterval": "1s"});
    assert_eq!(
        check("Monitoring", json!({"metricsStorages": [store]})),
        ["schema.required spec.metricsStorages[0].storage"]
    );
}

#[test]
fn a_null_in_a_required_field_fails_before_1_6_5_and_then_counts_as_unset() {
    let orders = app("Postgres", "orders", json!({"backup": {"enabled": null}}));
    let found =
        |patch| brief(&validator(PlatformVersion::exact(Release::V1_6, patch)).check(&orders));
    assert_eq!(found(4), ["schema.required spec.backup.enabled"]);
    assert_eq!(found(5), ["trap.null spec.backup.enabled"]);
}

#[test]
fn a_schema_limits_the_name() {
    let found =
        |length| brief(&validator(V1_7_3).check(&app("Kafka", &"a".repeat(length), json!({}))));
    assert_eq!(found(44), [""; 0]);
    assert_eq!(found(45), ["schema.maxLength metadata.name"]);
}

#[test]
fn no_limit_on_a_name_stops_an_update() {
    let validator = validator(V1_7_3);
    for (kind, length) in [
        ("Kafka", 45),
        ("Kubernetes", 33),
        ("Redis", 48),
        ("Tenant", 57),
    ] {
        let existing = app(kind, &"a".repeat(length), json!({}));
        assert!(validator.check(&existing).has_errors(), "{kind}");
        let update = validator.check_write(&existing, Some(&existing), &[]);
        assert_eq!(brief(&update), [""; 0], "{kind}");
    }
}
