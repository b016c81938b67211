//! A mistyped path reads as absent, so each path that a rule reads is held to the schemas.

use std::collections::BTreeSet;

use cozystack::{
    Definition, Path, PlatformVersion, catalog,
    schema::{Schema, Segment},
    validate::__private::record_reads,
};

use crate::cases;

/// The keys that a rule reads although no schema declares them, each with the rule's id.
const UNDECLARED_ON_PURPOSE: &[(&str, &str)] = &[
    ("api.reserved-key", "_cluster"),
    ("common.name-override", "nameOverride"),
    ("common.library-key", "cozy-lib"),
    ("common.resources-flat", "limits"),
    ("common.resources-flat", "requests"),
    // Charts read these, and their schemas forgot them.
    ("value.bound", "replicas"),
    ("value.host", "host"),
    ("value.null", "replicas"),
    // One rule serves several kinds or blocks, of which some lack the key.
    ("common.null-key", "inmemory"),
    ("k8s.override-ignored", "valuesOverride"),
    ("later.cpu-whole", "substrate"),
    // This is the cluster's, read for its pool.
    ("nodes.pool-collision", "nodeGroups"),
];

fn definitions(kind: &str) -> Vec<Definition> {
    let patches = PlatformVersion::KNOWN.iter();
    patches
        .filter_map(|patch| catalog::builtin_for(*patch).get(kind).cloned())
        .collect()
}

/// How many leading steps of a path the schema has. It has all below a free-form value.
fn declared_steps(schema: &Schema, path: &[Segment]) -> usize {
    let Some((first, rest)) = path.split_first() else {
        return 0;
    };
    let inner = match first {
        Segment::Key(key) => schema.member(key),
        Segment::Index(_) => schema.items(),
    };
    let is_free_form = schema
        .keyword("x-kubernetes-preserve-unknown-fields")
        .is_some()
        || schema.properties().len() == 0
            && schema.keyword("type").is_some_and(|name| name == "object");
    match inner {
        Some(inner) => 1 + declared_steps(inner, rest),
        None if is_free_form => path.len(),
        None => 0,
    }
}

/// The first step that no release declares, unless the overlay lists it as retired.
fn undeclared_key<'a>(releases: &[Definition], path: &'a Path) -> Option<&'a Segment> {
    let retired = &releases[0].facts().retired;
    let steps = |kind: &Definition| declared_steps(kind.schema(), path.segments());
    let key = path.segments().get(releases.iter().map(steps).max()?)?;
    (!retired.iter().any(|field| field.path.covers(path))).then_some(key)
}

#[test]
fn no_rule_reads_a_path_that_no_release_declares() {
    let mut reads = BTreeSet::new();
    cases::run(|kind, check| {
        let of_case = record_reads(check).into_iter();
        reads.extend(
            of_case.filter_map(|(rule, path)| Some((kind.to_owned(), rule, path.within_spec()?))),
        );
    });
    assert!(
        reads.len() > 1000,
        "only {} reads were recorded",
        reads.len()
    );
    let is_meant = |rule, key: &Segment| matches!(key, Segment::Key(key) if UNDECLARED_ON_PURPOSE.contains(&(rule, key)));
    let strays = reads.iter().filter(|(kind, rule, path)| {
        undeclared_key(&definitions(kind), path).is_some_and(|key| !is_meant(*rule, key))
    });
    let strays: Vec<_> = strays
        .map(|(kind, rule, path)| format!("{kind} {rule} {path}"))
        .collect();
    assert!(strays.is_empty(), "{}", strays.join("\n"));
}

/// The rules skip a fact whose top-level key was not written, so no case would show these.
#[test]
fn no_chart_fact_names_a_path_that_no_release_declares() {
    let kinds = PlatformVersion::KNOWN
        .iter()
        .map(|patch| catalog::builtin_for(*patch));
    for catalog in kinds {
        for definition in catalog.definitions() {
            let (chart, releases) = (&definition.facts().chart, definitions(definition.kind()));
            let lists = [
                &chart.required,
                &chart.resource_blocks,
                &chart.interpolated,
                &chart.quorums,
                &chart.memory,
            ];
            for fields in lists.into_iter().flatten().chain(chart.modules.values()) {
                let tested = fields.when.paths().map(ToString::to_string);
                for pattern in fields.paths.iter().cloned().chain(tested) {
                    let path = pattern
                        .replace('*', "any")
                        .replace("[]", "[0]")
                        .parse()
                        .unwrap();
                    assert_eq!(
                        undeclared_key(&releases, &path),
                        None,
                        "{} {pattern}",
                        definition.kind()
                    );
                }
            }
        }
    }
}

#[test]
fn a_mistyped_path_is_noticed() {
    let (releases, typo) = (definitions("Redis"), "tls.enable".parse().unwrap());
    assert_eq!(
        undeclared_key(&releases, &typo),
        Some(&Segment::Key("enable".into()))
    );
}
