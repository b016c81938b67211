//! The HelmRelease itself, which only a platform operator may read.

use cozystack_models::{__private::Verdict, Application, Condition, Observed};
use cozystack_schema::{Definition, same_value};
use http::Method;
use kube::core::{ObjectMeta, Selector};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    Error, KIND_LABEL, ObjectId,
    transport::{Request, Transport, Url},
};

const KIND: &str = "HelmRelease";
/// Without it, a delete removes the HelmRelease and uninstalls nothing.
const FINALIZER: &str = "finalizers.fluxcd.io";

#[derive(Clone, Deserialize)]
#[serde(from = "Manifest")]
pub(crate) struct HelmRelease {
    pub(crate) metadata: ObjectMeta,
    /// The application's spec as it is stored, with its nulls and pins.
    pub(crate) values: Value,
    pub(crate) is_suspended: bool,
    status: Status,
}

#[derive(Deserialize)]
struct Manifest {
    metadata: ObjectMeta,
    spec: Spec,
    #[serde(default)]
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    values: Option<Map<String, Value>>,
    suspend: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    /// A condition's own is that of the time when it was written, which can be a later spec's.
    observed_generation: Option<i64>,
    last_attempted_generation: Option<i64>,
    conditions: Vec<Condition>,
}

impl From<Manifest> for HelmRelease {
    fn from(manifest: Manifest) -> Self {
        let mut values = manifest.spec.values.unwrap_or_default();
        // The application API neither shows nor accepts these.
        values.retain(|key, _| !key.starts_with('_'));
        Self {
            metadata: manifest.metadata,
            values: values.into(),
            is_suspended: manifest.spec.suspend,
            status: manifest.status,
        }
    }
}

impl HelmRelease {
    pub(crate) async fn get(
        transport: &Transport,
        namespace: &str,
        name: &str,
    ) -> Result<Option<Self>, Error> {
        let object = ObjectId::new(KIND, namespace, name);
        transport.get(url(namespace)?.join(name)?, &object).await
    }

    /// Those of one kind's applications, or all.
    pub(crate) async fn list(
        transport: &Transport,
        namespace: &str,
        kind: Option<&str>,
    ) -> Result<Vec<Self>, Error> {
        let label = kind.map(|kind| (KIND_LABEL.to_owned(), kind.to_owned()));
        let url = url(namespace)?.selecting(&Selector::from_iter(label))?;
        transport.list(url, KIND).await
    }

    /// Whether the read shows these values. It comes from a cache, and can be older.
    pub(crate) fn stores<K: Application>(
        &self,
        definition: &Definition,
        live: &Observed<K>,
    ) -> bool {
        let is_served = |spec| same_value(&definition.serve(&self.values), spec);
        self.metadata.resource_version == live.metadata().resource_version
            || live.spec_json().is_ok_and(is_served)
    }

    /// Whether the read's `Ready` is about these values. `None` if Flux has left no generation.
    pub(super) fn verdict<K: Application>(&self, live: &Observed<K>) -> Option<Verdict> {
        let (generation, status) = (self.metadata.generation?, &self.status);
        let observed = status.observed_generation?;
        // Flux observes a suspended HelmRelease without trying it. Suspending is one generation.
        let is_current = match status.last_attempted_generation {
            Some(attempted) if self.is_suspended => attempted + 1 >= generation,
            _ => observed == generation,
        };
        let ready = status.conditions.iter().find(|it| it.type_ == "Ready");
        let state = |it: &Condition| {
            let success = it.is_true().then(|| it.message.clone());
            (it.status.clone(), it.last_transition_time.clone(), success)
        };
        let is_shown = ready.map(state) == live.status().condition("Ready").map(state);
        Some(match (is_current, is_shown) {
            (false, _) => Verdict::Stale,
            (true, false) => Verdict::Unknown,
            (true, true) => Verdict::Current,
        })
    }

    /// Puts Flux's finalizer back and ends a suspension, so that a delete uninstalls.
    pub(crate) async fn prepare_uninstall(&self, transport: &Transport) -> Result<(), Error> {
        let metadata = &self.metadata;
        let mut finalizers = metadata.finalizers.clone().unwrap_or_default();
        if !finalizers.iter().any(|it| it == FINALIZER) {
            finalizers.push(FINALIZER.to_owned());
        } else if !self.is_suspended {
            return Ok(());
        }
        let mut patch = json!({
            "metadata": {"resourceVersion": metadata.resource_version, "finalizers": finalizers},
        });
        if self.is_suspended {
            patch["spec"] = json!({"suspend": null});
        }
        let namespace = metadata.namespace.as_deref().unwrap_or_default();
        let name = metadata.name.as_deref().unwrap_or_default();
        let request = Request::new(Method::PATCH, url(namespace)?.join(name)?);
        let request = request.body("application/merge-patch+json", &patch);
        let sent = transport.send(&request.repeatable()).await;
        sent.map(drop)
            .map_err(|failure| failure.about(&ObjectId::new(KIND, namespace, name)))
    }
}

fn url(namespace: &str) -> Result<Url, Error> {
    Url::collection("helm.toolkit.fluxcd.io/v2", Some(namespace), "helmreleases")
}
