//! The recorded answers of the resources around applications.

use std::collections::BTreeSet;

use cozystack::{Release, sim::NAMESPACE};
use serde_json::{Value, json};

use crate::{
    replay::{essence, send},
    support::json_lines,
    wire::{app, on},
};

/// What only the dashboard, Flux and the lineage webhook read, and a catalog does not hold.
const NOT_SIMULATED: [&str; 9] = [
    ".spec.dashboard.module",
    ".spec.dashboard.name",
    ".spec.dashboard.tags",
    ".spec.release.chartRef",
    ".spec.release.labels",
    ".spec.secrets",
    ".metadata.generation",
    ".labels.app.kubernetes.io/instance",
    ".labels.sharding.fluxcd.io/key",
];

fn shape(value: &Value, path: &str) -> BTreeSet<String> {
    match value {
        Value::Object(members) => (members.iter())
            .flat_map(|(key, member)| shape(member, &format!("{path}.{key}")))
            .collect(),
        Value::Array(items) => (items.iter())
            .flat_map(|item| shape(item, &format!("{path}[]")))
            .collect(),
        Value::String(_) => [format!("{path}: string")].into(),
        Value::Number(_) => [format!("{path}: number")].into(),
        _ => [format!("{path}: other")].into(),
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn every_recorded_member_is_served_with_its_type() {
    let sim = on(Release::V1_6).build();
    let mut redis = app("Redis", "late", json!({}));
    redis["metadata"] = json!({"name": "late", "namespace": NAMESPACE, "labels": {"team": "a"}});
    sim.seed(redis).unwrap();
    sim.seed(app("Tenant", "child", json!({}))).unwrap();
    for step in json_lines("recordings/shapes.jsonl") {
        let (why, path) = (&step["why"], step["path"].as_str().unwrap());
        let reply = send(&sim, &step, path, &step["body"]).await;
        assert_eq!(reply.code, step["status"], "{why}");
        let [real, ours] = [&step["response"], &reply.body].map(essence);
        if real["kind"] == "APIResourceList" || real["kind"] == "SecurityGroup" {
            assert_eq!(ours, real, "{why}");
        }
        let mut missing = &shape(&real, "") - &shape(&ours, "");
        missing.retain(|path| !NOT_SIMULATED.iter().any(|known| path.contains(known)));
        assert!(missing.is_empty(), "{why} lacks {missing:?}");
    }
}
