//! Definitions: any schema loads or is refused, keeps the engine's laws, and judges as
//! the `jsonschema` crate does.

use cozystack::{
    Catalog, Definition, DynamicApp, Release,
    schema::same_value,
    strategy::{Mix, any_spec_with},
    validate::{Impact, Validator, manifest_schema},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    fuzzer::fuzz,
    support::mutation::{self, assert_printable},
};

const KEYS: &[&str] = &["a", "b", "version", "password", "a.b", "*", "", "\u{1b}[2J"];
const KEYWORDS: &[&str] = &[
    "type",
    "default",
    "properties",
    "additionalProperties",
    "patternProperties",
    "items",
    "additionalItems",
    "required",
    "enum",
    "const",
    "pattern",
    "minimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxItems",
    "minProperties",
    "uniqueItems",
    "contains",
    "propertyNames",
    "dependencies",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
    "a",
    "b",
    "version",
];

fn values() -> Vec<Value> {
    let all = json!([
        null, true, false, 0, 1, 2.0, 2.5, -3, "", "a", "é😀", "\u{1b}[2J", "^a", "(", [], {},
        ["a"], ["a", "b"], [1, 1.0], [{}], {"a": 1}, {"a": null}, {"b": {"a": "x"}},
    ]);
    all.as_array().unwrap().clone()
}

fn schema() -> impl Strategy<Value = Value> {
    let nodes = json!([
        "object", "array", "string", "integer", "number", "null", ["string", "null"],
        {"type": "integer", "default": 1},
        {"type": "object", "default": {}, "properties": {"a": {"default": "x"}}},
        {"type": "array", "items": {"required": ["a"], "properties": {"a": {"default": 1}}}},
        {"required": ["a"]}, {"a": ["b"]}, {"^a": {"type": "string"}},
        [{"type": "string"}, {"minimum": 1}],
        {"$ref": "#/definitions/tree"}, {"$ref": "#/definitions/tree", "type": "string"},
        {"x-kubernetes-validations": [{"rule": "self == oldSelf"}], "default": "x"},
    ]);
    let pieces = [nodes.as_array().unwrap().clone(), values()].concat();
    let schema = json!({"type": "object", "properties": {
        "a": {"type": "object", "default": {}, "additionalProperties": {
            "type": "object", "required": ["b"], "properties": {"b": {"default": 1}},
        }},
        "b": {"type": "array", "default": [], "items": {"type": "string"}},
        "password": {"type": "string"},
        "version": {"type": "string", "default": "text", "enum": ["text", "on"]},
    }});
    let edits = mutation::json_edits(4, mutation::one_of(KEYWORDS), prop::sample::select(pieces));
    edits.prop_map(move |edits| {
        let mut schema = mutation::edited_json(schema.clone(), edits);
        if schema.is_object() {
            let tree =
                json!({"type": "object", "additionalProperties": {"$ref": "#/definitions/tree"}});
            schema["definitions"] = json!({"tree": tree});
        }
        schema
    })
}

fn define(schema: &Value) -> Option<Definition> {
    let definition = Definition::new("Cache", "caches", "cache-", schema.clone());
    definition.inspect_err(assert_printable).ok()
}

fn spec(schema: &Value) -> BoxedStrategy<Value> {
    let shaped = match define(schema) {
        Some(kind) => any_spec_with(&kind, Mix::default().unknowns(0.1)),
        None => Just(json!({})).boxed(),
    };
    let edits = mutation::json_edits(2, mutation::one_of(KEYS), prop::sample::select(values()));
    let edit = |(spec, edits)| match mutation::edited_json(spec, edits) {
        spec @ Value::Object(_) => spec,
        _ => json!({}),
    };
    (shaped, edits).prop_map(edit).boxed()
}

/// A schema and two specs, as JSON text that can be pasted into a test.
fn case() -> impl Strategy<Value = String> {
    schema()
        .prop_flat_map(|schema| (spec(&schema), spec(&schema), Just(schema)))
        .prop_map(|(spec, other, schema)| json!([schema, spec, other]).to_string())
}

fn app(spec: &Value) -> DynamicApp {
    DynamicApp::new("Cache", "a").with_spec(spec.clone())
}

