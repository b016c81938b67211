//! The client's main paths, against a real Cozystack and against the simulator.
//!
//! For a real one, name a kubeconfig and a tenant's namespace, and run
//! `cargo test --test live -- --ignored`. Each test makes its own objects, under a random name, and
//! deletes them even if it fails. No other kubeconfig is ever read. What runs is judged by the
//! Services and WorkloadMonitors of an application, which a tenant can read.

use std::{env, panic::AssertUnwindSafe, time::Duration};

use cozystack::{
    Application, Release, catalog,
    client::{Action, Apps, BoxError, Cozystack, Error, Event, Kind, Namespace},
    k8s_openapi::api::core::v1::Service,
    kinds::{RabbitMQ, Redis},
    kube::{
        Api, Client, Config,
        api::{DynamicObject, ListParams},
        config::Kubeconfig,
        core::{ApiResource, GroupVersionKind, Selector},
    },
    sim::{FaultKind, Installer, NAMESPACE, Personality, Role, Simulator},
};
use futures::{FutureExt, future::join_all};
use tokio::time::{sleep, timeout};

const PATIENCE: Duration = Duration::from_secs(600);

struct Cluster {
    client: Client,
    tenant: Namespace,
}

/// Makes two tests of each body.
macro_rules! live_tests {
    ($($body:ident),* $(,)?) => {$(
        mod $body {
            #[tokio::test]
            #[ignore = "needs COZYSTACK_TEST_KUBECONFIG and COZYSTACK_TEST_NAMESPACE"]
            async fn on_a_real_cozystack() {
                super::run(super::real_cluster().await, super::$body).await;
            }

            #[tokio::test(start_paused = true)]
            async fn on_the_simulator() {
                super::run_simulated(super::$body).await;
            }
        }
    )*};
}

live_tests!(
    round_trip,
    modify_and_pins,
    refusals,
    labels_and_watch,
    overlapping_updates,
    our_spec_put_back,
    delete_after_label_changes,
    delete_after_overlapping_updates,
    racing_labels,
    racing_for_one_field,
);

async fn round_trip(Cluster { tenant, .. }: &Cluster, name: &str) {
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

async fn modify_and_pins(Cluster { tenant, .. }: &Cluster, name: &str) {
    let queues = tenant.apps();
    queues.create(&RabbitMQ::new(name)).await.unwrap();
    let before = queues.wait_ready(name, PATIENCE).await.unwrap();
    let default_size = before.spec().unwrap().size;

    let grow = |queue: &mut RabbitMQ| {
        queue.spec.replicas.set(5);
        Ok(())
    };
    let pin = |queue: &mut RabbitMQ| {
        queue.spec.size = default_size;
        Ok(())
    };
    queues.modify(name, grow).await.unwrap();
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
        spec.replicas.get() == Some(&5) && spec.size.is_set() && spec.resources_preset.is_unset()
    );
}

