//! Outputs belong to the current spec, and hold only passwords that are in force.

use std::time::Duration;

use cozystack::{
    Release::V1_6,
    catalog,
    client::{Allow, Apps, BoxError, Cozystack, Error},
    kinds::{Info, Monitoring, Postgres, PostgresSpec},
    kube::ResourceExt,
    sim::{Hook, Installer, NAMESPACE, Role, Simulator},
};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::platform::{Platform, missing};

const MINUTE: Duration = Duration::from_secs(60);

fn realistic() -> Platform {
    Platform(
        Simulator::builder(catalog::builtin(V1_6))
            .installer(Installer::realistic())
            .build(),
    )
}

async fn install(databases: &Apps<Postgres>, name: &str, spec: Value) {
    let database = Postgres::new(name).with_spec(serde_json::from_value(spec).unwrap());
    databases.apply(&database).await.unwrap();
    databases.wait_ready(name, MINUTE).await.unwrap();
}

fn password(text: &'static str) -> impl FnOnce(&mut Postgres) -> Result<(), BoxError> {
    move |database| {
        database.spec.users.edit().edit("app").password.set(text);
        Ok(())
    }
}

/// What `wait_outputs` gives, which must be what the database accepts.
async fn working_password(platform: &Platform, databases: &Apps<Postgres>, name: &str) -> String {
    let outputs = databases.wait_outputs(name, 20 * MINUTE).await.unwrap();
    let password = outputs.users["app"].password.expose().clone();
    assert_eq!(
        platform
            .0
            .database_password(NAMESPACE, name, "app")
            .as_ref(),
        Some(&password)
    );
    password
}

async fn restore_into_copy(databases: &Apps<Postgres>, user: Value) {
    install(databases, "x", json!({"users": {"app": user}})).await;
    install(databases, "copy", json!({})).await;
    let backup = databases
        .back_up("x", "cozy-default", MINUTE)
        .await
        .unwrap();
    databases
        .restore("copy", &backup.name_any(), MINUTE)
        .await
        .unwrap();
    databases.wait_ready("copy", MINUTE).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_new_password_during_an_attempt_never_gives_the_old_one() {
    for is_operator in [false, true] {
        let platform = realistic();
        let client = if is_operator {
            platform.0.client()
        } else {
            platform.0.client_as(NAMESPACE, Role::Admin)
        };
        let databases = Cozystack::new(client)
            .namespace(NAMESPACE)
            .apps::<Postgres>();
        install(
            &databases,
            "x",
            json!({"users": {"app": {"password": "first"}}}),
        )
        .await;
        databases.modify("x", password("second")).await.unwrap();
        sleep(Duration::from_secs(1)).await;
        platform.0.keep_flux_busy();
        databases.modify("x", password("third")).await.unwrap();
        for _ in 0..10 {
            missing(databases.outputs("x").await);
            sleep(MINUTE / 2).await;
        }
        assert!(matches!(
            databases.wait_outputs("x", MINUTE).await,
            Err(Error::Timeout(_))
        ));
        platform.0.free_flux();
        assert_eq!(working_password(&platform, &databases, "x").await, "third");
    }
}

#[tokio::test(start_paused = true)]
async fn a_password_that_is_published_but_not_set_is_not_given() {
    for hook in [Hook::Hangs, Hook::Fails] {
        let platform = realistic();
        let databases = platform.tenant(Role::Admin).apps::<Postgres>();
        install(
            &databases,
            "x",
            json!({"users": {"app": {"password": "first"}}}),
        )
        .await;
        platform
            .0
            .set_hook("Postgres", NAMESPACE, "x", hook)
            .unwrap();
        databases.modify("x", password("second")).await.unwrap();
        sleep(Duration::from_secs(10)).await;
        missing(databases.outputs("x").await);
        platform
            .0
            .set_hook("Postgres", NAMESPACE, "x", Hook::Succeeds)
            .unwrap();
        assert_eq!(working_password(&platform, &databases, "x").await, "second");
    }
}

#[tokio::test(start_paused = true)]
async fn a_secret_that_lags_behind_the_spec_is_pending() {
    let platform = Platform::new(V1_6);
    let databases =
        platform.install::<PostgresSpec>(json!({"users": {"app": {"password": "new"}}}));
    platform.publish(
        "Postgres",
        "postgres-x-credentials",
        json!({"app": "old"}),
        Value::Null,
    );
    assert_eq!(
        missing(databases.outputs("x").await),
        "the new password of the user \"app\""
    );
}

#[tokio::test(start_paused = true)]
async fn a_restored_database_gives_made_up_passwords_only_once_they_are_set() {
    let platform = realistic();
    let databases = platform.tenant(Role::Admin).apps::<Postgres>();
    restore_into_copy(&databases, json!({})).await;
    assert!(missing(databases.outputs("copy").await).contains("bootstrap.enabled"));
    missing(
        platform
            .tenant(Role::Use)
            .apps_of_kind("Postgres")
            .outputs("copy")
            .await,
    );

    let finish = |copy: &mut Postgres| {
        copy.spec.bootstrap.edit().enabled.set(false);
        Ok(())
    };
    databases
        .allowing(Allow::DataLoss)
        .modify("copy", finish)
        .await
        .unwrap();
    working_password(&platform, &databases, "copy").await;
}

#[tokio::test(start_paused = true)]
async fn a_restored_database_gives_the_password_of_its_backup_and_no_other() {
    let platform = realistic();
    let databases = platform.tenant(Role::Admin).apps::<Postgres>();
    restore_into_copy(&databases, json!({"password": "first"})).await;
    assert_eq!(
        working_password(&platform, &databases, "copy").await,
        "first"
    );

    databases.modify("copy", password("second")).await.unwrap();
    databases.wait_ready("copy", MINUTE).await.unwrap();
    assert!(missing(databases.outputs("copy").await).contains("bootstrap.enabled"));
}

#[tokio::test(start_paused = true)]
async fn info_and_monitoring_follow_the_patch_release() {
    let cases = [
        ("v1.6.2", true, true),
        ("v1.6.6", false, true),
        ("v1.6.6", true, false),
    ];
    for (version, has_oidc, has_token) in cases {
        let platform = Platform(
            Simulator::builder(catalog::builtin(V1_6))
                .version(version)
                .oidc(has_oidc)
                .build(),
        );
        platform.seed("Info", "info", json!({}));
        platform.seed("Monitoring", "monitoring", json!({}));
        let tenant = platform.tenant(Role::Use);
        let info = tenant
            .apps::<Info>()
            .wait_outputs("info", MINUTE)
            .await
            .unwrap();
        assert_eq!(info.has_token(), has_token, "{version}, OIDC {has_oidc}");
        assert!(
            info.ca.starts_with("-----BEGIN CERTIFICATE-----")
                && (has_token || info.oidc_kubeconfig.is_some())
        );
        let monitoring = tenant
            .apps::<Monitoring>()
            .wait_outputs("monitoring", MINUTE)
            .await
            .unwrap();
        assert_eq!(monitoring.alerta_admin.is_some(), version == "v1.6.6");
    }
}
