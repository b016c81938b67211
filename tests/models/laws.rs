//! The six laws of `docs/presence.md`, on seeded specs of every kind in every built-in catalog.

use cozystack::{
    Definition, Path, PathPattern, Release, catalog,
    schema::{Schema, Segment, same_value},
};
use serde_json::{Value, json};

use crate::{
    support::specs::SpecGenerator,
    typed::{Typed, definition, object, read},
};

const SEEDS: u64 = 120;

/// Beside `version` and what a schema makes immutable. Written out here, not read from the marks.
const KEPT: &[(&str, &[&str])] = &[
    ("Etcd", &["storageClass"]),
    (
        "KubernetesNodes",
        &["cluster", "storageClass", "instanceType", "diskSize"],
    ),
    ("Monitoring", &["alerta.storageClassName"]),
    ("Postgres", &["flavor"]),
    (
        "SeaweedFS",
        &[
            "topology",
            "db.storageClass",
            "volume.storageClass",
            "volume.pools.*.storageClass",
        ],
    ),
    (
        "SeaweedFS",
        &[
            "volume.zones.*.storageClass",
            "volume.zones.*.pools.*.storageClass",
        ],
    ),
    ("VMDisk", &["source"]),
];
const STABLE: &[(&str, &[&str])] = &[
    (
        "KubernetesNodes",
        &[
            "minReplicas",
            "maxReplicas",
            "maxUnhealthy",
            "nodeStartupTimeout",
        ],
    ),
    (
        "Kubernetes",
        &["nodeGroups.*.minReplicas", "nodeGroups.*.maxReplicas"],
    ),
    (
        "Kubernetes",
        &[
            "nodeHealthCheck.maxUnhealthy",
            "nodeHealthCheck.nodeStartupTimeout",
        ],
    ),
];
const ALWAYS_SENT: &[(&str, &[&str])] = &[("KubernetesNodes", &["talos", "kubelet", "images"])];

