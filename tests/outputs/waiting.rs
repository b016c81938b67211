//! Outputs that are not there yet.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use cozystack::{
    Release::{V1_6, V1_7},
    catalog,
    client::{Error, Waiting},
    kinds::*,
    sim::{Disruption, Installer, NAMESPACE, Role, Simulator},
};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::platform::{Platform, missing};

const MINUTE: Duration = Duration::from_secs(60);

#[tokio::test(start_paused = true)]
async fn a_wait_after_an_update_gives_the_new_password() {
    let builder = Simulator::builder(catalog::builtin(V1_6)).installer(Installer::realistic());
    let platform = Platform(builder.build());
    let brokers = platform.tenant(Role::Admin).apps::<RabbitMQ>();
    for password in ["first", "second"] {
        let spec = json!({"users": {"app": {"password": password}}});
        let broker = RabbitMQ::new("x").with_spec(serde_json::from_value(spec).unwrap());
        brokers.apply(&broker).await.unwrap();
        let outputs = brokers.wait_outputs("x", MINUTE).await.unwrap();
        assert_eq!(outputs.users["app"].password.expose(), password);
    }
}

#[tokio::test(start_paused = true)]
async fn a_wait_tells_each_missing_output_once_and_outlasts_the_server() {
    let platform = Platform::new(V1_6);
    let told = Arc::new(Mutex::new(Vec::new()));
    let record = told.clone();
    let databases = (platform
        .install::<PostgresSpec>(json!({"external": true, "users": {"app": {}}})))
    .on_progress(move |progress| record.lock().unwrap().push(progress.waiting.clone()));
    let restoring = json!({"postgres.cozystack.io/credentials-pending": "true"});
    let publish = |marks| {
        platform.publish(
            "Postgres",
            "postgres-x-credentials",
            json!({"app": "p"}),
            marks,
        )
    };
    publish(restoring);
    platform.balance("postgres-x-external-write", json!([]));
    assert!(databases.outputs("x").await.unwrap_err().is_transient());

    let operators = async {
        sleep(MINUTE).await;
        publish(Value::Null);
        sleep(MINUTE).await;
        platform.0.disrupt_all(
            |request| request.path.ends_with("tenantsecrets"),
            Disruption::Fail(503),
        );
        sleep(MINUTE).await;
        platform.balance("postgres-x-external-write", json!([{"ip": "192.0.2.1"}]));
        platform.0.clear_disruptions();
    };
    // Spawning shows that the wait can cross threads.
    let wait = tokio::spawn(async move { databases.wait_outputs("x", 10 * MINUTE).await });
    operators.await;
    assert_eq!(
        wait.await.unwrap().unwrap().external.unwrap().host(),
        "192.0.2.1"
    );
    assert_eq!(
        *told.lock().unwrap(),
        [
            Waiting::Outputs(
                "the end of the restore behind the Secret \"postgres-x-credentials\"".into()
            ),
            Waiting::Outputs("an address for the Service \"postgres-x-external-write\"".into()),
            Waiting::Server,
        ]
    );
}

#[tokio::test(start_paused = true)]
async fn a_timeout_says_why_mongodb_has_no_password_on_1_6_2() {
    let platform = Platform(Simulator::new(catalog::builtin(V1_6)));
    let (databases, start) = (platform.install::<MongoDBSpec>(json!({})), Instant::now());
    let Err(Error::Timeout(timeout)) = databases.wait_outputs("x", MINUTE).await else {
        panic!("the wait must run out");
    };
    assert_eq!(start.elapsed(), MINUTE);
    assert!(
        timeout
            .to_string()
            .contains("only after a change of the spec")
    );
    assert!(timeout.conditions()[0].is_true());
    let published = databases.published("x").await.unwrap();
    assert!(published.services.contains_key("mongodb-x-rs0"));

    platform.seed("MongoDB", "x", json!({"size": "20Gi"}));
    assert!(databases.outputs("x").await.is_ok());
}

#[tokio::test]
async fn nothing_is_made_up_before_the_install() {
    let builder = Simulator::builder(catalog::builtin(V1_7)).installer(Installer::off());
    let platform = Platform(builder.build());
    let caches = platform.install::<RedisSpec>(json!({}));
    assert_eq!(
        missing(caches.outputs("x").await),
        "the Secret \"redis-x-auth\""
    );
    assert!(matches!(
        caches.outputs("y").await,
        Err(Error::NotFound { .. })
    ));
    let vaults = platform.install::<OpenBAOSpec>(json!({}));
    assert_eq!(
        missing(vaults.outputs("x").await),
        "the Service \"openbao-x\""
    );
    let tenants = platform.install::<TenantSpec>(json!({}));
    assert!(missing(tenants.outputs("x").await).contains("tenant-acme-x"));
    let clusters = platform.install::<KubernetesSpec>(json!({}));
    assert!(missing(clusters.outputs("x").await).contains("etcd"));
}

#[tokio::test(start_paused = true)]
async fn a_failed_update_leaves_the_outputs_readable_and_stops_a_wait_that_asks() {
    let platform = Platform::new(V1_7);
    let caches = platform.install::<RedisSpec>(json!({}));
    let before = caches.outputs("x").await.unwrap();
    platform
        .0
        .set_ready("Redis", NAMESPACE, "x", false)
        .unwrap();
    assert_eq!(caches.outputs("x").await.unwrap(), before);
    let outcome = caches.stopping_on_failure().wait_outputs("x", MINUTE).await;
    assert!(matches!(outcome, Err(Error::ReleaseFailed { .. })));
}

#[tokio::test(start_paused = true)]
async fn a_role_that_may_not_read_secrets_is_told_at_once() {
    let platform = Platform::new(V1_7);
    platform.seed("Redis", "x", json!({}));
    let (caches, start) = (platform.tenant(Role::View).apps::<Redis>(), Instant::now());
    assert!(matches!(
        caches.wait_outputs("x", MINUTE).await,
        Err(Error::Forbidden { .. })
    ));
    assert_eq!(start.elapsed(), Duration::ZERO);
}