fn keeps_the_laws(case: &str) -> bool {
    let [schema, spec, other]: [Value; 3] = serde_json::from_str(case).unwrap();
    let Some(kind) = define(&schema) else {
        return false;
    };
    let again = Definition::from_manifest(&kind.to_manifest()).unwrap();
    assert_eq!(again.to_manifest(), kind.to_manifest());

    let (sent, read) = (kind.expand(&spec, None), kind.serve(&spec));
    assert_eq!(again.serve(&spec), read);
    assert!(same_value(&kind.serve(&read), &read), "serve is idempotent");
    assert_eq!(kind.expand(&sent, None), sent, "expand is idempotent");
    let imported = kind.import(&read);
    assert_eq!(kind.import(&imported), imported, "import is idempotent");
    assert_eq!(
        kind.flatten(&read, &read),
        read,
        "a read has not drifted from itself"
    );
    let runs_the_same = same_value(&kind.effective(&spec), &kind.effective(&other));
    assert_eq!(kind.diff(&spec, &other).is_empty(), runs_the_same);
    kind.diff(&spec, &other).iter().for_each(assert_printable);
    assert_eq!(kind.mask(&kind.mask(&spec)), kind.mask(&spec));
    for pin in kind.pins(&spec) {
        assert!(pin.within_spec().unwrap().get(&spec).is_some());
    }

    let catalog = Catalog::new(Release::V1_7, [kind]);
    assert!(manifest_schema(&catalog).is_object());
    assert!(Impact::of_change(&catalog, &app(&spec), &app(&spec)).is_empty());
    let findings = Validator::new(catalog).check_write(&app(&spec), Some(&app(&other)), &[]);
    findings.iter().for_each(assert_printable);
    !findings.has_errors()
}

#[test]
fn any_schema_keeps_the_engines_laws() {
    fuzz(500, case(), |case| keeps_the_laws(case));
}

/// The peer reads draft 2019-09, in which the keywords beside a `$ref` count, as they do for us.
fn judges_as_the_peer(case: &str) -> bool {
    let [schema, spec, _]: [Value; 3] = serde_json::from_str(case).unwrap();
    let (Some(kind), Ok(peer)) = (define(&schema), jsonschema::draft201909::new(&schema)) else {
        return false;
    };
    let expected = peer.is_valid(&kind.effective(&spec));
    // Later releases drop some nulls before the schema sees them.
    let validator = Validator::new(Catalog::new(Release::V1_6, [kind]));
    let findings = validator.check_schema(&app(&spec));
    assert_eq!(findings.is_empty(), expected, "{findings}");
    expected
}

#[test]
fn any_schema_judges_as_the_jsonschema_crate_does() {
    fuzz(500, case(), |case| judges_as_the_peer(case));
}

#[test]
fn any_manifest_loads_as_written_or_is_refused() {
    let seeds = [r#"{"properties":{"a":{"default":[1]}},"x-cozystack-name":{"maxLength":9}}"#];
    let pieces = ["{", "}", "[", "]", "-", "9", ".5", "e400", "\\u0000"];
    let keys = mutation::one_of(&["kind", "plural", "prefix"]);
    let edits = mutation::json_edits(2, keys, prop::sample::select(values()));
    let make = (mutation::text(&seeds, &pieces), edits).prop_map(|(text, edits)| {
        let mut manifest = define(&json!({})).unwrap().to_manifest();
        manifest["spec"]["application"]["openAPISchema"] = text.into();
        mutation::edited_json(manifest, edits)
    });
    fuzz(3000, make, |manifest| {
        let loaded = Definition::from_manifest(manifest).inspect_err(assert_printable);
        if let Ok(kind) = &loaded {
            let names = &manifest["spec"]["application"];
            assert_eq!(
                [&names["kind"], &names["plural"]],
                [kind.kind(), kind.plural()]
            );
            assert!(kind.max_name_length() <= 53);
        }
        loaded.is_ok()
    });
}

#[test]
fn a_patterns_classes_are_ascii_as_in_go() {
    for (pattern, matching, other) in [
        (r"^\d+$", "3", "٣"),
        (r"^[\w.-]+$", "a_1.-", "é"),
        (r"^\S$", "\u{a0}", " "),
        (r"^[^\s]\b", "aé", "ab"),
        (r"^\\d$", r"\d", "3"),
    ] {
        let kind = define(&json!({"properties": {"a": {"pattern": pattern}}}));
        let validator = Validator::new(Catalog::new(Release::V1_7, kind));
        let takes = |text: &str| validator.check_schema(&app(&json!({"a": text}))).is_empty();
        assert!(takes(matching) && !takes(other), "{pattern}");
    }
}

#[test]
fn a_property_whose_schema_is_false_takes_no_value() {
    let case = |spec| json!([{"properties": {"a": false}}, spec, {}]).to_string();
    assert!(judges_as_the_peer(&case(json!({}))));
    assert!(!judges_as_the_peer(&case(json!({"a": 0}))));
}
