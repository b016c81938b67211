//! Which kinds the cluster serves, and where.

use std::{collections::BTreeMap, sync::Arc};

use cozystack_models::{API_VERSION, GROUP};
use cozystack_schema::Definition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroupList, APIResourceList};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Syncer,
    key::{Key, group_of},
};
use crate::{
    Error, ObjectId,
    transport::{Request, Url},
};

/// The groups that Cozystack's own server answers. It carries out a dry run, and keeps no owners.
const COZYSTACK_SERVER: [&str; 3] = [GROUP, "core.cozystack.io", "sdn.cozystack.io"];

/// One kind in one API version.
#[derive(Debug)]
pub(super) struct Resource {
    pub(super) api_version: String,
    pub(super) kind: String,
    pub(super) plural: String,
    pub(super) is_namespaced: bool,
    /// Whether its objects can be listed and deleted, as all that are stored can.
    is_stored: bool,
}

/// An object, and where it is served.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub(super) key: Key,
    pub(super) resource: Arc<Resource>,
}

/// The resources of the groups that have been asked about, the preferred version first.
#[derive(Default)]
pub(super) struct Discovery {
    groups: BTreeMap<String, Vec<Arc<Resource>>>,
}

impl Resource {
    /// What a CustomResourceDefinition is going to serve.
    pub(super) fn defined_by(crd: &Value) -> Vec<Arc<Self>> {
        let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
        let resource = |version: &Value| {
            let (group, name) = (spec["group"].as_str()?, version["name"].as_str()?);
            Some(Arc::new(Self {
                api_version: format!("{group}/{name}"),
                kind: names["kind"].as_str()?.to_owned(),
                plural: names["plural"].as_str()?.to_owned(),
                is_namespaced: spec["scope"] != "Cluster",
                is_stored: true,
            }))
        };
        let versions = spec["versions"].as_array().into_iter().flatten();
        let served = versions.filter(|version| version["served"] == true);
        served.filter_map(resource).collect()
    }

    pub(super) fn of_applications(definition: &Definition) -> Arc<Self> {
        Arc::new(Self {
            api_version: API_VERSION.to_owned(),
            kind: definition.kind().to_owned(),
            plural: definition.plural().to_owned(),
            is_namespaced: true,
            is_stored: true,
        })
    }

    pub(super) fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    pub(super) fn has_server_side_apply(&self) -> bool {
        !COZYSTACK_SERVER.contains(&self.group())
    }

    /// Its objects in a namespace or, with `""`, in the whole cluster.
    pub(super) fn collection(&self, namespace: &str) -> Result<Url, Error> {
        let namespace = Some(namespace).filter(|namespace| !namespace.is_empty());
        Url::collection(&self.api_version, namespace, &self.plural)
    }

    pub(super) fn key_of(&self, object: &Value) -> Key {
        let field = |name| object["metadata"][name].as_str().unwrap_or_default();
        Key::new(self.group(), &self.kind, field("namespace"), field("name"))
    }
}

impl Target {
    pub(super) fn url(&self) -> Result<Url, Error> {
        let collection = self.resource.collection(&self.key.namespace)?;
        collection.join(&self.key.name)
    }
}

impl Discovery {
    /// Reads the groups that `is_needed` and that are not known yet.
    pub(super) async fn learn(
        &mut self,
        syncer: &Syncer,
        is_needed: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        let listed: Option<APIGroupList> = read(syncer, Url::fixed("/apis")).await?;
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
        let resources = syncer.read_each(versions, |version| resources_of(syncer, version));
        for resource in resources.await?.into_iter().flatten() {
            let group = self.groups.entry(resource.group().to_owned());
            group.or_default().push(Arc::new(resource));
        }
        Ok(())
    }

    /// Reads every group that can store objects. Those that cannot are the ones most often down.
    pub(super) async fn learn_all(&mut self, syncer: &Syncer) -> Result<(), Error> {
        let stores = |it: &str| !it.ends_with("metrics.k8s.io") && !it.starts_with("subresources.");
        self.learn(syncer, stores).await
    }

    /// A kind in every version that serves it.
    pub(super) fn versions<'a>(
        &'a self,
        (group, kind): (&str, &'a str),
    ) -> impl Iterator<Item = &'a Arc<Resource>> + use<'a> {
        let resources = self.groups.get(group).into_iter().flatten();
        resources.filter(move |resource| resource.kind == kind)
    }

    /// An object in its kind's preferred version.
    pub(super) fn locate(&self, key: &Key) -> Option<Target> {
        let resource = self.versions(key.group_kind()).next()?.clone();
        let key = key.clone();
        Some(Target { key, resource })
    }

    /// Each known kind that is stored, once. Events are left out: nobody keeps them.
    pub(super) fn stored(&self) -> Vec<Arc<Resource>> {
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

    pub(super) fn has_cozystack(&self) -> bool {
        self.groups.contains_key(GROUP)
    }
}

async fn resources_of(syncer: &Syncer, api_version: String) -> Result<Vec<Resource>, Error> {
    let listed: Option<APIResourceList> = read(syncer, Url::api(&api_version)?).await?;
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
async fn read<T: DeserializeOwned>(syncer: &Syncer, url: Url) -> Result<Option<T>, Error> {
    let path = ObjectId::new(url.as_str(), "", "");
    match syncer.transport().send(&Request::get(url)).await {
        Ok(answer) => answer.json().map(Some),
        Err(failure) if failure.code() == Some(404) => Ok(None),
        Err(failure) => Err(failure.about(&path)),
    }
}
