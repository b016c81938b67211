//! Which kinds the cluster serves, and where.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use cozystack_models::GROUP;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};
use serde::de::DeserializeOwned;
use serde_json::Value;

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
#[derive(Clone, Default)]
pub(crate) struct Discovery {
    groups: BTreeMap<String, Vec<Arc<Resource>>>,
    /// The groups that must answer.
    required: HashSet<String>,
    /// The others that did not, each with the error.
    pub(crate) unavailable: BTreeMap<String, String>,
}

impl Discovery {
    pub(crate) fn requiring(required: HashSet<String>) -> Self {
        Self {
            required,
            ..Self::default()
        }
    }

    pub(crate) fn require(&mut self, group: &str) {
        self.required.insert(group.to_owned());
    }

    /// Fails if the group is required, or if the error is not the group's own.
    pub(crate) fn note_unavailable(&mut self, group: &str, error: Error) -> Result<(), Error> {
        match error {
            Error::Server { code, message } if self.required.contains(group) => {
                let message = format!("the API group {group:?} is unavailable: {message}");
                Err(Error::Server { code, message })
            }
            Error::Server { .. } | Error::Connection { .. } | Error::BadAnswer { .. }
                if !self.required.contains(group) =>
            {
                self.unavailable.insert(group.to_owned(), error.to_string());
                self.groups.remove(group);
                Ok(())
            }
            error => Err(error),
        }
    }

    /// Reads the groups that `is_needed` and that are not known yet.
    pub(crate) async fn load(
        &mut self,
        cluster: &Cluster,
        is_needed: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let listed: Option<APIGroupList> = read(cluster, Url::fixed("/apis"), true).await?;
        let mut versions = vec!["v1".to_owned()];
        for group in listed.unwrap_or_default().groups {
            let preferred = group.preferred_version.as_ref();
            let others = group.versions.iter().filter(|it| Some(*it) != preferred);
            let all = preferred.into_iter().chain(others);
            versions.extend(all.map(|version| version.group_version.clone()));
        }
        versions.retain(|api_version| {
            let group = group_of(api_version);
            is_needed(group)
                && !self.groups.contains_key(group)
                && !self.unavailable.contains_key(group)
        });
        let responses = cluster.read_each(&versions, |version| {
            let is_required = self.required.contains(group_of(version));
            async move { Ok::<_, Error>(resources_of(cluster, version, is_required).await) }
        });
        let responses = responses.await?;
        for (group, response) in versions.iter().map(|it| group_of(it)).zip(responses) {
            match response {
                Err(error) => self.note_unavailable(group, error)?,
                Ok(resources) if resources.is_empty() || self.unavailable.contains_key(group) => {}
                Ok(resources) => self
                    .groups
                    .entry(group.to_owned())
                    .or_default()
                    .extend(resources),
            }
        }
        Ok(())
    }

    /// Reads the CRDs of these groups and kinds, which say more than discovery does.
    pub(crate) async fn load_definitions(
        &mut self,
        cluster: &Cluster,
        kinds: BTreeSet<(&str, &str)>,
    ) -> Result<(), Error> {
        let is_custom = |it: &&Arc<Resource>| {
            it.group().contains('.')
                && !it.group().ends_with(".k8s.io")
                && it.has_server_side_apply()
        };
        let resources = kinds
            .into_iter()
            .filter_map(|kind| self.versions(kind).find(is_custom));
        let names = Vec::from_iter(resources.map(|it| format!("{}.{}", it.plural, it.group())));
        let crds = cluster
            .read_each(&names, |name| read_crd(cluster, name))
            .await?;
        for defined in crds.iter().flatten().flat_map(Resource::defined_by) {
            let mut served = self.groups.get_mut(defined.group()).into_iter().flatten();
            if let Some(served) =
                served.find(|it| it.api_version == defined.api_version && it.kind == defined.kind)
            {
                *served = defined;
            }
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

async fn read_crd(cluster: &Cluster, name: &str) -> Result<Option<Value>, Error> {
    let url = Url::collection("apiextensions.k8s.io/v1", None, "customresourcedefinitions")?;
    let object = ObjectId::new("CustomResourceDefinition", "", name);
    match cluster.transport().get(url.join(name)?, &object).await {
        Err(error) if error.is_out_of_reach() => Ok(None),
        read => read,
    }
}

async fn resources_of(
    cluster: &Cluster,
    api_version: &str,
    is_required: bool,
) -> Result<Vec<Arc<Resource>>, Error> {
    let listed: Option<APIResourceList> =
        read(cluster, Url::api(api_version)?, is_required).await?;
    let all = listed.unwrap_or_default().resources.into_iter();
    let resources = all.filter(|it| !it.name.contains('/')).map(|it| Resource {
        api_version: api_version.to_owned(),
        reports_status: false,
        is_stored: ["list", "delete"]
            .map(String::from)
            .iter()
            .all(|verb| it.verbs.contains(verb)),
        kind: it.kind,
        plural: it.name,
        is_namespaced: it.namespaced,
    });
    Ok(resources.map(Arc::new).collect())
}

/// `None` for a group that has gone since it was listed. What is not required is asked once: a
/// group may be down for weeks.
async fn read<T: DeserializeOwned>(
    cluster: &Cluster,
    url: Url,
    is_required: bool,
) -> Result<Option<T>, Error> {
    let path = ObjectId::new(url.as_str(), "", "");
    let request = Request::get(url);
    let request = if is_required { request } else { request.once() };
    match cluster.transport().send(&request).await {
        Ok(response) => response.json().map(Some),
        Err(failure) if failure.code() == Some(404) => Ok(None),
        Err(failure) => Err(failure.about(&path)),
    }
}
