//! Reading objects, by list wherever that saves requests.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use cozystack_models::{DynamicApp, Observed};
use kube::core::Selector;
use serde::Deserialize;
use serde_json::Value;

use super::handle::Cluster;
use crate::{
    Error, ObjectId,
    release::HelmRelease,
    sync::{
        key::Key,
        live::Live,
        resource::{Resource, Target},
    },
    transport::{Request, Url},
};

/// A list brings foreign objects too, so a few ordinary ones are read one by one.
const LIST_FROM: usize = 5;
const PAGE: &str = "500";
const WHOLE: &str = "application/json";
/// A server that cannot leave the rest out sends whole objects.
const METADATA: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

/// What a read of many objects found. One that is in neither map does not exist.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) live: HashMap<Key, Live>,
    /// The HelmRelease of each application, where the caller may read it.
    pub(crate) releases: HashMap<Key, HelmRelease>,
    /// Those that the caller may not read, with the server's message.
    pub(crate) forbidden: BTreeMap<Key, String>,
}

#[derive(Deserialize)]
struct Page {
    items: Option<Vec<Value>>,
    #[serde(default)]
    metadata: kube::core::ListMeta,
}

impl Found {
    /// The objects, or an error if any could not be read.
    pub(crate) fn into_complete(self) -> Result<HashMap<Key, Live>, Error> {
        match self.forbidden.into_values().next() {
            Some(message) => Err(Error::Forbidden { message }),
            None => Ok(self.live),
        }
    }

    fn add(&mut self, other: Self) {
        self.live.extend(other.live);
        self.releases.extend(other.releases);
        self.forbidden.extend(other.forbidden);
    }

    fn refused(targets: &[&Target], message: &str) -> Self {
        let refused = |target: &&Target| (target.key.clone(), message.to_owned());
        Self {
            forbidden: targets.iter().map(refused).collect(),
            ..Self::default()
        }
    }
}

impl Cluster {
    /// Reads these objects, with a number of requests that grows with kinds and namespaces.
    pub(crate) async fn read(&self, targets: &[&Target]) -> Result<Found, Error> {
        let mut collections: BTreeMap<_, Vec<&Target>> = BTreeMap::new();
        for &target in targets {
            let Target { key, resource } = target;
            let collection = (&resource.api_version, &key.kind, &key.namespace);
            collections.entry(collection).or_default().push(target);
        }
        let (mut found, mut singles, mut lists) = (Found::default(), Vec::new(), Vec::new());
        for members in collections.into_values() {
            match members.len() >= LIST_FROM || members[0].key.is_application() {
                true => lists.push(members),
                false => singles.extend(members),
            }
        }
        let listed = self.read_each(&lists, |members| self.read_by_list(members));
        for (members, listed) in lists.iter().zip(listed.await?) {
            // A role may allow a get by name, and no list.
            match listed.forbidden.is_empty() || members[0].key.is_application() {
                true => found.add(listed),
                false => singles.extend(members),
            }
        }
        let read = self.read_each(singles, |target| self.read_by_name(target));
        read.await?.into_iter().for_each(|one| found.add(one));
        Ok(found)
    }

    /// Reads one object. If its kind is not served, it does not exist.
    pub(crate) async fn read_one(&self, target: &Target) -> Result<Option<Live>, Error> {
        let key = &target.key;
        let read = if key.is_application() {
            let read = self.apps(key).get_opt(&key.name).await;
            read.map(|live| live.map(|live| Live::Application(live.into())))
        } else {
            let read = self.transport().get(target.url()?, &key.id()).await;
            read.map(|live| live.filter(Value::is_object).map(Live::Object))
        };
        or_unserved(read)
    }

    /// Every object at a collection's URL, perhaps with nothing but its `metadata`.
    pub(crate) async fn list_metadata(
        &self,
        resource: &Resource,
        url: Url,
    ) -> Result<Vec<Value>, Error> {
        let accept = if resource.has_server_side_apply() {
            METADATA
        } else {
            WHOLE
        };
        self.list(resource, url, accept).await
    }

    async fn list(
        &self,
        resource: &Resource,
        url: Url,
        accept: &'static str,
    ) -> Result<Vec<Value>, Error> {
        let first = url.with("limit", PAGE);
        let (mut url, mut objects) = (first.clone(), Vec::new());
        // A search lists kinds that the caller never named, and their deprecation is no news.
        let mut transport = self.transport().clone();
        transport.on_warning = Some(Arc::new(|_| {}));
        loop {
            let page: Page = match transport.send(&Request::get(url).accepting(accept)).await {
                Ok(response) => response.json()?,
                Err(failure) => {
                    return or_unserved(Err(failure.about(&ObjectId::new(&resource.kind, "", ""))));
                }
            };
            objects.extend(page.items.into_iter().flatten().filter(Value::is_object));
            match page.metadata.continue_.filter(|token| !token.is_empty()) {
                Some(token) => url = first.clone().with("continue", &token),
                None => break,
            }
        }
        // The items of a built-in kind's list lack these.
        for object in &mut objects {
            object["apiVersion"] = resource.api_version.as_str().into();
            object["kind"] = resource.kind.as_str().into();
        }
        Ok(objects)
    }

    async fn read_by_name(&self, target: &Target) -> Result<Found, Error> {
        let mut found = Found::default();
        match self.read_one(target).await {
            Err(Error::Forbidden { message }) => return Ok(Found::refused(&[target], &message)),
            read => found
                .live
                .extend(read?.map(|live| (target.key.clone(), live))),
        }
        Ok(found)
    }

    /// `members` are of one kind and namespace.
    async fn read_by_list(&self, members: &[&Target]) -> Result<Found, Error> {
        let names = members.iter().map(|it| it.key.name.as_str()).collect();
        let listed = match members[0].key.is_application() {
            true => self.list_applications(&members[0].key, names).await,
            false => self.list_objects(members[0], names).await,
        };
        match listed {
            Err(Error::Forbidden { message }) => Ok(Found::refused(members, &message)),
            listed => or_unserved(listed),
        }
    }

    async fn list_applications(&self, like: &Key, names: HashSet<&str>) -> Result<Found, Error> {
        let (collection, mut found) = (self.apps(like).collection(), Found::default());
        let mut listed: Vec<Observed<DynamicApp>> = collection.list(&Selector::default()).await?;
        listed.retain(|live| names.contains(live.name()));
        let releases = collection.with_evidence(&mut listed).await?;
        for (live, release) in listed.into_iter().zip(releases) {
            let key = Key::new(&like.group, &like.kind, &like.namespace, live.name());
            found
                .releases
                .extend(release.map(|release| (key.clone(), release)));
            found.live.insert(key, Live::Application(live.into()));
        }
        Ok(found)
    }

    async fn list_objects(
        &self,
        Target { key, resource }: &Target,
        names: HashSet<&str>,
    ) -> Result<Found, Error> {
        let listed = self
            .list(resource, resource.collection(&key.namespace)?, WHOLE)
            .await?;
        let keyed = listed
            .into_iter()
            .map(|object| (resource.key_of(&object), Live::Object(object)));
        Ok(Found {
            live: keyed
                .filter(|(key, _)| names.contains(key.name.as_str()))
                .collect(),
            ..Found::default()
        })
    }
}

fn or_unserved<T: Default>(read: Result<T, Error>) -> Result<T, Error> {
    match read {
        Err(Error::KindNotServed { .. }) => Ok(T::default()),
        read => read,
    }
}
