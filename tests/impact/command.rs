//! `spec impact` and `spec footprint`.

use serde_json::{Value, json};

use crate::{app, support::example::run_example};
use cozystack::Application;

fn lines(kind: &str, specs: &[Value]) -> String {
    let line = |spec: &Value| format!("{}\n", app(kind, spec.clone()).to_json());
    specs.iter().map(line).collect()
}

#[test]
fn impact_prints_every_list_for_each_pair() {
    let after = [
        json!({}),
        json!({"replicas": 1, "resourcesPreset": "s1.large"}),
    ];
    let files = [
        ("after.json", &*lines("Qdrant", &after)),
        ("before.json", &lines("Qdrant", &[json!({}), json!({})])),
        ("one.json", &lines("Qdrant", &[json!({})])),
    ];
    let run = |arguments| run_example("spec", arguments, &files);
    let printed = run("impact --release 1.6.2 --before before.json -").json_lines();
    assert_eq!(
        printed[0],
        json!({"rolls": [], "restarts": [], "immutable": [], "destroys": [], "errors": [], "warnings": []})
    );
    assert_eq!(printed[1]["restarts"][0]["path"], "spec.resourcesPreset");
    assert_eq!(run("impact --before one.json after.json").status, 2);
}

#[test]
fn footprint_validates_nothing_and_says_what_it_cannot_tell() {
    let text = lines("Tenant", &[json!({})]) + &lines("Qdrant", &[json!({"version": 7})]);
    let outcome = run_example(
        "spec",
        "footprint --release 1.7.3 in.json",
        &[("in.json", &text)],
    );
    assert_eq!(outcome.status, 1);
    assert!(
        outcome.stderr.contains("\"Tenant\" cannot be told"),
        "{outcome:?}"
    );
    let [printed] = &outcome.json_lines()[..] else {
        panic!("{outcome:?}")
    };
    assert_eq!(
        (&printed["cpuLimitMilli"], &printed["loadBalancers"]),
        (&json!(1000), &json!(0))
    );
    assert_eq!(printed["parts"][0]["storageBytes"], 10_u64 << 30);
}
