//! Secrets in ordinary objects, by name and by shape, on a real kube-apiserver. Every sync in these
//! tests has its output searched for the password.

use cozystack::client::sync::Reason;
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, watched::*};

fn container(password: &str) -> Value {
    let names = ["DB_PASS", "MYSQL_PWD", "SECRET_KEY_BASE", "PASSWORD_ADMIN"];
    let mut env = Vec::from(names.map(|name| json!({"name": name, "value": password})));
    env.push(json!({"name": "DATABASE_URL", "value": format!("postgresql://app:{password}@db:5432/orders")}));
    let header = json!({"name": "Authorization", "value": format!("Bearer {password}")});
    json!({
        "name": "web", "image": "web:1", "env": env,
        "args": [format!("--password={password}"), "--token", password, "--port=80"],
        "command": ["sh", "-c", format!("curl -H 'Authorization: Bearer {password}' example.org")],
        "livenessProbe": {"httpGet": {"port": 80, "httpHeaders": [header]}},
    })
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn each_secret_is_masked_and_still_shows_as_changed() {
    let cluster = Cluster::new("masks").await;
    let syncer = cluster.syncer("shop").wait(false);
    let set = |password: &str| {
        let file = format!("[db]\nhost = db\npassword = {password}\nport = 5432\n");
        [
            config_map("file", &file),
            deployment("web", container(password)),
        ]
    };
    let created = sync(&syncer, &set(PASSWORD)).await.unwrap().to_string();
    for shown in [
        "postgresql://app:(sensitive)@db:5432/orders",
        "--port=80",
        "host = db",
        "port = 5432",
    ] {
        assert!(created.contains(shown), "{created}");
    }
    let changed = sync(&syncer, &set(&format!("{PASSWORD}2")))
        .await
        .unwrap()
        .to_string();
    assert_eq!(
        changed.matches("(sensitive, changed)").count(),
        10,
        "{changed}"
    );

    let mut shifted = set(&format!("{PASSWORD}2"));
    let env = shifted[1]
        .pointer_mut("/spec/template/spec/containers/0/env")
        .unwrap();
    env.as_array_mut()
        .unwrap()
        .insert(0, json!({"name": "MODE", "value": "fast"}));
    assert!(
        !sync(&syncer, &shifted)
            .await
            .unwrap()
            .to_string()
            .contains("changed)")
    );
    assert_eq!(changes(&syncer, &[config_map("a", "")]).await.len(), 3);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn the_error_for_an_immutable_job_quotes_no_secret() {
    let cluster = Cluster::new("job").await;
    let syncer = cluster.syncer("shop").wait(false);
    let job = |password: &str| {
        let pod = json!({"restartPolicy": "Never", "containers": [container(password)]});
        [object(
            "batch/v1",
            "Job",
            "a",
            json!({"spec": {"template": {"spec": pod}}}),
        )]
    };
    sync(&syncer, &job("zq<1>&\"zq")).await.unwrap();
    let Reason::Rejected(message) = blocker(&syncer, &job("zq<2>&é\\zq")).await.reason else {
        panic!("the server has not rejected it");
    };
    assert!(
        message.contains("immutable") && !message.contains("zq"),
        "{message}"
    );
}
