//! The six laws of `docs/presence.md`, on seeded specs of every kind in every built-in catalog.

mod exceptions;
mod places;
mod table;

use cozystack::{
    Definition, Path, Release, catalog,
    schema::Schema,
    strategy::{Mix, any_spec_with},
};
use places::{leaves, lineage, same};
use proptest::{prelude::*, sample::Index, strategy::Union};
use serde_json::{Value, json};
use table::{ALWAYS_SENT, STABLE, is_kept, is_required_in_entry, listed};

use crate::{
    support::{mutation::pieces, property},
    typed::{Typed, object, read},
};

const CASES: u32 = 120;

/// From sparse to nearly full, with nulls and with keys that no schema knows.
fn specs(definition: &Definition) -> BoxedStrategy<Value> {
    let mix = |written| Mix::default().written(written).unknowns(0.1);
    let each = [0.1, 0.3, 0.6, 0.95].map(|written| any_spec_with(definition, mix(written)));
    Union::new(each).boxed()
}

fn check(cases: u32, law: impl Fn(&Definition, &Value) -> Result<(), String>) {
    check_with(cases, specs, law);
}

/// Runs a law on every kind and release, and reports the first counter-example, shrunk.
fn check_with<S: Strategy>(
    cases: u32,
    inputs: impl Fn(&Definition) -> S,
    law: impl Fn(&Definition, &S::Value) -> Result<(), String>,
) {
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let kind = definition.kind();
            property::check(cases, &inputs(definition), |input| {
                law(definition, &input)
                    .map_err(|reason| TestCaseError::fail(format!("{release} {kind}: {reason}")))
            });
        }
    }
}

#[test]
fn law_1_decoding_and_encoding_gives_the_same_json() {
    let kinds = Typed::all();
    check(CASES, |definition, spec| {
        let typed = kinds
            .iter()
            .find(|typed| typed.kind == definition.kind())
            .unwrap();
        let written = object(typed.kind, spec);
        same(
            &(typed.round_trip)(written.clone()).map_err(|e| e.to_string())?,
            &written,
        )?;
        let served = definition.serve(spec);
        same(
            &(typed.observe)(read(typed.kind, &served)).map_err(|e| e.to_string())?,
            &served,
        )
    });
}

#[test]
fn law_2_what_was_written_shows_no_drift() {
    let pairs = |definition: &Definition| (specs(definition), specs(definition));
    check_with(CASES, pairs, |definition, (configured, earlier)| {
        let created = definition.serve(&definition.expand(configured, None));
        same(&definition.flatten(&created, configured), configured)?;
        // The same after an update of an application that held something else.
        let updated = definition.expand(configured, Some(&definition.serve(earlier)));
        same(
            &definition.flatten(&definition.serve(&updated), configured),
            configured,
        )
    });
}

#[test]
fn law_3_writing_an_import_back_changes_no_read() {
    check(CASES, |definition, stored| {
        let shown = definition.serve(stored);
        let imported = definition.import(&shown);
        same(
            &definition.serve(&definition.expand(&imported, None)),
            &shown,
        )?;
        same(
            &definition.serve(&definition.expand(&imported, Some(&shown))),
            &shown,
        )
    });
}

#[test]
fn law_4_expand_and_import_are_idempotent() {
    check(CASES, |definition, spec| {
        let expanded = definition.expand(spec, None);
        same(&definition.expand(&expanded, None), &expanded)?;
        let imported = definition.import(&definition.serve(spec));
        same(&definition.import(&imported), &imported)?;
        let stored = definition.expand(&imported, None);
        same(&definition.import(&definition.serve(&stored)), &imported)
    });
}

#[test]
fn law_5_expand_adds_only_what_the_table_lists() {
    check(CASES, |definition, configured| {
        let sent = definition.expand(configured, None);
        for (path, value) in leaves(&sent, Path::root(), &|_, _| false) {
            let allowed = match path.get(configured) {
                Some(written) => {
                    written == value || (*written == json!({"sysctls": {}}) && *value == json!({}))
                }
                None => {
                    is_kept(definition, &path)
                        || listed(STABLE, definition, &path)
                        || (listed(ALWAYS_SENT, definition, &path) && path.segments().len() == 1)
                        || lineage(&path).any(|above| {
                            is_required_in_entry(definition, &above)
                                && above.get(configured).is_none()
                        })
                }
            };
            if !allowed {
                return Err(format!("{path} was sent as {value}"));
            }
        }
        let lost = leaves(configured, Path::root(), &|_, _| false)
            .into_iter()
            .find(|(path, value)| {
                path.get(&sent).is_none()
                    && (path.to_string() != "talos.sysctls" || **value != json!({}))
            });
        lost.map_or(Ok(()), |(path, _)| Err(format!("{path} was not sent")))
    });
}

