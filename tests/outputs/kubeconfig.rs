//! A cluster's kubeconfig is data from the server.

use cozystack::{
    Release::V1_7,
    client::{Error, outputs::KubernetesOutputs},
    kinds::KubernetesSpec,
};
use serde_json::{Value, json};

use crate::{
    platform::{Platform, outputs_of},
    support::apiserver::ApiServer,
};

async fn served(file: &str) -> Result<KubernetesOutputs, Error> {
    let platform = Platform::new(V1_7);
    let clusters = platform.install::<KubernetesSpec>(json!({}));
    let entries = json!({"admin.conf": file, "admin.svc": file, "super-admin.conf": file, "super-admin.svc": file});
    platform.publish(
        "Kubernetes",
        "kubernetes-x-admin-kubeconfig",
        entries,
        Value::Null,
    );
    clusters.outputs("x").await
}

fn file() -> Value {
    json!({
        "clusters": [{"name": "c", "cluster": {"server": "https://c.example"}}],
        "users": [{"name": "u", "user": {"token": "sesame"}}, {"name": "unused", "user": {}}],
        "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
        "current-context": "x",
    })
}

#[tokio::test]
async fn each_kubeconfig_is_a_ready_config() {
    let cluster = outputs_of::<KubernetesSpec>(V1_7, json!({})).await;
    let [public, inner] = [
        cluster.admin.config(),
        cluster.super_admin_in_cluster.config(),
    ];
    assert_eq!(
        public.cluster_url,
        "https://kubernetes-x.acme.example.org:443"
    );
    assert_eq!(
        inner.cluster_url,
        "https://kubernetes-x.tenant-acme.svc:6443"
    );
    assert!(public.root_cert.is_some() && public.auth_info.token.is_some());
    assert!(
        cluster
            .super_admin
            .yaml()
            .expose()
            .contains("kubernetes-super-admin")
    );
}

#[tokio::test]
async fn a_command_a_file_or_a_weaker_connection_is_refused() {
    let accepted = served(&file().to_string()).await.unwrap();
    assert!(!format!("{accepted:?} {:?}", accepted.admin.config()).contains("sesame"));
    for (entry, key, value) in [
        ("/users/0/user", "exec", json!({"command": "true"})),
        ("/users/1/user", "exec", json!({"command": "true"})),
        ("/users/0/user", "auth-provider", json!({"name": "gcp"})),
        ("/users/0/user", "tokenFile", json!("token.txt")),
        ("/users/0/user", "client-key", json!("key.pem")),
        ("/users/0/user", "client-certificate", json!("cert.pem")),
        (
            "/clusters/0/cluster",
            "certificate-authority",
            json!("ca.pem"),
        ),
        (
            "/clusters/0/cluster",
            "insecure-skip-tls-verify",
            json!(true),
        ),
        (
            "/clusters/0/cluster",
            "proxy-url",
            json!("http://proxy.example"),
        ),
    ] {
        let mut file = file();
        file.pointer_mut(entry).unwrap()[key] = value;
        let error = served(&file.to_string()).await.unwrap_err();
        assert!(matches!(error, Error::BadAnswer { .. }), "{key}");
        assert!(error.to_string().contains(&format!("{key:?}")), "{error}");
    }
}

#[tokio::test]
async fn a_broken_file_is_refused_without_being_quoted() {
    let good = file().to_string();
    for (broken, cause) in [
        ("token: [sesame".to_owned(), "not YAML"),
        ("users: sesame".to_owned(), "not a kubeconfig"),
        (good.replace("https:", "http:"), "not HTTPS"),
        (
            good.replace("\"cluster\":\"c\"", "\"cluster\":\"sesame\""),
            "current context",
        ),
        ("sesame".repeat(200_000), "is over"),
    ] {
        let error = served(&broken).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(!format!("{error} {error:?}").contains("sesame"));
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn the_config_reaches_a_real_api_server() {
    let flattened = (ApiServer::shared().kubectl())
        .args(["config", "view", "--flatten", "--minify"])
        .output()
        .unwrap();
    let cluster = served(str::from_utf8(&flattened.stdout).unwrap())
        .await
        .unwrap();
    let client = kube::Client::try_from(cluster.admin.config()).unwrap();
    assert!(!client.list_api_groups().await.unwrap().groups.is_empty());
}
