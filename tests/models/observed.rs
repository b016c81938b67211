//! `Observed`, as `kube` decodes and addresses it.

use cozystack::{
    Application, DynamicApp, Observed, Release, catalog,
    kinds::{KubernetesNodes, Redis},
};
use kube::{
    Resource,
    core::{ObjectList, WatchEvent},
};
use serde_json::{Value, json};

use crate::typed::{definition, object, read};

#[test]
fn its_url_has_the_real_plural() {
    let url = "/apis/apps.cozystack.io/v1alpha1/namespaces/ns/kubernetesnodeses";
    assert_eq!(Observed::<KubernetesNodes>::url_path(&(), Some("ns")), url);
    let resource = catalog::api_resource(&definition(Release::V1_7, "KubernetesNodes"));
    assert_eq!(Observed::<DynamicApp>::url_path(&resource, Some("ns")), url);
}

#[test]
fn one_bad_spec_never_fails_a_list() {
    let deep = format!("{}1{}", r#"{"a":"#.repeat(200), "}".repeat(200));
    let specs = [
        r#"{"replicas":3}"#,
        r#"{"replicas":"two"}"#,
        "[1]",
        "null",
        &deep,
    ];
    let items = specs.map(|spec| format!(r#"{{"metadata":{{}},"spec":{spec},"status":7}}"#));
    let text = format!(r#"{{"metadata":{{}},"items":[{}]}}"#, items.join(","));
    let list: ObjectList<Observed<Redis>> = serde_json::from_str(&text).unwrap();
    let faults: Vec<_> = list
        .iter()
        .map(|item| item.spec().err().map(|e| e.path().to_string()))
        .collect();
    let faults: Vec<_> = faults.iter().map(Option::as_deref).collect();
    assert_eq!(
        faults,
        [
            None,
            Some("spec.replicas"),
            Some("spec"),
            None,
            Some("spec.a")
        ]
    );
    assert!(list.iter().all(|item| item.status().conditions.is_empty()));
    assert!(format!("{:?}", list.items[4]).contains("at most 128 levels"));
}

#[test]
fn it_decodes_from_a_watch_event_in_any_key_order_and_from_yaml() {
    let json = object("Redis", &json!({"replicas": 3}));
    let replicas = |live: Observed<Redis>| live.spec().unwrap().replicas.into_option();
    for text in [
        format!(r#"{{"type":"ADDED","object":{json}}}"#),
        format!(r#"{{"object":{json},"type":"ADDED"}}"#),
    ] {
        let WatchEvent::Added(live) = serde_json::from_str(&text).unwrap() else {
            panic!("{text} is another event");
        };
        assert_eq!(replicas(live), Some(3));
    }
    assert_eq!(
        replicas(serde_saphyr::from_str("spec:\n  replicas: 3\n").unwrap()),
        Some(3)
    );
}

#[test]
fn another_kind_is_refused() {
    assert!(serde_json::from_value::<Observed<Redis>>(object("Valkey", &json!({}))).is_err());
    assert!(read("Valkey", &json!({})).cast::<Redis>().is_err());
    let other = DynamicApp::new("Redis", "a");
    assert!(
        read("Valkey", &json!({}))
            .flatten(&other, &catalog::builtin(Release::V1_7))
            .is_err()
    );
}

fn labelled(labels: Value) -> Observed<Redis> {
    let annotations = json!({"sdk.cozystack.io/last-write": "{}", "kubectl.kubernetes.io/last-applied-configuration": "{}"});
    let metadata = json!({"name": "a", "uid": "1", "resourceVersion": "2", "labels": labels, "annotations": annotations});
    serde_json::from_value(json!({"metadata": metadata, "status": {}})).unwrap()
}

#[test]
fn an_import_has_no_server_field_and_no_bookkeeping() {
    let live = labelled(json!({"sdk.cozystack.io/managed": "true", "team": "shop"}));
    let imported = live.import(&catalog::builtin(Release::V1_7)).unwrap();
    assert_eq!(imported, Redis::new("a").with_label("team", "shop"));
}

#[test]
fn only_configured_labels_can_drift() {
    let configured = Redis::new("a")
        .with_label("team", "shop")
        .with_label("tier", "gold");
    let live = labelled(json!({"team": "bank", "other": "tool"}));
    let flattened = live
        .flatten(&configured, &catalog::builtin(Release::V1_7))
        .unwrap();
    assert_eq!(flattened, Redis::new("a").with_label("team", "bank"));
}