async fn refusals(Cluster { tenant, .. }: &Cluster, name: &str) {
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

async fn labels_and_watch(Cluster { tenant, .. }: &Cluster, name: &str) {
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

async fn overlapping_updates(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    for (pause, count) in [(0, 4), (900, 5), (1500, 6)] {
        caches.modify(name, replicas(3)).await.unwrap();
        sleep(Duration::from_millis(pause)).await;
        caches.modify(name, replicas(count)).await.unwrap();
        cluster
            .other_process()
            .wait_ready(name, PATIENCE)
            .await
            .unwrap();
        assert_eq!(cluster.running_replicas(name).await, count);
    }
}

async fn our_spec_put_back(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    for pause in [200, 500, 850, 1200] {
        cluster
            .rival_edits(name, |it| it.data["spec"]["replicas"] = 5.into())
            .await;
        sleep(Duration::from_millis(pause)).await;
        caches.apply(&Redis::new(name)).await.unwrap();
        caches.wait_ready(name, PATIENCE).await.unwrap();
        assert_eq!(cluster.running_replicas(name).await, 2);
        cluster
            .other_process()
            .wait_ready(name, PATIENCE)
            .await
            .unwrap();
    }
}

async fn delete_after_label_changes(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    for round in ["1", "2"] {
        let relabel = |it: &mut DynamicObject| {
            let labels = it.metadata.labels.get_or_insert_default();
            labels.insert("round".into(), round.into());
        };
        cluster.rival_edits(name, relabel).await;
        sleep(Duration::from_secs(10)).await;
    }
    cluster.assert_delete_leaves_nothing(&caches, name).await;
}

async fn delete_after_overlapping_updates(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    caches.modify(name, replicas(3)).await.unwrap();
    sleep(Duration::from_millis(1200)).await;
    caches.modify(name, replicas(4)).await.unwrap();
    cluster.assert_delete_leaves_nothing(&caches, name).await;
}

async fn racing_labels(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    for writers in [2, 3, 8] {
        let write = async |writer| {
            let (caches, mut keys) = (cluster.other_process(), Vec::new());
            for round in 0..3 {
                let key = format!("race-{writers}-{writer}-{round}");
                let label = |cache: &mut Redis| {
                    *cache = cache.clone().with_label(&key, "x");
                    Ok(())
                };
                caches.modify(name, label).await.unwrap();
                keys.push(key);
            }
            keys
        };
        let keys = join_all((0..writers).map(write)).await.concat();
        sleep(Duration::from_secs(1)).await;
        let live = caches.get(name).await.unwrap();
        let lost = Vec::from_iter(keys.iter().filter(|key| live.label(key).is_none()));
        assert!(lost.is_empty(), "{lost:?}");
    }
}

async fn racing_for_one_field(cluster: &Cluster, name: &str) {
    let caches = cluster.ready_cache(name).await;
    let add_one = |cache: &mut Redis| {
        let labels = cache.metadata.labels.get_or_insert_default();
        let count = labels
            .get("count")
            .map_or(Ok(0), |it| it.parse::<usize>())?;
        labels.insert("count".into(), (count + 1).to_string());
        Ok(())
    };
    let write = async |_| {
        let (caches, mut acknowledged) = (cluster.other_process(), 0);
        for _ in 0..8 {
            match caches.modify(name, add_one).await {
                Ok(_) => acknowledged += 1,
                Err(Error::Conflict { .. }) => {}
                Err(error) => panic!("{error}"),
            }
        }
        acknowledged
    };
    let acknowledged: usize = join_all((0..3).map(write)).await.iter().sum();
    sleep(Duration::from_secs(1)).await;
    let live = caches.get(name).await.unwrap();
    assert_eq!(live.label("count"), Some(&*acknowledged.to_string()));
}

fn replicas(count: i64) -> impl FnOnce(&mut Redis) -> Result<(), BoxError> {
    move |cache| {
        cache.spec.replicas.set(count);
        Ok(())
    }
}

impl Cluster {
    fn new(client: Client, namespace: &str) -> Self {
        let tenant = Cozystack::new(client.clone()).namespace(namespace);
        Self { client, tenant }
    }

    /// A client that shares no memory with the first.
    fn other_process(&self) -> Apps<Redis> {
        Self::new(self.client.clone(), self.tenant.name())
            .tenant
            .apps()
    }

    async fn ready_cache(&self, name: &str) -> Apps<Redis> {
        let caches = self.tenant.apps();
        caches.create(&Redis::new(name)).await.unwrap();
        caches.wait_ready(name, PATIENCE).await.unwrap();
        caches
    }

    /// As `kubectl edit` does it.
    async fn rival_edits(&self, name: &str, edit: impl FnOnce(&mut DynamicObject)) {
        let catalog = catalog::builtin(Release::V1_6);
        let redis = catalog::api_resource(catalog.require("Redis").unwrap());
        let api = Api::namespaced_with(self.client.clone(), self.tenant.name(), &redis);
        // Its reads lag.
        sleep(Duration::from_secs(1)).await;
        let mut cache = api.get(name).await.unwrap();
        edit(&mut cache);
        // Flux's writes of the status can make an update fail.
        while let Err(error) = api.replace(name, &Default::default(), &cache).await {
            assert!(error.to_string().contains("has been modified"), "{error}");
            sleep(Duration::from_millis(100)).await;
        }
    }

    async fn services(&self, name: &str) -> Vec<Service> {
        let api = Api::<Service>::namespaced(self.client.clone(), self.tenant.name());
        let mut services = api.list(&ListParams::default()).await.unwrap().items;
        services.retain(|it| {
            it.metadata
                .name
                .as_ref()
                .is_some_and(|it| it.contains(name))
        });
        services
    }

    /// The chart writes the number into its WorkloadMonitor.
    async fn running_replicas(&self, name: &str) -> i64 {
        let kind = GroupVersionKind::gvk("cozystack.io", "v1alpha1", "WorkloadMonitor");
        let (client, resource) = (self.client.clone(), ApiResource::from_gvk(&kind));
        let api = Api::<DynamicObject>::namespaced_with(client, self.tenant.name(), &resource);
        let monitor = api.get(&format!("redis-{name}-redis")).await.unwrap();
        monitor.data["spec"]["replicas"].as_i64().unwrap()
    }

    async fn assert_delete_leaves_nothing(&self, caches: &Apps<Redis>, name: &str) {
        assert!(!self.services(name).await.is_empty());
        assert!(caches.delete(name).await.unwrap());
        caches.wait_deleted(name, PATIENCE).await.unwrap();
        // The garbage collector removes what the chart's operator made.
        let until_gone = async {
            while !self.services(name).await.is_empty() {
                sleep(Duration::from_secs(1)).await;
            }
        };
        timeout(Duration::from_secs(60), until_gone).await.unwrap();
    }
}

async fn real_cluster() -> Cluster {
    let setting = |name| env::var(name).unwrap_or_else(|_| panic!("set {name}"));
    let kubeconfig = Kubeconfig::read_from(setting("COZYSTACK_TEST_KUBECONFIG")).unwrap();
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default())
        .await
        .unwrap();
    config.default_retry = false;
    Cluster::new(
        config.try_into().unwrap(),
        &setting("COZYSTACK_TEST_NAMESPACE"),
    )
}

async fn run_simulated(body: impl AsyncFn(&Cluster, &str)) {
    for (release, personality) in [
        (Release::V1_6, Personality::V1_6_2),
        (Release::V1_7, Personality::Later),
    ] {
        let builder = Simulator::builder(catalog::builtin(release)).personality(personality);
        let sim = builder.installer(Installer::realistic()).build();
        sim.lag_reads(Duration::from_millis(70));
        let client = sim.client_as(NAMESPACE, Role::Admin);
        run(Cluster::new(client, NAMESPACE), &body).await;
        let mut faults = sim.faults();
        faults.retain(|fault| fault.kind != FaultKind::OrphanedWorkload);
        assert_eq!(
            (sim.applications(), sim.orphans(), faults),
            (vec![], vec![], vec![])
        );
    }
}

async fn run(cluster: Cluster, body: impl AsyncFn(&Cluster, &str)) {
    let name = format!("sdk-test-{:010x}", fastrand::u64(..1 << 40));
    let outcome = AssertUnwindSafe(body(&cluster, &name)).catch_unwind().await;
    clean_up(cluster.tenant.apps::<Redis>(), &name).await;
    clean_up(cluster.tenant.apps::<RabbitMQ>(), &name).await;
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

async fn clean_up<K: Kind>(apps: Apps<K>, name: &str) {
    apps.delete(name).await.unwrap();
    apps.wait_deleted(name, PATIENCE).await.unwrap();
}