/// Runs a law on every case, and reports the smallest counter-example of each kind and release.
fn check(seeds: u64, law: impl Fn(&Definition, &Value) -> Result<(), String>) {
    let mut broken = Vec::new();
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let failures = (0..seeds).filter_map(|seed| {
                let mut generator = SpecGenerator::new(seed);
                generator.density = [0.1, 0.3, 0.6, 0.95][seed as usize % 4];
                let spec = generator.spec(definition.schema());
                let reason = law(definition, &spec).err()?;
                Some(format!(
                    "{release} {} seed {seed}: {reason}\n  in {spec}",
                    definition.kind()
                ))
            });
            broken.extend(failures.min_by_key(String::len));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

fn same(found: &Value, wanted: &Value) -> Result<(), String> {
    match &differences(found, wanted, Path::root())[..] {
        [] => Ok(()),
        [at, ..] => Err(format!(
            "{at} is {:?}, not {:?}",
            at.get(found),
            at.get(wanted)
        )),
    }
}

fn differences(left: &Value, right: &Value, at: Path) -> Vec<Path> {
    let (Some(left), Some(right)) = (left.as_object(), right.as_object()) else {
        return Vec::from_iter((!same_value(left, right)).then_some(at));
    };
    let keys = left
        .keys()
        .chain(right.keys().filter(|key| !left.contains_key(*key)));
    keys.flat_map(|key| match (left.get(key), right.get(key)) {
        (Some(left), Some(right)) => differences(left, right, at.clone().key(key)),
        // A block that only one side has differs in what it holds.
        (Some(only), _) | (_, Some(only)) if only.as_object().is_some_and(|m| !m.is_empty()) => {
            differences(only, &json!({}), at.clone().key(key))
        }
        _ => vec![at.clone().key(key)],
    })
    .collect()
}

fn listed(table: &[(&str, &[&str])], definition: &Definition, path: &Path) -> bool {
    let rows = table.iter().filter(|(kind, _)| *kind == definition.kind());
    let mut patterns = rows.flat_map(|(_, patterns)| *patterns);
    patterns.any(|pattern| pattern.parse::<PathPattern>().unwrap().covers(path))
}

/// The path and all those above it, outermost first.
fn lineage(path: &Path) -> impl Iterator<Item = Path> {
    (1..=path.segments().len()).map(|length| path.segments()[..length].iter().cloned().collect())
}

fn is_kept(definition: &Definition, path: &Path) -> bool {
    let immutable = |path: Path| {
        definition
            .schema()
            .at(&path)
            .is_some_and(Schema::is_immutable)
    };
    *path == Path::root().key("version")
        || lineage(path).any(immutable)
        || listed(KEPT, definition, path)
}

#[test]
fn law_1_decoding_and_encoding_gives_the_same_json() {
    let kinds = Typed::all();
    check(SEEDS, |definition, spec| {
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
    check(SEEDS, |definition, configured| {
        let created = definition.serve(&definition.expand(configured, None));
        same(&definition.flatten(&created, configured), configured)?;
        // The same after an update of an application that held something else.
        let earlier =
            SpecGenerator::new(configured.to_string().len() as u64).spec(definition.schema());
        let updated = definition.expand(configured, Some(&definition.serve(&earlier)));
        same(
            &definition.flatten(&definition.serve(&updated), configured),
            configured,
        )
    });
}

#[test]
fn law_3_writing_an_import_back_changes_no_read() {
    check(SEEDS, |definition, stored| {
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
    check(SEEDS, |definition, spec| {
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
    check(SEEDS, |definition, configured| {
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

fn is_required_in_entry(definition: &Definition, path: &Path) -> bool {
    let (mut node, mut in_entry, mut required) = (Some(definition.schema()), false, false);
    for segment in path.segments() {
        let Some(parent) = node else { return false };
        (node, required) = match segment {
            Segment::Key(key) if parent.property(key).is_some() => (
                parent.property(key),
                in_entry && parent.required().contains(key),
            ),
            _ => {
                in_entry = true;
                (parent.entries().or(parent.items()), false)
            }
        };
    }
    required
}

#[test]
fn law_6_one_changed_leaf_shows_as_that_leaf_alone() {
    check(SEEDS / 10, |definition, configured| {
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

fn leaves<'a>(
    value: &'a Value,
    at: Path,
    stop: &dyn Fn(&Path, &Value) -> bool,
) -> Vec<(Path, &'a Value)> {
    let below: Vec<_> = match value {
        _ if stop(&at, value) => Vec::new(),
        Value::Object(members) => members
            .iter()
            .map(|(key, v)| (at.clone().key(key), v))
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(i, v)| (at.clone().index(i), v))
            .collect(),
        _ => Vec::new(),
    };
    if below.is_empty() {
        return vec![(at, value)];
    }
    below
        .into_iter()
        .flat_map(|(path, value)| leaves(value, path, stop))
        .collect()
}

#[test]
fn a_spec_of_the_wrong_shape_reads_back_with_no_drift_too() {
    let shapes = [
        json!("text"),
        json!(1.5),
        json!([null, {}]),
        json!({"a": [true]}),
    ];
    check(SEEDS / 4, |definition, spec| {
        let mut rng = fastrand::Rng::with_seed(spec.to_string().len() as u64);
        let (leaf, _) = rng
            .choice(leaves(spec, Path::root(), &|_, _| false))
            .unwrap();
        let mut mangled = spec.clone();
        if let Some(place) = rng.choice(Vec::from_iter(lineage(&leaf))) {
            place.set(&mut mangled, rng.choice(&shapes).unwrap().clone());
        }
        let shown = definition.serve(&definition.expand(&mangled, None));
        same(&definition.flatten(&shown, &mangled), &mangled)?;
        same(
            &definition.serve(&definition.expand(&definition.import(&shown), None)),
            &shown,
        )
    });
}

#[test]
fn exception_to_law_1_a_null_list_item_has_no_typed_form() {
    let written = object("KubernetesNodes", &json!({"roles": ["gpu", null]}));
    let error = (Typed::of("KubernetesNodes").round_trip)(written.clone()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "spec.roles[1]: expected a string, found null"
    );
    assert_eq!(
        cozystack::DynamicApp::from_json(written.clone())
            .unwrap()
            .into_json(),
        written
    );
}

#[test]
fn exception_to_law_1_a_null_or_absent_spec_encodes_as_empty() {
    let mut absent = object("Redis", &Value::Null);
    let null = absent.clone();
    absent.as_object_mut().unwrap().remove("spec");
    for written in [null, absent] {
        assert_eq!(
            (Typed::of("Redis").round_trip)(written).unwrap(),
            object("Redis", &json!({}))
        );
    }
}

#[test]
fn exception_to_law_3_an_empty_sysctls_that_the_release_lacks_is_dropped() {
    let pool = definition(Release::V1_7, "KubernetesNodes");
    let shown = pool.serve(&json!({"talos": {"sysctls": {}}}));
    let again = pool.serve(&pool.expand(&pool.import(&shown), None));
    assert_eq!(
        differences(&again, &shown, Path::spec()),
        [Path::spec().key("talos").key("sysctls")]
    );
}
