use std::sync::{Arc, Mutex};

use cozystack::{
    Application, DynamicApp, Release,
    client::{Cozystack, Error},
    kinds::{Kubernetes, KubernetesNodes, Redis, Valkey},
    kube::core::Selector,
    sim::{NAMESPACE, Personality, Role},
};
use serde_json::json;

use crate::{fixture::platforms, support::allow_all};

#[tokio::test(start_paused = true)]
async fn a_kind_that_is_not_served_is_never_not_found() {
    for platform in platforms(Release::V1_7) {
        let caches = platform.apps::<Valkey>();
        assert!(matches!(caches.get("a").await, Err(Error::NotFound { .. })));
        platform
            .sim
            .set_catalog(cozystack::catalog::builtin(Release::V1_6));
        assert!(matches!(
            caches.get_opt("a").await,
            Err(Error::KindNotServed { .. })
        ));
        assert!(matches!(
            caches.apply(&Valkey::new("a")).await,
            Err(Error::KindNotServed { .. })
        ));
        assert!(matches!(
            caches.delete("a").await,
            Err(Error::KindNotServed { .. })
        ));
        let unknown = platform.tenant().apps_of_kind("Oracle").list().await;
        assert!(matches!(unknown, Err(Error::KindNotServed { .. })));
    }
}

#[tokio::test(start_paused = true)]
async fn a_taken_name_is_one_error_on_both_servers_and_names_another_holder() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        let again = caches.create(&Redis::new("cache")).await;
        assert!(
            matches!(&again, Err(Error::AlreadyExists { holders, .. }) if holders.is_empty()),
            "{again:?}"
        );

        platform.seed("KubernetesNodes", "a-b", json!({"cluster": "a"}));
        let careless = platform
            .cozy
            .clone()
            .with_validator(allow_all)
            .namespace(NAMESPACE);
        let error = careless
            .apps()
            .apply(&Kubernetes::new("nodes-a-b"))
            .await
            .unwrap_err();
        assert!(
            error
                .to_string()
                .contains("probably by KubernetesNodes tenant-acme/a-b"),
            "{error}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_servers_refusals_are_typed() {
    for platform in platforms(Release::V1_7) {
        let admin = Cozystack::new(platform.sim.client_as(NAMESPACE, Role::Admin));
        let pool = KubernetesNodes::pool("prod", "a").unwrap();
        assert!(matches!(
            admin.namespace(NAMESPACE).apps().apply(&pool).await,
            Err(Error::Forbidden { .. })
        ));

        let careless = Cozystack::new(platform.sim.client()).with_validator(allow_all);
        for cache in [
            Redis::new("Cache"),
            Redis::new("cache").with_label("a", "b/c"),
        ] {
            let outcome = careless.namespace(NAMESPACE).apps().create(&cache).await;
            assert!(
                matches!(outcome, Err(Error::Rejected { .. })),
                "{outcome:?}"
            );
        }
        let error = careless
            .namespace("tenant-ghost")
            .apps()
            .create(&Redis::new("a"))
            .await
            .unwrap_err();
        assert_eq!(error.to_string(), "Namespace tenant-ghost does not exist");
    }
}

#[tokio::test(start_paused = true)]
async fn a_callers_text_stays_text_in_urls_and_selectors() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        for name in ["", ".", "..", "../postgreses/db", "a%2Fb"] {
            assert!(
                matches!(caches.delete(name).await, Err(Error::Argument(_))),
                "{name}"
            );
            let elsewhere = platform.cozy.namespace(name).apps::<Redis>();
            assert!(
                matches!(elsewhere.list().await, Err(Error::Argument(_))),
                "{name}"
            );
        }
        for name in ["cache?dryRun=All", "cache#x", "cache "] {
            assert!(!caches.delete(name).await.unwrap());
        }
        let listed = caches
            .list_matching(Selector::from_iter([("team", "a,b!=c")]))
            .await;
        assert!(matches!(listed, Err(Error::Argument(_))));
        assert_eq!(platform.sim.writes().len(), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn the_servers_warnings_reach_the_caller_and_no_trace_holds_a_secret() {
    #[derive(Clone, Default)]
    struct Log(Arc<Mutex<Vec<u8>>>);
    impl std::io::Write for Log {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.0.lock().unwrap().write(bytes)
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    // With a single subscriber, `tracing` lets another test's thread switch a call site off.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt().with_max_level(tracing::Level::TRACE);
    let _guard =
        tracing::subscriber::set_default(subscriber.with_writer(move || writer.clone()).finish());

    for platform in platforms(Release::V1_7) {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let seen = warnings.clone();
        let cozy = platform.cozy.clone().with_validator(allow_all);
        let cozy = cozy.on_warning(move |warning| seen.lock().unwrap().push(warning.to_string()));
        let database = DynamicApp::new("Postgres", "db")
            .with_spec(json!({"users": {"ann": {"password": "hunter-two"}}}));
        cozy.namespace(NAMESPACE)
            .apps_of_kind("Postgres")
            .apply(&database)
            .await
            .unwrap();
        let warned = warnings
            .lock()
            .unwrap()
            .iter()
            .any(|warning| warning.contains("password"));
        assert_eq!(warned, platform.sim.personality() == Personality::Later);
    }
    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    assert!(
        log.contains("POST /apis/apps.cozystack.io") && !log.contains("hunter"),
        "{log}"
    );
}
