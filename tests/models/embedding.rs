//! A spec inside a user's own CRD.

use cozystack::{
    Field, Release,
    kinds::KubernetesNodesSpec,
    schema::{Schema, Shape},
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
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
    support::{apiserver::ApiServer, specs::SpecGenerator},
    typed::{Typed, definition},
};

#[derive(Clone, Debug, CustomResource, JsonSchema, Serialize, Deserialize)]
#[kube(group = "own.example", version = "v1", kind = "Fleet")]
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
    for seed in 0..10 {
        let mut generator = SpecGenerator::new(seed);
        let pool = generator.spec(definition(Release::Next, "KubernetesNodes").schema());
        let mut spec = json!({"pool": pool, "spare": null});
        for typed in &kinds {
            let definition = generator.rng.choice(typed.definitions()).unwrap();
            spec[typed.kind] = generator.spec(definition.schema());
        }
        let fleet =
            DynamicObject::new(&format!("seed-{seed}"), &resource).data(json!({"spec": spec}));
        let stored = fleets.create(&Default::default(), &fleet).await.unwrap();
        assert_eq!(stored.data["spec"], spec, "seed {seed}");
    }
}
