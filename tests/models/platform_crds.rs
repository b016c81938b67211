//! The types that have a CRD, through a real kube-apiserver.

use std::{fmt::Debug, fs, time::Duration};

use cozystack::{
    platform::*,
    schema::{Schema, Shape},
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{Api, Client, Resource, ResourceExt, api::PostParams, core::Request};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::support::{apiserver::ApiServer, conformance_dir};

/// Creates a CRD and waits until its objects can be listed.
pub(crate) async fn install(client: &Client, crd: CustomResourceDefinition) {
    let spec = &crd.spec;
    let url = format!(
        "/apis/{}/{}/{}",
        spec.group, spec.versions[0].name, spec.names.plural
    );
    Api::all(client.clone())
        .create(&Default::default(), &crd)
        .await
        .unwrap();
    for _ in 0..600 {
        if client
            .request_text(Request::new(&url).list(&Default::default()).unwrap())
            .await
            .is_ok()
        {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("{url} is not served");
}

/// A valid value that has every field of its schema.
fn full(node: &Schema) -> Value {
    if let Some(Value::Array(values)) = node.keyword("enum") {
        return values[values.len() - 1].clone();
    }
    let text = |keyword| node.keyword(keyword).and_then(Value::as_str);
    match (node.shape(), node.entries(), text("type")) {
        (Shape::Object, Some(entries), _) => json!({"a.b/c": full(entries)}),
        (Shape::Object, ..) if node.properties().len() > 0 => node
            .properties()
            .map(|(key, child)| (key, full(child)))
            .collect(),
        (Shape::List, ..) => json!([full(node.items().unwrap())]),
        (.., Some("boolean")) => json!(false),
        (.., Some("integer")) => json!(1),
        (.., Some("string")) if text("format") == Some("date-time") => {
            json!("2001-02-03T04:05:06Z")
        }
        (.., Some("string")) => json!("text"),
        _ if node.keyword("x-kubernetes-int-or-string").is_some() => json!("1500m"),
        _ => json!({"free": {"form": [1, "two"]}}),
    }
}

async fn round_trip<K>(client: &Client, namespace: &str) -> String
where
    K: Resource<DynamicType = ()> + Debug + Serialize + DeserializeOwned,
{
    let name = format!("{}_{}.yaml", K::group(&()), K::plural(&()));
    let text = fs::read_to_string(conformance_dir().join("upstream/crds").join(&name)).unwrap();
    let crd: Value = serde_saphyr::from_str(&text).unwrap();
    install(client, serde_json::from_value(crd.clone()).unwrap()).await;

    let version = &crd["spec"]["versions"][0];
    let mut written = full(&Schema::new(version["schema"]["openAPIV3Schema"].clone()));
    written["apiVersion"] = K::api_version(&()).into();
    written["kind"] = K::kind(&()).into();
    written["metadata"] = json!({"name": "full"});
    let mut object: K = serde_json::from_value(written.clone()).unwrap();
    assert!(
        !format!("{object:?}").contains("unknown: {"),
        "a key has no field in {object:?}"
    );

    let is_namespaced = crd["spec"]["scope"] == "Namespaced";
    assert_eq!(
        std::any::type_name::<K::Scope>().ends_with("NamespaceResourceScope"),
        is_namespaced
    );
    let api = Request::new(K::url_path(&(), is_namespaced.then_some(namespace)));
    let (options, body) = (PostParams::default(), |object: &K| {
        serde_json::to_vec(object).unwrap()
    });
    let created: K = client
        .request(api.create(&options, body(&object)).unwrap())
        .await
        .unwrap();
    if version["subresources"].get("status").is_some() {
        object.meta_mut().resource_version = created.resource_version();
        let request = api.replace_subresource("status", "full", &options, body(&object));
        client.request::<K>(request.unwrap()).await.unwrap();
    }
    let stored: K = client
        .request(api.get("full", &Default::default()).unwrap())
        .await
        .unwrap();
    let mut stored = json!(stored);
    stored["metadata"] = json!({"name": stored["metadata"]["name"]});
    assert_eq!(stored, written);
    name
}

#[tokio::test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR and COZYSTACK_TEST_KUBE_BIN"]
async fn every_field_of_every_crd_comes_back_with_nothing_pruned() {
    let server = ApiServer::shared();
    let (client, namespace) = (server.client().await, server.namespace("platform").await);
    macro_rules! each {
        ($($kind:ty),*) => { futures::join!($(round_trip::<$kind>(&client, &namespace)),*) };
    }
    let tried: [String; 12] = each!(
        ApplicationDefinition,
        Backup,
        BackupClass,
        BackupJob,
        Package,
        PackageSource,
        Plan,
        RestoreJob,
        SchedulingClass,
        TenantGateway,
        Workload,
        WorkloadMonitor
    )
    .into();
    for file in fs::read_dir(conformance_dir().join("upstream/crds")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(tried.contains(&name), "{name} has no type");
    }
}
