//! Which kinds the cluster serves, and where.

use std::{collections::BTreeMap, sync::Arc};

use cozystack_models::GROUP;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};
use serde::de::DeserializeOwned;

use super::handle::Cluster;
use crate::{
    Error, ObjectId,
    sync::{
        key::{Key, group_of},
        resource::{Resource, Target},
    },
    transport::{Request, Url},
};

/// The resources of the groups that have been asked about, the preferred version first.
#[derive(Default)]
pub(crate) struct Discovery {
    groups: BTreeMap<String, Vec<Arc<Resource>>>,
}

impl Discovery {
    /// Reads the groups that `is_needed` and that are not known yet.
    pub(crate) async fn load(
        &mut self,
        cluster: &Cluster,
        is_needed: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let listed: Option<APIGroupList> = read(cluster, Url::fixed("/apis")).await?;
        let mut versions = vec!["v1".to_owned()];
        for group in listed.unwrap_or_default().groups {
            let preferred = group.preferred_version.as_ref();
            let others = group.versions.iter().filter(|it| Some(*it) != preferred);
            let all = preferred.into_iter().chain(others);
            versions.extend(all.map(|version| version.group_version.clone()));
        }
        versions.retain(|api_version| {
            let group = group_of(api_version);
            is_needed(group) && !self.groups.contains_key(group)
        });
        let resources = cluster.read_each(versions, |version| resources_of(cluster, version));
        for resource in resources.await?.into_iter().flatten() {
            let group = self.groups.entry(resource.group().to_owned());
            group.or_default().push(Arc::new(resource));
        }
        Ok(())
    }

    /// Reads every group that can store objects. Those that cannot are the ones most often down.
    pub(crate) async fn load_all(&mut self, cluster: &Cluster) -> Result<(), Error> {
        let stores = |it: &str| !it.ends_with("metrics.k8s.io") && !it.starts_with("subresources.");
        self.load(cluster, stores).await
    }

    /// A kind in every version that serves it.
    pub(crate) fn versions<'a>(
        &'a self,
        (group, kind): (&str, &'a str),
    ) -> impl Iterator<Item = &'a Arc<Resource>> + use<'a> {
        let resources = self.groups.get(group).into_iter().flatten();
        resources.filter(move |resource| resource.kind == kind)
    }

    /// An object in its kind's preferred version.
    pub(crate) fn locate(&self, key: &Key) -> Option<Target> {
        let resource = self.versions(key.group_kind()).next()?.clone();
        let key = key.clone();
        Some(Target { key, resource })
    }

    /// Each known kind that is stored, once. Events are left out, since they expire.
    pub(crate) fn stored(&self) -> Vec<Arc<Resource>> {
        let is_preferred = |resource: &&Arc<Resource>| {
            let first = self.versions((resource.group(), &resource.kind)).next();
            first.is_some_and(|first| Arc::ptr_eq(first, resource))
        };
        let is_event =
            |it: &Resource| it.kind == "Event" && ["", "events.k8s.io"].contains(&it.group());
        let all = self.groups.values().flatten().filter(is_preferred);
        all.filter(|it| it.is_stored && !is_event(it))
            .cloned()
            .collect()
    }

    pub(crate) fn has_cozystack(&self) -> bool {
        self.groups.contains_key(GROUP)
    }
}

async fn resources_of(cluster: &Cluster, api_version: String) -> Result<Vec<Resource>, Error> {
    let listed: Option<APIResourceList> = read(cluster, Url::api(&api_version)?).await?;
    let all = listed.unwrap_or_default().resources.into_iter();
    let resources = all.filter(|it| !it.name.contains('/')).map(|it| Resource {
        api_version: api_version.clone(),
        is_stored: ["list", "delete"]
            .map(String::from)
            .iter()
            .all(|verb| it.verbs.contains(verb)),
        kind: it.kind,
        plural: it.name,
        is_namespaced: it.namespaced,
    });
    Ok(resources.collect())
}

/// `None` for a group that has gone since it was listed.
async fn read<T: DeserializeOwned>(cluster: &Cluster, url: Url) -> Result<Option<T>, Error> {
    let path = ObjectId::new(url.as_str(), "", "");
    match cluster.transport().send(&Request::get(url)).await {
        Ok(answer) => answer.json().map(Some),
        Err(failure) if failure.code() == Some(404) => Ok(None),
        Err(failure) => Err(failure.about(&path)),
    }
}
