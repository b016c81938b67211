use std::time::Duration;

use cozystack::{
    API_VERSION, Release, catalog,
    client::{Apps, BoxError, Cozystack, Error, Kind, Namespace, Refusal},
    kinds::Redis,
    sim::{Builder, FaultKind, Installer, NAMESPACE, Personality, Request, Role, Simulator},
};
use kube::api::{Api, DynamicObject};
use serde_json::{Value, json};

pub(crate) const MINUTE: Duration = Duration::from_secs(60);

/// A simulator, and a tenant's client for it.
pub(crate) struct Platform {
    pub(crate) sim: Simulator,
    pub(crate) cozy: Cozystack,
    pub(crate) is_operator: bool,
}

/// One platform for each personality.
pub(crate) fn platforms(release: Release) -> Vec<Platform> {
    platforms_with(release, |builder| builder)
}

pub(crate) fn platforms_with(
    release: Release,
    set_up: impl Fn(Builder) -> Builder,
) -> Vec<Platform> {
    let start = |personality: &Personality| {
        let builder = Simulator::builder(catalog::builtin(release));
        let sim = set_up(
            builder
                .personality(*personality)
                .installer(Installer::realistic()),
        )
        .build();
        let cozy = Cozystack::new(sim.client_as(NAMESPACE, Role::SuperAdmin));
        Platform {
            sim,
            cozy,
            is_operator: false,
        }
    };
    Personality::ALL.iter().map(start).collect()
}

/// Each personality twice: for a tenant, and for a platform operator.
pub(crate) fn roles() -> Vec<Platform> {
    let mut all = platforms(Release::V1_6);
    for mut platform in platforms(Release::V1_6) {
        platform.cozy = Cozystack::new(platform.sim.client());
        platform.is_operator = true;
        all.push(platform);
    }
    all
}

impl Platform {
    /// The API as another tool uses it.
    pub(crate) fn raw(&self, kind: &str) -> Api<DynamicObject> {
        let resource = catalog::api_resource(self.sim.catalog().require(kind).unwrap());
        Api::namespaced_with(self.sim.client(), NAMESPACE, &resource)
    }

    pub(crate) fn helm_releases(&self) -> Api<DynamicObject> {
        let kind = kube::core::GroupVersionKind::gvk("helm.toolkit.fluxcd.io", "v2", "HelmRelease");
        let resource = kube::core::ApiResource::from_gvk(&kind);
        Api::namespaced_with(self.sim.client(), NAMESPACE, &resource)
    }

    /// Edits the Redis `cache` as `kubectl edit` would, which stores every default.
    pub(crate) async fn rival_edits(&self, edit: impl FnOnce(&mut DynamicObject)) {
        let mut cache = self.raw("Redis").get("cache").await.unwrap();
        edit(&mut cache);
        let stored = self
            .raw("Redis")
            .replace("cache", &Default::default(), &cache)
            .await;
        stored.unwrap();
    }

    /// The spec that Helm last applied to the Redis `cache`.
    pub(crate) fn running(&self) -> Value {
        self.sim
            .running("Redis", NAMESPACE, "cache")
            .expect("it is installed")
    }

    pub(crate) fn tenant(&self) -> Namespace {
        self.cozy.namespace(NAMESPACE)
    }

    pub(crate) fn apps<K: Kind>(&self) -> Apps<K> {
        self.tenant().apps()
    }

    pub(crate) fn apps_of(&self, app: &cozystack::DynamicApp) -> Apps<cozystack::DynamicApp> {
        self.tenant().apps_of_kind(&app.kind)
    }

    /// A client that shares no memory with the first.
    pub(crate) fn other_process(&self) -> Namespace {
        let client = match self.is_operator {
            true => self.sim.client(),
            false => self.sim.client_as(NAMESPACE, Role::SuperAdmin),
        };
        Cozystack::new(client).namespace(NAMESPACE)
    }

    pub(crate) fn stored(&self, kind: &str, name: &str) -> Value {
        self.sim.stored(kind, NAMESPACE, name).expect("it exists")
    }

    pub(crate) fn runs(&self, kind: &str, name: &str) -> Value {
        self.sim
            .effective(kind, NAMESPACE, name)
            .expect("it exists")
    }

    /// Stores an application as another tool would.
    pub(crate) fn seed(&self, kind: &str, name: &str, spec: Value) {
        self.sim.seed(object(kind, name, spec)).unwrap();
    }

    pub(crate) async fn ready_cache(&self) -> Apps<Redis> {
        let caches = self.apps::<Redis>();
        caches.apply(&Redis::new("cache")).await.unwrap();
        caches.wait_ready("cache", MINUTE).await.unwrap();
        self.sim.clear_requests();
        caches
    }
}

/// Every test also shows that the client did nothing that harms a real platform.
impl Drop for Platform {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            // A tenant's delete may orphan a workload for a moment, and must then mend that.
            let mut faults = self.sim.faults();
            faults.retain(|it| self.is_operator || it.kind != FaultKind::OrphanedWorkload);
            assert_eq!((faults, self.sim.orphans()), (vec![], vec![]));
            assert!(!self.sim.requests().iter().any(Request::is_dry_run));
        }
    }
}

pub(crate) fn object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub(crate) fn replicas(count: i64) -> impl FnOnce(&mut Redis) -> Result<(), BoxError> {
    move |cache| {
        cache.spec.replicas.set(count);
        Ok(())
    }
}

pub(crate) fn label<K: cozystack::Application>(
    key: &str,
    value: &str,
) -> impl FnOnce(&mut K) -> Result<(), BoxError> + use<K> {
    let (key, value) = (key.to_owned(), value.to_owned());
    move |app| {
        *app = app.clone().with_label(key, value);
        Ok(())
    }
}

pub(crate) fn refusal<T: std::fmt::Debug>(outcome: Result<T, Error>) -> Refusal {
    match outcome {
        Err(Error::Refused { refusal, .. }) => *refusal,
        other => panic!("expected a refusal, got {other:?}"),
    }
}

pub(crate) fn method(name: &'static str) -> impl FnMut(&Request) -> bool + Send + 'static {
    move |request| request.method == name
}
