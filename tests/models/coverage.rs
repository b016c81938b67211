//! The guard that keeps the typed models and the schemas in step.

use std::collections::BTreeSet;

use cozystack::{
    PathPattern, Release, catalog,
    schema::Schema,
    strategy::{Mix, any_spec_with},
};
use proptest::prop_assert;
use serde_json::json;

use crate::{
    support::property,
    typed::{Typed, definition, object},
};

fn patterns(node: &Schema, at: PathPattern) -> BTreeSet<String> {
    let named = node
        .properties()
        .map(|(key, child)| (at.clone().key(key), child));
    let entries = node.entries().map(|child| (at.clone().any_key(), child));
    let items = node.items().map(|child| (at.clone().any_index(), child));
    let below = named.chain(entries).chain(items);
    below
        .flat_map(|(at, child)| patterns(child, at))
        .chain([at.to_string()])
        .collect()
}

/// What only the schemas have, and what only the type has.
fn gaps<'a>(typed: &Typed, schemas: impl IntoIterator<Item = &'a Schema>) -> Vec<String> {
    let paths = |schema: &Schema| patterns(schema, PathPattern::default());
    let served: BTreeSet<_> = schemas.into_iter().flat_map(paths).collect();
    let fields = paths(&Schema::new((typed.json_schema)()));
    let untyped = served
        .difference(&fields)
        .map(|path| format!("{path} has no typed field"));
    let unserved = fields
        .difference(&served)
        .map(|path| format!("{path} is in no schema"));
    untyped.chain(unserved).collect()
}

#[test]
fn every_schema_path_has_a_field_and_every_field_a_schema() {
    for typed in Typed::all() {
        let definitions = typed.definitions();
        let gaps = gaps(
            &typed,
            definitions.iter().map(|definition| definition.schema()),
        );
        assert!(gaps.is_empty(), "{}: {gaps:#?}", typed.kind);
    }
}

#[test]
fn the_guard_fails_on_a_field_that_is_added_or_removed() {
    let mut schema = definition(Release::Next, "Bucket").schema().to_json();
    let user = &mut schema["properties"]["users"]["additionalProperties"]["properties"];
    *user = json!({"quota": {"type": "integer"}});
    assert_eq!(
        gaps(&Typed::of("Bucket"), [&Schema::new(schema)]),
        [
            "users.*.quota has no typed field",
            "users.*.readonly is in no schema"
        ]
    );
}

#[test]
fn a_spec_with_every_field_leaves_nothing_among_the_unknown_keys() {
    let has_unknown = |typed: &Typed, spec| {
        (typed.debug)(object(typed.kind, &spec))
            .unwrap()
            .contains(" unknown: {")
    };
    for typed in Typed::all() {
        for definition in typed.definitions() {
            let specs = any_spec_with(&definition, Mix::default().written(1.0).nulls(0.0));
            property::check(5, &specs, |spec| {
                prop_assert!(!has_unknown(&typed, spec), "{}", typed.kind);
                Ok(())
            });
        }
    }
    assert!(has_unknown(
        &Typed::of("Redis"),
        json!({"resources": {"gpu": 1}})
    ));
}

#[test]
fn all_kinds_are_typed_under_their_real_plural() {
    let served: BTreeSet<_> = Release::ALL
        .iter()
        .flat_map(|release| {
            catalog::builtin(*release)
                .definitions()
                .cloned()
                .collect::<Vec<_>>()
        })
        .map(|definition| format!("{} {}", definition.kind(), definition.plural()))
        .collect();
    let typed = Typed::all()
        .into_iter()
        .map(|typed| format!("{} {}", typed.kind, typed.plural));
    assert_eq!(served, typed.collect());
    assert!(served.contains("KubernetesNodes kubernetesnodeses"));
}
