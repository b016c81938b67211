//! A spec inside a user's own CRD.

use cozystack::{
    Condition, Field, Release, Status, catalog,
    kinds::KubernetesNodesSpec,
    schema::{Schema, Shape},
    strategy,
    validate::Validator,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use kube::{
    Api, CustomResource, CustomResourceExt,
    api::{ApiResource, DynamicObject},
    core::GroupVersionKind,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    platform_crds::install,
    support::{apiserver::ApiServer, property},
    typed::Typed,
};

#[derive(Clone, Debug, CustomResource, JsonSchema, Serialize, Deserialize)]
#[kube(
    group = "own.example",
    version = "v1",
    kind = "Fleet",
    status = "Status"
)]
struct FleetSpec {
    pool: KubernetesNodesSpec,
    #[serde(default, skip_serializing_if = "Field::is_unset")]
    spare: Field<KubernetesNodesSpec>,
}

/// Structural, with no default, and open to unknown keys and enum values.
fn assert_embeddable(node: &Schema, at: &str) {
    let is_on = |keyword| node.keyword(keyword) == Some(&Value::Bool(true));
    let keeps_unknown = is_on("x-kubernetes-preserve-unknown-fields");
    let allowed = [
        "type",
        "nullable",
        "description",
        "pattern",
        "x-kubernetes-preserve-unknown-fields",
        "x-kubernetes-int-or-string",
    ];
    assert_eq!(
        node.keywords().find(|(name, _)| !allowed.contains(name)),
        None,
        "{at}"
    );
    assert_eq!(node.default_value(), None, "{at}");
    assert!(
        node.keyword("type").is_some() || keeps_unknown || is_on("x-kubernetes-int-or-string"),
        "{at}"
    );
    match node.shape() {
        Shape::Object => assert_ne!(keeps_unknown, node.entries().is_some(), "{at}"),
        Shape::List => assert!(node.items().is_some(), "{at}"),
        Shape::Scalar => {}
    }
    for (key, member) in node
        .properties()
        .chain(node.entries().map(|entry| ("*", entry)))
    {
        assert_eq!(
            member.keyword("nullable"),
            Some(&Value::Bool(true)),
            "{at}.{key}"
        );
        assert_embeddable(member, &format!("{at}.{key}"));
    }
    if let Some(items) = node.items() {
        assert_embeddable(items, &format!("{at}[]"));
    }
}

#[test]
fn every_specs_schema_can_be_embedded() {
    for typed in Typed::all() {
        assert_embeddable(&Schema::new((typed.json_schema)()), typed.kind);
    }
}

#[test]
fn kubes_derive_leaves_it_so() {
    let crd = json!(Fleet::crd());
    let spec = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    assert_eq!(spec["required"], json!(["pool"]));
    for key in ["pool", "spare"] {
        assert_embeddable(&Schema::new(spec["properties"][key].clone()), key);
    }
}

#[test]
fn it_keeps_patterns_and_descriptions() {
    let crd = json!(Fleet::crd());
    let spec = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    let pool = &spec["properties"]["pool"];
    let cpu = &pool["properties"]["resources"]["properties"]["cpu"];
    assert!(cpu["pattern"].as_str().unwrap().contains("[KMGTPE]i"));
    assert!(pool["description"].is_string() && cpu["description"].is_string());
}

#[test]
fn a_condition_converts_to_kubernetes_own_and_has_a_schema() {
    let json = json!({"type": "Ready", "status": "False", "reason": "InstallFailed",
        "message": "no", "lastTransitionTime": "2026-01-02T03:04:05Z"});
    let ours: Condition = serde_json::from_value(json.clone()).unwrap();
    let theirs = meta::Condition::from(ours.clone());
    assert_eq!(json!(theirs), json);
    assert_eq!(Condition::from(theirs), ours);

    let schema = Condition::json_schema(&mut Default::default()).to_value();
    let keys = |object: &Value| {
        object
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(keys(&schema["properties"]), keys(&json));
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_real_server_takes_every_schema_and_stores_specs_as_written() {
    let kinds = Typed::all();
    let mut crd = json!(Fleet::crd());
    let spec = &mut crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"];
    for typed in &kinds {
        spec["properties"][typed.kind] = (typed.json_schema)();
    }
    let client = ApiServer::shared().client().await;
    install(
        &client,
        serde_json::from_value::<CustomResourceDefinition>(crd).unwrap(),
    )
    .await;

    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("own.example", "v1", "Fleet"));
    let fleets: Api<DynamicObject> = Api::all_with(client, &resource);
    let mut specs = vec![json!({"pool": {"unknown": 1, "diskSize": null}, "spare": null}); 5];
    for release in [Release::V1_6, Release::Next] {
        let validator = Validator::new(catalog::builtin(release));
        for definition in validator.catalog().definitions() {
            let apps = strategy::valid_app(&validator, definition.kind()).unwrap();
            let samples = property::samples(specs.len(), &apps);
            for (spec, app) in specs.iter_mut().zip(samples) {
                spec[definition.kind()] = app.spec;
            }
        }
    }
    let create = async |name: &str, spec: &Value| {
        let fleet = DynamicObject::new(name, &resource).data(json!({"spec": spec}));
        fleets.create(&Default::default(), &fleet).await
    };
    for (number, spec) in specs.iter().enumerate() {
        let stored = create(&format!("sample-{number}"), spec).await.unwrap();
        assert_eq!(stored.data["spec"], *spec, "sample {number}");
    }
    let refused = create("bad", &json!({"pool": {"diskSize": "20GB"}})).await;
    assert!(
        refused
            .unwrap_err()
            .to_string()
            .contains("spec.pool.diskSize")
    );
}
