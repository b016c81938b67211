//! The ConfigMap store.

use std::collections::BTreeSet;

use http::Method;
use k8s_openapi::api::core::v1::ConfigMap;
use serde_json::json;

use super::{
    entries::{encode, keys_of},
    identity::Inventory,
};
use crate::{
    Error, ObjectId,
    sync::{cluster::Cluster, key::Key},
    transport::{Request, Url},
};

/// How often another writer may get in between a read and its write.
const ATTEMPTS: usize = 5;

/// The ConfigMap that has an inventory's namespace and name.
#[derive(Clone, Copy)]
pub(crate) struct ConfigMapStore<'a> {
    pub(crate) cluster: &'a Cluster,
    pub(crate) inventory: &'a Inventory,
}

impl ConfigMapStore<'_> {
    pub(crate) async fn members(&self) -> Result<BTreeSet<Key>, Error> {
        keys_of(&self.read().await?.unwrap_or_default())
    }

    /// Adds and removes entries, and keeps those that another sync has added meanwhile.
    pub(crate) async fn record(&self, add: &[Key], remove: &[Key]) -> Result<(), Error> {
        for _ in 0..ATTEMPTS {
            match self.record_once(add, remove).await {
                Err(Error::Conflict { .. } | Error::AlreadyExists { .. }) => {}
                outcome => return outcome,
            }
        }
        Err(Error::conflict(&self.id()))
    }

    async fn record_once(&self, add: &[Key], remove: &[Key]) -> Result<(), Error> {
        let before = self.read().await?;
        let mut after = before.clone().unwrap_or_default();
        let listed = keys_of(&after)?;
        let is_added = add.iter().all(|key| listed.contains(key));
        if is_added && !remove.iter().any(|key| listed.contains(key)) {
            return Ok(());
        }
        after.metadata.name = Some(self.inventory.name().to_owned());
        let data = after.data.get_or_insert_default();
        for key in add {
            data.entry(encode(key)).or_default();
        }
        for key in remove {
            data.remove(&encode(key));
        }
        let request = match before {
            Some(_) => Request::new(Method::PUT, self.url()?),
            None => Request::new(Method::POST, self.collection()?),
        };
        // A repeat of a write that was stored meets a conflict, and the next read settles it.
        self.send(request.json(&json!(after))).await
    }

    /// Deletes the ConfigMap, unless another sync has added to it meanwhile.
    pub(crate) async fn delete(&self, known: &[Key]) -> Result<(), Error> {
        let Some(stored) = self.read().await? else {
            return Ok(());
        };
        if !keys_of(&stored)?.is_subset(&known.iter().cloned().collect()) {
            return self.record(&[], known).await;
        }
        let options =
            json!({"preconditions": {"resourceVersion": stored.metadata.resource_version}});
        let request = Request::new(Method::DELETE, self.url()?).json(&options);
        match self.send(request).await {
            Err(Error::NotFound { .. }) => Ok(()),
            outcome => outcome,
        }
    }

    /// Creates the ConfigMap's namespace, as go-kubernetes does. It is not part of the set.
    pub(crate) async fn create_namespace(&self) -> Result<(), Error> {
        let name = self.inventory.namespace();
        let body = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        let request = Request::new(Method::POST, Url::collection("v1", None, "namespaces")?);
        match self
            .cluster
            .transport()
            .send(&request.json(&body).repeatable())
            .await
        {
            Err(failure) if failure.code() != Some(409) => {
                Err(failure.about(&ObjectId::new("Namespace", "", name)))
            }
            _ => Ok(()),
        }
    }

    async fn read(&self) -> Result<Option<ConfigMap>, Error> {
        let (url, id) = (self.url()?, self.id());
        self.cluster.transport().get(url, &id).await
    }

    async fn send(&self, request: Request) -> Result<(), Error> {
        let answer = self.cluster.transport().send(&request.repeatable()).await;
        answer
            .map(drop)
            .map_err(|failure| failure.about(&self.id()))
    }

    fn collection(&self) -> Result<Url, Error> {
        Url::collection("v1", Some(self.inventory.namespace()), "configmaps")
    }

    fn url(&self) -> Result<Url, Error> {
        self.collection()?.join(self.inventory.name())
    }

    fn id(&self) -> ObjectId {
        ObjectId::new(
            "ConfigMap",
            self.inventory.namespace(),
            self.inventory.name(),
        )
    }
}
