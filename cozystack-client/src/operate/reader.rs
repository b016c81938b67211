//! Reads of the objects around applications, all within the role `view`.

use cozystack_models::platform::{Workload, WorkloadMonitor};
use kube::core::{Expression, ObjectMeta, Selector};
use serde::de::DeserializeOwned;

use super::pod::Pod;
use crate::{
    Error, KIND_LABEL, ObjectId,
    transport::{Transport, Url},
};

const NAME_LABEL: &str = "apps.cozystack.io/application.name";

/// An API version, a kind and its plural.
pub(crate) type Resource<'a> = [&'a str; 3];

/// One namespace.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) transport: &'a Transport,
    pub(crate) namespace: &'a str,
}

impl Reader<'_> {
    pub(crate) async fn get<T: DeserializeOwned>(
        self,
        [api_version, kind, plural]: Resource<'_>,
        name: &str,
    ) -> Result<Option<T>, Error> {
        let url = Url::collection(api_version, Some(self.namespace), plural)?;
        self.transport
            .get(url.join(name)?, &self.id(kind, name))
            .await
    }

    pub(crate) async fn list<T: DeserializeOwned>(
        self,
        [api_version, kind, plural]: Resource<'_>,
        labels: &[(&str, &str)],
    ) -> Result<Vec<T>, Error> {
        let term = |(key, value): &(&str, &str)| Expression::Equal((*key).into(), (*value).into());
        let selector: Selector = labels.iter().map(term).collect();
        let url = Url::collection(api_version, Some(self.namespace), plural)?;
        self.transport.list(url.selecting(&selector)?, kind).await
    }

    /// What the platform's webhook has labelled as one application's.
    pub(crate) async fn list_of<T: DeserializeOwned>(
        self,
        resource: Resource<'_>,
        app: &ObjectId,
    ) -> Result<Vec<T>, Error> {
        let labels = [(KIND_LABEL, &*app.kind), (NAME_LABEL, &*app.name)];
        self.list(resource, &labels).await
    }

    pub(super) async fn pods_of(self, app: &ObjectId) -> Result<Vec<Pod>, Error> {
        self.list_of(["v1", "Pod", "pods"], app).await
    }

    pub(super) async fn monitors(self) -> Result<Vec<WorkloadMonitor>, Error> {
        self.list(MONITORS, &[]).await
    }

    pub(super) async fn workloads(self) -> Result<Vec<Workload>, Error> {
        let resource = ["cozystack.io/v1alpha1", "Workload", "workloads"];
        self.list(resource, &[]).await
    }

    pub(crate) fn id(self, kind: &str, name: &str) -> ObjectId {
        ObjectId::new(kind, self.namespace, name)
    }
}

pub(super) const MONITORS: Resource<'_> = [
    "cozystack.io/v1alpha1",
    "WorkloadMonitor",
    "workloadmonitors",
];

/// Nothing, in place of what the caller may not read or the platform does not serve.
pub(super) fn or_nothing<T: Default>(read: Result<T, Error>) -> Result<T, Error> {
    match read {
        Err(error) if error.is_out_of_reach() => Ok(T::default()),
        read => read,
    }
}

pub(super) fn label<'a>(metadata: &'a ObjectMeta, key: &str) -> Option<&'a str> {
    metadata.labels.as_ref()?.get(key).map(String::as_str)
}

/// The application that the platform's webhook found among an object's owners.
pub(super) fn application_of(metadata: &ObjectMeta) -> Option<ObjectId> {
    let (kind, name) = (label(metadata, KIND_LABEL)?, label(metadata, NAME_LABEL)?);
    Some(ObjectId::new(kind, metadata.namespace.as_deref()?, name))
}

/// Labels an object of the application's own chart as the webhook does, in case that has not run.
pub(super) fn claim_for(metadata: &mut ObjectMeta, app: &ObjectId, release: &str) {
    if label(metadata, "helm.toolkit.fluxcd.io/name") == Some(release) {
        let labels = metadata.labels.get_or_insert_default();
        labels.insert(KIND_LABEL.to_owned(), app.kind.clone());
        labels.insert(NAME_LABEL.to_owned(), app.name.clone());
    }
}
