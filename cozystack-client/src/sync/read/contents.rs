//! The objects that a deletion may take along: by namespace, by kind, or by owner reference.

use std::{collections::BTreeSet, sync::Arc};

use cozystack_models::GROUP;
use serde_json::Value;

use crate::{
    Allow, Error,
    sync::{
        cluster::{Cluster, Discovery},
        key::Key,
        live::{Live, is_terminating},
        options::Options,
        resource::{Resource, Target, defined_kind},
        retention::retained_by,
    },
};

/// An object that a list found, and that is not terminating.
pub(crate) struct Stored {
    pub(crate) key: Key,
    pub(crate) metadata: Value,
}

impl Stored {
    pub(crate) fn uid(&self) -> Option<&str> {
        self.metadata["uid"].as_str()
    }

    pub(crate) fn owners(&self) -> &[Value] {
        self.metadata["ownerReferences"]
            .as_array()
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn has_controller(&self) -> bool {
        self.owners().iter().any(|it| it["controller"] == true)
    }

    /// A workload's revisions get its annotations, and never lose them.
    pub(crate) fn is_retained(&self) -> bool {
        let lookup =
            |key: &str| ["annotations", "labels"].map(|field| self.metadata[field][key].as_str());
        let is_copy = matches!(
            self.key.group_kind(),
            ("apps", "ReplicaSet" | "ControllerRevision")
        ) && self.has_controller();
        !is_copy && retained_by(lookup).is_some()
    }
}

/// What is in a Tenant or a Namespace, or is of a CRD's kind.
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
        return list(cluster, Vec::from_iter(resource), "", |_, _| false).await;
    };
    resources.retain(|resource| resource.is_namespaced);
    let Live::Application(tenant) = live else {
        return list(cluster, resources, &namespace, |_, _| false).await;
    };
    if options.allows(Allow::NonEmptyTenant) {
        return Ok(Vec::new());
    }
    // What a tenant may not list, no tenant has made.
    let rules = cluster.rules(&namespace).await?;
    resources.retain(|resource| resource.group() != GROUP && rules.may_list(resource));
    let is_forbidden = |_: &Resource, error: &Error| matches!(error, Error::Forbidden { .. });
    let mut contents = list(cluster, resources, &namespace, is_forbidden).await?;
    let applications = cluster.apps(container).held_by_tenant(tenant).await?;
    contents.extend(applications.iter().map(|it| Stored {
        key: Key::new(GROUP, &it.kind, &namespace, &it.name),
        metadata: Value::Null,
    }));
    Ok(contents)
}

/// All that the caller may list and that could have an owner reference to one of these: what is in
/// their namespaces or, if one is cluster-scoped, anywhere.
pub(crate) async fn neighbours_of(
    cluster: &Cluster,
    discovery: &Discovery,
    owners: &[Target],
) -> Result<Vec<Stored>, Error> {
    // Cozystack's server stores no owner references.
    let owners = owners
        .iter()
        .filter(|it| it.resource.has_server_side_apply());
    let mut namespaces: BTreeSet<_> = owners.map(|it| it.key.namespace.as_str()).collect();
    if namespaces.contains("") {
        namespaces = [""].into();
    }
    let may_skip = |resource: &Resource, error: &Error| match error {
        Error::Forbidden { .. } => true,
        // As when the conversion webhook of a kind is down. Claims are in the core group.
        Error::Server { .. } => !resource.group().is_empty(),
        _ => false,
    };
    let mut neighbours = Vec::new();
    for namespace in namespaces {
        let mut resources = discovery.stored();
        resources
            .retain(|it| it.has_server_side_apply() && (it.is_namespaced || namespace.is_empty()));
        neighbours.extend(list(cluster, resources, namespace, may_skip).await?);
    }
    Ok(neighbours)
}

async fn list(
    cluster: &Cluster,
    resources: Vec<Arc<Resource>>,
    namespace: &str,
    may_skip: fn(&Resource, &Error) -> bool,
) -> Result<Vec<Stored>, Error> {
    let list = |resource: Arc<Resource>| async move {
        let listed = match cluster
            .list_metadata(&resource, resource.collection(namespace)?)
            .await
        {
            Err(error) if may_skip(&resource, &error) => Vec::new(),
            listed => listed?,
        };
        let stored = |mut object: Value| {
            let (key, mut metadata) = (resource.key_of(&object), object["metadata"].take());
            metadata
                .as_object_mut()
                .map(|all| all.remove("managedFields"));
            Stored { key, metadata }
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
