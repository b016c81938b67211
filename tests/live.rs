//! The client's main paths, against a real Cozystack and against the simulator.
//!
//! For a real one, name a kubeconfig and a tenant's namespace, and run
//! `cargo test --test live -- --ignored`. Each test makes its own objects, under a random name, and
//! deletes them even if it fails. No other kubeconfig is ever read. Before Cozystack v1.6.5,
//! one clean-up waits six minutes until its delete is safe.

use std::{env, panic::AssertUnwindSafe, time::Duration};

use cozystack::{
    Application, Release, catalog,
    client::{Action, Apps, Cozystack, Error, Event, Kind, Namespace, Refusal},
    kinds::{RabbitMQ, Redis},
    kube::{Config, config::Kubeconfig, core::Selector},
    sim::{Installer, NAMESPACE, Personality, Role, Simulator},
};
use futures::FutureExt;
use tokio::time::{sleep, timeout};

const PATIENCE: Duration = Duration::from_secs(600);

/// Makes two tests of each body.
macro_rules! live_tests {
    ($($body:ident),* $(,)?) => {$(
        mod $body {
            #[tokio::test]
            #[ignore = "needs COZYSTACK_TEST_KUBECONFIG and COZYSTACK_TEST_NAMESPACE"]
            async fn on_a_real_cozystack() {
                super::run(super::real_tenant().await, super::$body).await;
            }

            #[tokio::test(start_paused = true)]
            async fn on_the_simulator() {
                super::run_simulated(super::$body).await;
            }
        }
    )*};
}

live_tests!(round_trip, modify_and_pins, refusals, labels_and_watch);

async fn round_trip(tenant: &Namespace, name: &str) {
    let (caches, mut cache) = (tenant.apps(), Redis::new(name));
    cache.spec.replicas.set(1);
    assert_eq!(caches.preview(&cache).await.unwrap().action, Action::Create);
    assert!(caches.get_opt(name).await.unwrap().is_none());

    caches.create(&cache).await.unwrap();
    let live = caches.wait_ready(name, PATIENCE).await.unwrap();
    assert!(live.spec().unwrap().size.is_set());
    assert_eq!(caches.flatten(&cache).await.unwrap(), Some(cache.clone()));
    assert_eq!(
        caches.apply(&cache).await.unwrap().action(),
        Action::Unchanged
    );

    assert!(caches.delete(name).await.unwrap());
    caches.wait_deleted(name, PATIENCE).await.unwrap();
}

async fn modify_and_pins(tenant: &Namespace, name: &str) {
    let queues = tenant.apps();
    queues.create(&RabbitMQ::new(name)).await.unwrap();
    let before = queues.wait_ready(name, PATIENCE).await.unwrap();
    let default_size = before.spec().unwrap().size;

    let shrink = |queue: &mut RabbitMQ| {
        queue.spec.replicas.set(1);
        Ok(())
    };
    let pin = |queue: &mut RabbitMQ| {
        queue.spec.size = default_size;
        Ok(())
    };
    queues.modify(name, shrink).await.unwrap();
    assert_eq!(
        queues.modify(name, pin).await.unwrap().preview.pinned.len(),
        1
    );
    let after = queues.wait_ready(name, PATIENCE).await.unwrap();
    assert_ne!(
        after.status().condition("Ready"),
        before.status().condition("Ready")
    );

    let spec = queues.import(name).await.unwrap().spec;
    assert!(
        spec.replicas.get() == Some(&1) && spec.size.is_set() && spec.resources_preset.is_unset()
    );
}

async fn refusals(tenant: &Namespace, name: &str) {
    let (caches, mut cache) = (tenant.apps(), Redis::new(name));
    assert!(matches!(
        caches.get(name).await,
        Err(Error::NotFound { .. })
    ));
    assert!(matches!(
        tenant.apps_of_kind("NoSuchKind").get(name).await,
        Err(Error::KindNotServed { .. })
    ));
    caches.create(&cache).await.unwrap();
    assert!(matches!(
        caches.create(&cache).await,
        Err(Error::AlreadyExists { .. })
    ));
    cache.spec.version.set("v0");
    assert!(matches!(
        caches.apply(&cache).await,
        Err(Error::Invalid { .. })
    ));
    caches.wait_ready(name, PATIENCE).await.unwrap();
}

async fn labels_and_watch(tenant: &Namespace, name: &str) {
    let caches = tenant.apps();
    let ours = Selector::from_iter([("live-test".to_owned(), name.to_owned())]);
    let mut watch = caches.watch_matching(ours.clone());
    let mut next = async || timeout(PATIENCE, watch.next()).await.unwrap().unwrap();
    assert!(matches!(next().await, Event::Synced));

    caches
        .create(&Redis::new(name).with_label("live-test", name))
        .await
        .unwrap();
    assert_eq!(caches.list_matching(ours).await.unwrap().len(), 1);
    assert!(matches!(next().await, Event::Applied(live) if live.name() == name));
    caches.wait_ready(name, PATIENCE).await.unwrap();
    caches.delete(name).await.unwrap();
    while !matches!(next().await, Event::Deleted(_)) {}
}

async fn real_tenant() -> Namespace {
    let setting = |name| env::var(name).unwrap_or_else(|_| panic!("set {name}"));
    let kubeconfig = Kubeconfig::read_from(setting("COZYSTACK_TEST_KUBECONFIG")).unwrap();
    let config = Config::from_custom_kubeconfig(kubeconfig, &Default::default())
        .await
        .unwrap();
    Cozystack::from_config(config)
        .unwrap()
        .namespace(setting("COZYSTACK_TEST_NAMESPACE"))
}

async fn run_simulated(body: impl AsyncFn(&Namespace, &str)) {
    for (release, personality) in [
        (Release::V1_6, Personality::V1_6_2),
        (Release::V1_7, Personality::Later),
    ] {
        let builder = Simulator::builder(catalog::builtin(release)).personality(personality);
        let sim = builder.installer(Installer::realistic()).build();
        sim.lag_reads(Duration::from_millis(70));
        run(
            Cozystack::new(sim.client_as(NAMESPACE, Role::Admin)).namespace(NAMESPACE),
            &body,
        )
        .await;
        assert_eq!((sim.applications(), sim.faults()), (vec![], vec![]));
    }
}

async fn run(tenant: Namespace, body: impl AsyncFn(&Namespace, &str)) {
    let name = format!("sdk-test-{:010x}", fastrand::u64(..1 << 40));
    let outcome = AssertUnwindSafe(body(&tenant, &name)).catch_unwind().await;
    clean_up(tenant.apps::<Redis>(), &name).await;
    clean_up(tenant.apps::<RabbitMQ>(), &name).await;
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

async fn clean_up<K: Kind>(apps: Apps<K>, name: &str) {
    while let Err(error) = apps.delete(name).await {
        match &error {
            Error::Refused { refusal, .. }
                if let Refusal::UnsafeDelete { left, .. } = **refusal =>
            {
                sleep(left).await
            }
            _ => panic!("cannot clean up: {error}"),
        }
    }
    apps.wait_deleted(name, PATIENCE).await.unwrap();
}