#[test]
fn law_6_one_changed_leaf_shows_as_that_leaf_alone() {
    check(CASES / 10, |definition, configured| {
        let shown = definition.serve(&definition.expand(configured, None));
        let is_one_leaf = |path: &Path, value: &Value| {
            let node = definition
                .schema()
                .at(path)
                .filter(|node| node.properties().len() == 0);
            let default = node
                .and_then(Schema::default_value)
                .and_then(Value::as_object);
            value.is_array() || default.is_some_and(|entries| !entries.is_empty())
        };
        for (path, value) in leaves(&shown, Path::root(), &is_one_leaf) {
            if path == Path::root() {
                continue;
            }
            let new = another(value, definition.schema().at(&path));
            let mut drifted = shown.clone();
            path.set(&mut drifted, new.clone());
            let flattened = definition.flatten(&drifted, configured);
            let is_unset_kept =
                |above: Path| is_kept(definition, &above) && above.get(configured).is_none();
            let in_null = lineage(&path).any(|above| above.get(configured) == Some(&Value::Null));
            let verdict = if !in_null && lineage(&path).any(is_unset_kept) {
                same(&flattened, configured)
            } else {
                only_change(&flattened, configured, &path, &new)
            };
            verdict.map_err(|reason| format!("after changing {path}, {reason}"))?;
        }
        Ok(())
    });
}

fn only_change(
    flattened: &Value,
    configured: &Value,
    leaf: &Path,
    new: &Value,
) -> Result<(), String> {
    if leaf.get(flattened) != Some(new) {
        return Err(format!("it is {:?}, not {new}", leaf.get(flattened)));
    }
    // A block that was null becomes one that holds just the leaf.
    let mut expected = configured.clone();
    if let Some(null) = lineage(leaf).find(|above| above.get(configured) == Some(&Value::Null)) {
        null.set(&mut expected, json!({}));
    }
    leaf.set(&mut expected, new.clone());
    same(flattened, &expected)
}

/// A value of the same type that the generator never makes and no schema has for a default.
fn another(value: &Value, node: Option<&Schema>) -> Value {
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::Number(_) => json!(7919),
        Value::String(_) | Value::Null => json!("changed"),
        Value::Array(items) => items.iter().cloned().chain([json!("changed")]).collect(),
        Value::Object(members) => {
            let is_block = node
                .and_then(Schema::entries)
                .is_some_and(|entry| entry.properties().len() > 0);
            let entry = if is_block {
                json!({"x": 1})
            } else {
                json!("changed")
            };
            Value::Object(
                members
                    .clone()
                    .into_iter()
                    .chain([("changed".into(), entry)])
                    .collect(),
            )
        }
    }
}

#[test]
fn a_spec_of_the_wrong_shape_reads_back_with_no_drift_too() {
    let shapes = pieces(json!(["text", 1.5, [null, {}], {"a": [true]}]));
    let inputs = |definition: &Definition| (specs(definition), any::<[Index; 2]>(), shapes.clone());
    check_with(
        CASES / 4,
        inputs,
        |definition, (spec, [leaf, depth], shape)| {
            let leaves = leaves(spec, Path::root(), &|_, _| false);
            let places = Vec::from_iter(lineage(&leaf.get(&leaves).0));
            let mut mangled = spec.clone();
            if !places.is_empty() {
                depth.get(&places).set(&mut mangled, shape.clone());
            }
            let shown = definition.serve(&definition.expand(&mangled, None));
            same(&definition.flatten(&shown, &mangled), &mangled)?;
            same(
                &definition.serve(&definition.expand(&definition.import(&shown), None)),
                &shown,
            )
        },
    );
}
