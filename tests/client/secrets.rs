//! No secret shows in a failure's message, and no stand-in for one is stored.

use cozystack::{
    Release,
    client::{Error, Readiness},
    kinds::Postgres,
    sim::{Installer, NAMESPACE},
};
use serde_json::json;

use crate::fixture::{Platform, platforms_with};

fn platform() -> Platform {
    platforms_with(Release::V1_6, |sim| sim.installer(Installer::off())).remove(0)
}

fn with_password(password: &str) -> Postgres {
    let mut db = Postgres::new("db");
    db.spec.users.edit().edit("ann").password.set(password);
    db
}

/// The message of a failure, as the client hands it out.
async fn shown(platform: &Platform, message: &str) -> String {
    let ready = json!({"type": "Ready", "status": "False", "reason": "ValuesError", "message": message, "lastTransitionTime": "2026-01-01T00:00:00Z"});
    let status = json!({"conditions": [ready]});
    platform
        .sim
        .set_status("Postgres", NAMESPACE, "db", status)
        .unwrap();
    match platform.apps::<Postgres>().readiness("db").await.unwrap() {
        Readiness::Failed(condition) => condition.message,
        other => panic!("{other:?}"),
    }
}

#[tokio::test(start_paused = true)]
async fn a_secret_that_was_seen_is_masked_in_every_form() {
    let platform = platform();
    for password in ["first-one", "a<b>&\"c"] {
        platform
            .apps()
            .apply(&with_password(password))
            .await
            .unwrap();
    }
    for (message, masked) in [
        ("was first-one, then", "was (sensitive), then"),
        ("is Zmlyc3Qtb25l here", "is (sensitive) here"),
        // `ann:first-one@db` in base64.
        (
            "uri YW5uOmZpcnN0LW9uZUBkYg==",
            "uri YW5uOm(sensitive)UBkYg==",
        ),
        (r#"got a\u003cb\u003e\u0026\"c."#, "got (sensitive)."),
        (r#"got a\\u003cb\\u003e\\u0026\\\"c."#, "got (sensitive)."),
    ] {
        assert_eq!(shown(&platform, message).await, masked);
    }
}

#[tokio::test(start_paused = true)]
async fn a_value_quoted_at_a_secrets_place_is_masked_unseen() {
    let platform = platform();
    platform.apps().apply(&Postgres::new("db")).await.unwrap();
    for pattern in [
        r#"{"users":{"ann":{"password":"@","replication":true}}}"#,
        r#"patch "{\"s3SecretKey\":\"@\",\"size\":\"1Gi\"}" failed"#,
        "map[ann:map[password:@ replication:true]]",
        "map[password:@] is wrong",
        "- at '/users/ann/password': '@' does not match pattern",
        r#"spec.password: Invalid value: "@": too short"#,
        "users:\n  ann:\n    password: @\n    replication: true",
    ] {
        let message = pattern.replace('@', "never seen é");
        assert_eq!(
            shown(&platform, &message).await,
            pattern.replace('@', "(sensitive)")
        );
    }
    let rendered = shown(
        &platform,
        r#"{"kind":"Secret","stringData":{"ann":"x"},"type":"Opaque"}"#,
    );
    assert_eq!(
        rendered.await,
        r#"{"kind":"Secret","stringData":(sensitive),"type":"Opaque"}"#
    );
    for harmless in [
        "at '/users/ann/password': got number, want string",
        r#"could not get Secret: secrets "cozystack-values" not found"#,
    ] {
        assert_eq!(shown(&platform, harmless).await, harmless);
    }
}

#[tokio::test(start_paused = true)]
async fn neither_a_mask_nor_ciphertext_is_stored() {
    let platform = platform();
    let encrypted = "ENC[AES256_GCM,data:Zm9v,iv:YmFy,tag:YmF6,type:str]";
    for password in ["(sensitive)", "(sensitive, changed)", encrypted] {
        let outcome = platform.apps().apply(&with_password(password)).await;
        assert!(matches!(outcome, Err(Error::Invalid { .. })), "{outcome:?}");
    }
    assert!(platform.sim.writes().is_empty());
}
