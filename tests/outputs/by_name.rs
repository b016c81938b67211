//! Outputs of a kind that is known only by its name.

use cozystack::{
    Definition,
    Release::{self, V1_7},
    catalog,
    client::outputs::KindOutputs,
    sim::{Role, Simulator},
};
use serde_json::{Value, json};

use crate::platform::Platform;

/// Installs a kind, with a user where it has users, and returns the application's name.
pub(crate) fn install_by_name(platform: &Platform, definition: &Definition) -> String {
    let name = match (definition.kind(), definition.prefix()) {
        ("KubernetesNodes", _) => "x-a".to_owned(),
        (kind, "") => kind.to_lowercase(),
        _ => "x".to_owned(),
    };
    let spec = match definition.kind() {
        "MariaDB" => json!({"users": {"app": {"maxUserConnections": 5}}}),
        "MongoDB" | "OpenSearch" => json!({}),
        _ if definition.schema().property("users").is_some() => json!({"users": {"app": {}}}),
        _ => json!({}),
    };
    platform.seed(definition.kind(), &name, spec);
    platform
        .0
        .set_ready(definition.kind(), "tenant-acme", &name, true)
        .unwrap();
    name
}

#[tokio::test]
async fn every_kind_has_outputs_by_name_and_prints_no_secret() {
    const WITHOUT: [&str; 4] = ["ComputePlane", "ExternalDNS", "KubernetesNodes", "VMDisk"];
    const OPEN: [&str; 9] = [
        "bucketName",
        "ca.crt",
        "endpoint",
        "host",
        "namespace",
        "port",
        "url",
        "user",
        "username",
    ];
    for &release in Release::ALL {
        let platform = Platform::new(release);
        let tenant = platform.tenant(Role::Use);
        for definition in catalog::builtin(release).definitions() {
            let (kind, name) = (definition.kind(), install_by_name(&platform, definition));
            let outputs = tenant.apps_of_kind(kind).outputs(&name).await;
            let outputs = outputs.unwrap_or_else(|error| panic!("{kind} on {release}: {error}"));
            assert_eq!(outputs.typed.is_none(), WITHOUT.contains(&kind), "{kind}");
            assert_eq!(
                matches!(outputs.typed, Some(KindOutputs::Redis(_))),
                kind == "Redis"
            );
            let printed = format!("{outputs:?} {outputs} {}", json!(outputs));
            let revealed = outputs.with_secrets();
            for (name, secret) in &outputs.published.secrets {
                for key in secret.keys().filter(|key| !OPEN.contains(key)) {
                    let text = secret.text(key).unwrap();
                    assert!(!printed.contains(text.expose()), "{kind} prints {key}");
                    assert_eq!(
                        revealed.expose()["published"]["secrets"][name][key],
                        **text.expose()
                    );
                }
            }
        }
        assert!(platform.0.writes().is_empty());
    }
}

#[tokio::test]
async fn a_third_party_kind_has_what_is_labelled_as_its_own() {
    let game = Definition::new("Game", "games", "game-", json!({"type": "object"})).unwrap();
    let platform = Platform(Simulator::new(catalog::builtin(V1_7).with([game])));
    platform.seed("Game", "x", json!({}));
    platform.seed("Redis", "x", json!({}));
    platform.publish(
        "Game",
        "game-x-console",
        json!({"password": "sesame"}),
        Value::Null,
    );
    let outputs = platform
        .tenant(Role::Use)
        .apps_of_kind("Game")
        .outputs("x")
        .await
        .unwrap();
    assert!(outputs.typed.is_none() && outputs.published.services.is_empty());
    assert_eq!(
        Vec::from_iter(outputs.published.secrets.keys()),
        ["game-x-console"]
    );
    assert_eq!(
        outputs.published.secrets["game-x-console"]
            .text("password")
            .unwrap()
            .expose(),
        "sesame"
    );
}

#[tokio::test]
async fn outputs_serialize_with_secrets_only_on_request() {
    let platform = Platform::new(V1_7);
    platform.seed(
        "Postgres",
        "x",
        json!({"external": true, "users": {"app": {}}}),
    );
    platform.publish(
        "Postgres",
        "postgres-x-credentials",
        json!({"app": "sesame"}),
        Value::Null,
    );
    let databases = platform.tenant(Role::Use).apps_of_kind("Postgres");
    let outputs = databases.outputs("x").await.unwrap();
    let shown = json!(outputs);
    let host = "postgres-x-r.tenant-acme.svc";
    let url = format!("postgresql://{host}:5432/?sslmode=require");
    assert_eq!(
        shown["typed"]["anyInstance"],
        json!({"host": host, "port": 5432, "tls": true, "url": url})
    );
    assert_eq!(
        shown["typed"]["users"],
        json!({"app": {"username": "app", "password": "(sensitive)"}})
    );
    let balancer = &shown["published"]["services"]["postgres-x-external-write"];
    assert_eq!(
        balancer["externalAddresses"],
        json!([shown["typed"]["external"]["host"]])
    );
    assert_eq!(
        json!(outputs.with_secrets())["typed"]["users"]["app"]["password"],
        "sesame"
    );
    assert_eq!(format!("{:?}", outputs.with_secrets()), "(sensitive)");
}
