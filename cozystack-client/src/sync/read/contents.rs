//! What is stored in a Tenant or a Namespace, or is of a CRD's kind.

use std::sync::Arc;

use cozystack_models::GROUP;
use serde_json::Value;

use crate::{
    Allow, Error,
    sync::{
        cluster::{Cluster, Discovery},
        key::Key,
        live::{Live, is_terminating},
        options::Options,
        resource::{Resource, defined_kind},
    },
};

/// An object that a list found.
pub(crate) struct Stored {
    pub(crate) key: Key,
    pub(crate) metadata: Value,
}

impl Stored {
    pub(crate) fn uid(&self) -> Option<&str> {
        self.metadata["uid"].as_str()
    }
}

/// Objects that are terminating already are left out.
pub(crate) async fn contents_of(
    cluster: &Cluster,
    discovery: &Discovery,
    container: &Key,
    live: &Live,
    options: &Options,
) -> Result<Vec<Stored>, Error> {
    let mut resources = discovery.stored();
    let Some(namespace) = container.makes_namespace() else {
        let kind = live.as_object().map(defined_kind).unwrap_or_default();
        let resource = discovery.versions(kind).next().cloned();
        return list(cluster, Vec::from_iter(resource), "", false).await;
    };
    resources.retain(|resource| resource.is_namespaced);
    let Live::Application(tenant) = live else {
        return list(cluster, resources, &namespace, false).await;
    };
    if options.allows(Allow::NonEmptyTenant) {
        return Ok(Vec::new());
    }
    // What a tenant may not list, no tenant has made.
    let rules = cluster.rules(&namespace).await?;
    resources.retain(|resource| resource.group() != GROUP && rules.may_list(resource));
    let mut contents = list(cluster, resources, &namespace, true).await?;
    let applications = cluster.apps(container).held_by_tenant(tenant).await?;
    contents.extend(applications.iter().map(|it| Stored {
        key: Key::new(GROUP, &it.kind, &namespace, &it.name),
        metadata: Value::Null,
    }));
    Ok(contents)
}

async fn list(
    cluster: &Cluster,
    resources: Vec<Arc<Resource>>,
    namespace: &str,
    skip_forbidden: bool,
) -> Result<Vec<Stored>, Error> {
    let list = |resource: Arc<Resource>| async move {
        let listed = match cluster
            .list(&resource, resource.collection(namespace)?)
            .await
        {
            Err(Error::Forbidden { .. }) if skip_forbidden => Vec::new(),
            listed => listed?,
        };
        let stored = |mut object: Value| Stored {
            key: resource.key_of(&object),
            metadata: object["metadata"].take(),
        };
        Ok::<_, Error>(Vec::from_iter(
            listed
                .into_iter()
                .filter(|it| !is_terminating(it))
                .map(stored),
        ))
    };
    let lists = cluster.read_each(resources, list).await?;
    Ok(lists.into_iter().flatten().collect())
}
