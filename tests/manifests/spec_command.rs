//! `spec expand`, `spec import` and `spec flatten`.

use cozystack::{Definition, Release, catalog, strategy::any_spec};
use serde_json::{Value, json};

use crate::{
    linting::manifest,
    support::{example::run_example, property::samples},
};

fn object(kind: &str, spec: Value) -> Value {
    json!({"apiVersion": "apps.cozystack.io/v1alpha1", "kind": kind, "metadata": {"name": "a"}, "spec": spec})
}

fn lines(objects: &[Value]) -> String {
    objects.iter().map(|object| format!("{object}\n")).collect()
}

/// A Redis with three replicas, as a 1.6 server shows it.
fn read() -> Value {
    let catalog = catalog::builtin(Release::V1_6);
    let mut read = object(
        "Redis",
        catalog.get("Redis").unwrap().serve(&json!({"replicas": 3})),
    );
    read["metadata"]["uid"] = "u".into();
    read["status"] = json!({"conditions": []});
    read
}

#[test]
fn expand_writes_out_kept_fields_unless_it_is_exact() {
    let text = manifest("Redis", "a", "  {external: no, own: [1]}")
        + "---\napiVersion: v1\nkind: Secret\n";
    let specs = |arguments| run_example("spec", arguments, &[("in.yaml", &text)]).json_lines();
    assert_eq!(
        specs("expand in.yaml"),
        [object(
            "Redis",
            json!({"external": false, "own": [1], "version": "v8"})
        )]
    );
    assert_eq!(
        specs("expand --exact -"),
        [object("Redis", json!({"external": false, "own": [1]}))]
    );
}

#[test]
fn import_drops_what_the_server_added_unless_it_is_exact() {
    let text = read().to_string();
    let run = |arguments| run_example("spec", arguments, &[("read.json", &text)]);
    assert_eq!(
        run("import --release 1.6 -").json_lines(),
        [object("Redis", json!({"replicas": 3, "version": "v8"}))]
    );
    assert_eq!(
        run("import --release 1.6 --exact -").json_lines(),
        [object("Redis", read()["spec"].take())]
    );
    assert!(run("expand -").stderr.contains("import it first"));
}

#[test]
fn flatten_pairs_by_position_and_shows_drift() {
    let configured =
        [json!({"replicas": 3, "size": "1Gi"}), json!({})].map(|spec| object("Redis", spec));
    let files = [
        ("reads.json", &*lines(&[read(), read()])),
        ("mine.json", &lines(&configured)),
    ];
    let outcome = run_example(
        "spec",
        "flatten --release 1.6 --configured mine.json -",
        &files,
    );
    assert_eq!(
        outcome.json_lines(),
        [
            configured[0].clone(),
            object("Redis", json!({"replicas": 3}))
        ]
    );
}

#[test]
fn typed_models_agree_with_the_engine_on_every_kind() {
    for release in Release::ALL {
        let catalog = catalog::builtin(*release);
        let (mut written, mut sent) = (Vec::new(), Vec::new());
        for definition in catalog.definitions() {
            for spec in samples(3, &any_spec(definition)) {
                sent.push(object(definition.kind(), definition.expand(&spec, None)));
                written.push(object(definition.kind(), spec));
            }
        }
        let text = lines(&written);
        let run = |mode| {
            run_example(
                "spec",
                &format!("expand --release {release} {mode}"),
                &[("f", &text)],
            )
        };
        assert_eq!(run("--exact f").json_lines(), written);
        assert_eq!(run("f").json_lines(), sent);
    }
}

#[test]
fn definitions_add_a_kind_and_replace_a_model() {
    let schema = json!({"type": "object", "properties": {"replicas": {"type": "string"}, "version": {"default": "v1"}}});
    let kinds = ["Game", "Redis"];
    let definitions = kinds.map(|kind| {
        Definition::new(kind, "things", "", schema.clone())
            .unwrap()
            .to_manifest()
    });
    let objects = |spec: Value| kinds.map(|kind| object(kind, spec.clone()));
    let files = [
        ("in.json", &*lines(&objects(json!({"replicas": "few"})))),
        ("kinds/all.json", &lines(&definitions)),
    ];
    let outcome = run_example("spec", "expand --definitions kinds in.json", &files);
    assert_eq!(
        outcome.json_lines(),
        objects(json!({"replicas": "few", "version": "v1"}))
    );
}

#[test]
fn a_bad_object_is_placed_and_hides_no_other() {
    let text = [
        manifest("Redis", "a", "  replicas: hunter2"),
        manifest("MySQL", "a", "  {}"),
        "a: [\n".to_owned(),
        manifest("Bucket", "a", "  note: \"\\u202e\""),
    ];
    let outcome = run_example(
        "spec",
        "expand in.yaml",
        &[("in.yaml", &text.join("---\n"))],
    );
    assert_eq!(outcome.status, 1);
    assert!(outcome.stdout.is_ascii());
    assert_eq!(
        outcome.json_lines(),
        [object("Bucket", json!({"note": "\u{202e}"}))]
    );
    let errors: Vec<_> = outcome.stderr.lines().collect();
    assert_eq!(errors.len(), 3, "{errors:?}");
    assert!(
        errors[0].starts_with("error: in.yaml:5:3: spec.replicas: expected")
            && !errors[0].contains("hunter2")
    );
    assert!(errors[1].starts_with("error: in.yaml:8:1: the catalog (1.7) has no kind \"MySQL\""));
}

#[test]
fn an_unknown_kind_is_an_error_also_when_exact() {
    let text = manifest("MySQL", "a", "  {}");
    for arguments in ["expand -", "expand --exact -"] {
        let outcome = run_example("spec", arguments, &[("in.yaml", &text)]);
        assert_eq!((outcome.status, &*outcome.stdout), (1, ""));
        assert!(
            outcome.stderr.contains("has no kind \"MySQL\""),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_exit_status_tells_errors_from_failures() {
    let (redis, nats) = (manifest("Redis", "a", ""), manifest("NATS", "a", ""));
    let files = [
        ("redis.yaml", &*redis),
        ("nats.yaml", &nats),
        ("two.json", &lines(&[read(), read()])),
    ];
    for (arguments, status) in [
        ("flatten --configured redis.yaml redis.yaml", 0),
        ("flatten --configured nats.yaml redis.yaml", 1),
        ("flatten --configured redis.yaml two.json", 2),
        ("flatten redis.yaml", 2),
        ("import missing.yaml", 2),
        ("expand --release 9 redis.yaml", 2),
    ] {
        assert_eq!(
            run_example("spec", arguments, &files).status,
            status,
            "{arguments}"
        );
    }
}
