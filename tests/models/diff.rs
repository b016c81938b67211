//! Helm's defaulting, the diff that rests on it, and what a read hides.

use cozystack::{
    Path, Release, catalog,
    schema::same_value,
    strategy::{Mix, any_spec_with},
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{support::property, typed::definition};

fn lines(kind: &str, old: Value, new: Value) -> Vec<String> {
    let changes = definition(Release::V1_6, kind).diff(&old, &new);
    changes.iter().map(ToString::to_string).collect()
}

fn texts(paths: &[Path]) -> Vec<String> {
    paths.iter().map(ToString::to_string).collect()
}

#[test]
fn a_diff_is_about_the_values_that_run() {
    assert_eq!(lines("Redis", json!({}), json!({"replicas": 2.0})), [""; 0]);
    assert_eq!(
        lines("Redis", json!({}), json!({"replicas": 3})),
        ["spec.replicas: 2 -> 3"]
    );
    assert_eq!(
        lines("Redis", json!({}), json!({"authEnabled": null})),
        ["spec.authEnabled: true -> (none)"]
    );
    assert_eq!(
        lines(
            "KubernetesNodes",
            json!({"roles": ["a"]}),
            json!({"roles": ["a", "\u{202e}"]})
        ),
        [r#"spec.roles: ["a"] -> ["a","\u{202e}"]"#]
    );
}

#[test]
fn a_changed_secret_is_in_the_diff_and_its_value_is_not() {
    let user = |password| json!({"users": {"app": {"password": password}}});
    assert_eq!(
        lines("Postgres", user("old"), user("new")),
        [r#"spec.users.app.password: "(sensitive)" -> "(sensitive, changed)""#]
    );
}

#[test]
fn helm_merges_a_map_that_the_server_replaces() {
    let postgres = definition(Release::V1_6, "Postgres");
    let stored = json!({"postgresql": {"parameters": {"work_mem": "8MB"}}});
    assert_eq!(postgres.serve(&stored)["postgresql"], stored["postgresql"]);
    let running = &postgres.effective(&stored)["postgresql"]["parameters"];
    assert_eq!(running["work_mem"], "8MB");
    assert_eq!(
        running["max_connections"],
        postgres.chart_defaults()["postgresql"]["parameters"]["max_connections"]
    );
    assert!(!running["max_connections"].is_null());
}

#[test]
fn helm_fills_in_nothing_inside_an_entry() {
    let cluster = definition(Release::V1_6, "Kubernetes");
    let stored = json!({"nodeGroups": {"a": {}}});
    assert_eq!(cluster.effective(&stored)["nodeGroups"]["a"], json!({}));
    assert_eq!(cluster.serve(&stored)["nodeGroups"]["a"]["maxReplicas"], 10);
    assert_eq!(
        cluster.expand(&stored, None)["nodeGroups"]["a"]["maxReplicas"],
        10
    );
}

#[test]
fn a_diff_names_exactly_the_places_where_the_effective_values_differ() {
    for definition in catalog::builtin(Release::Next).definitions() {
        let specs = any_spec_with(definition, Mix::default().unknowns(0.1));
        property::check(40, &(specs.clone(), specs), |(old, new)| {
            let (mut patched, wanted) = (definition.effective(&old), definition.effective(&new));
            for change in definition.diff(&old, &new) {
                let path = change.path.within_spec().unwrap();
                prop_assert_ne!(path.get(&patched), path.get(&wanted), "{}", path);
                match path.get(&wanted) {
                    Some(value) => assert!(path.set(&mut patched, value.clone())),
                    None => assert!(path.remove(&mut patched).is_some()),
                }
            }
            prop_assert!(same_value(&patched, &wanted), "{}", definition.kind());
            Ok(())
        });
    }
}

#[test]
fn pins_are_the_defaults_that_expand_would_not_write() {
    let redis = definition(Release::V1_6, "Redis");
    let stored =
        json!({"replicas": 2, "size": "9Gi", "version": "v8", "authEnabled": null, "x": null});
    let (pins, shown) = (redis.pins(&stored), redis.serve(&stored));
    assert_eq!(texts(&pins), ["spec.replicas"]);
    assert_eq!(
        redis.import_with_pins(&shown, &pins),
        json!({"replicas": 2, "size": "9Gi", "version": "v8", "x": null})
    );

    let nulls = redis.hidden_nulls(&stored);
    assert_eq!(texts(&nulls), ["spec.authEnabled"]);
    assert_eq!(redis.nulls_behind(&shown, &nulls), nulls);
    assert_eq!(
        redis.nulls_behind(&redis.serve(&json!({"authEnabled": false})), &nulls),
        []
    );
}

#[test]
fn an_import_with_its_pins_is_stored_as_before() {
    for release in Release::ALL {
        for definition in catalog::builtin(*release).definitions() {
            let specs = any_spec_with(definition, Mix::default().nulls(0.0));
            property::check(40, &specs, |configured| {
                let stored = definition.expand(&configured, None);
                let shown = definition.serve(&stored);
                let again = definition.import_with_pins(&shown, &definition.pins(&stored));
                let again = definition.expand(&again, Some(&shown));
                let at = format!("{release} {}", definition.kind());
                prop_assert_eq!(definition.diff(&stored, &again), [], "{}", at);
                prop_assert_eq!(definition.pins(&again), definition.pins(&stored), "{}", at);
                Ok(())
            });
        }
    }
}
