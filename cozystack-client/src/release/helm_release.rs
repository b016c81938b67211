//! The HelmRelease itself, which only a platform operator may read.

use kube::core::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    Error, ObjectId,
    transport::{Transport, Url},
};

const KIND: &str = "HelmRelease";

#[derive(Clone, Deserialize)]
#[serde(from = "Manifest")]
pub(crate) struct HelmRelease {
    pub(crate) metadata: ObjectMeta,
    /// The application's spec as it is stored, with its nulls and pins.
    pub(crate) values: Value,
}

#[derive(Deserialize)]
struct Manifest {
    metadata: ObjectMeta,
    spec: Spec,
}

#[derive(Deserialize)]
struct Spec {
    #[serde(default)]
    values: Value,
}

impl From<Manifest> for HelmRelease {
    fn from(Manifest { metadata, spec }: Manifest) -> Self {
        let values = spec.values;
        Self { metadata, values }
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

    pub(crate) async fn list(transport: &Transport, namespace: &str) -> Result<Vec<Self>, Error> {
        transport.list(url(namespace)?, KIND).await
    }
}

fn url(namespace: &str) -> Result<Url, Error> {
    Url::collection("helm.toolkit.fluxcd.io/v2", Some(namespace), "helmreleases")
}
