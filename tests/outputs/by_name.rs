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
            let printed = format!("{outputs:?}");
            for secret in outputs.published.secrets.values() {
                for key in secret.keys().filter(|key| !OPEN.contains(key)) {
                    let text = secret.text(key).unwrap();
                    assert!(!printed.contains(text.expose()), "{kind} prints {key}");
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
