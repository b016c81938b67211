//! What decoding accepts, and what its errors say.

use cozystack::{
    Application, DynamicApp,
    kinds::{KubernetesNodes, Redis, RedisSpec},
};
use serde_json::json;

use crate::typed::object;

#[test]
fn an_error_names_the_path_and_both_types() {
    for (spec, message) in [
        (json!([]), "spec: expected an object, found a list"),
        (
            json!({"gpus": [{}, {"name": 1}]}),
            "spec.gpus[1].name: expected a string, found a number",
        ),
        (
            json!({"talos": {"sysctls": {"a.b": 0}}}),
            r#"spec.talos.sysctls["a.b"]: expected a string, found a number"#,
        ),
        (
            json!({"diskSize": true}),
            "spec.diskSize: expected a quantity, found a boolean",
        ),
        (
            json!({"maxReplicas": 1.5}),
            "spec.maxReplicas: expected an integer, found a fraction or a huge number",
        ),
    ] {
        let error = KubernetesNodes::from_json(object("KubernetesNodes", &spec)).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    let error = serde_json::from_str::<RedisSpec>(r#"{"resources": {"cpu": []}}"#).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("resources.cpu: expected a quantity, found a list")
    );
}

#[test]
fn another_kind_or_group_and_bad_metadata_are_refused() {
    for (json, message) in [
        (
            json!("Redis"),
            "the whole object: expected an object, found a string",
        ),
        (json!({}), "kind: expected a string, found nothing"),
        (
            json!({"kind": "Valkey"}),
            "kind: expected Redis, found another kind",
        ),
        (
            json!({"kind": "Redis", "apiVersion": "v1"}),
            "apiVersion: expected apps.cozystack.io/v1alpha1, found another",
        ),
        (
            json!({"kind": "Redis", "metadata": {"labels": {"tier": 1}}}),
            "metadata.labels.tier: expected a string (put it in quotes), found a number",
        ),
    ] {
        assert_eq!(Redis::from_json(json).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_whole_float_is_an_integer() {
    let redis = Redis::from_json(object("Redis", &json!({"replicas": 2.0, "size": 0.5}))).unwrap();
    assert_eq!(*redis.spec_json(), json!({"replicas": 2, "size": 0.5}));
}

#[test]
fn keys_beside_the_spec_survive_and_a_status_marks_a_read() {
    let mut json = object("Redis", &json!({}));
    json["appVersion"] = "1".into();
    let redis = Redis::from_json(json.clone()).unwrap();
    assert_eq!((json!(redis), redis.is_read()), (json.clone(), false));
    json["status"] = json!({});
    assert!(DynamicApp::from_json(json).unwrap().is_read());
}

#[test]
fn a_label_or_annotation_with_no_value_is_empty() {
    let metadata = json!({"labels": {"a": null}, "annotations": {"b": null}});
    let app = cozystack::DynamicApp::from_json(json!({"kind": "Redis", "metadata": metadata}));
    assert_eq!(
        json!(app.unwrap().metadata),
        json!({"labels": {"a": ""}, "annotations": {"b": ""}})
    );
}
