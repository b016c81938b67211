//! The ConfigMap store.

use http::Method;
use k8s_openapi::{api::core::v1::ConfigMap, jiff::Timestamp};
use serde_json::json;

use super::{
    entries::{Entries, encode},
    identity::Inventory,
    lease::Lease,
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

pub(crate) enum Locking {
    /// The lock is ours, and this is what the ConfigMap held just before.
    Acquired(Entries),
    /// Another sync holds it, until this time unless it renews it.
    Busy(Timestamp),
}

impl ConfigMapStore<'_> {
    pub(crate) async fn entries(&self) -> Result<Entries, Error> {
        Entries::of(&self.read().await?.unwrap_or_default())
    }

    /// Takes the lock if it is free, and with the same write adds entries.
    pub(crate) async fn try_lock(&self, holder: &str, add: &[Key]) -> Result<Locking, Error> {
        let lock = |stored: &mut ConfigMap| {
            let (before, now) = (Entries::of(stored)?, self.cluster.transport().now());
            if let Some(lease) =
                Lease::of(stored).filter(|it| it.holder != holder && it.expires.0 >= now)
            {
                return Ok(Locking::Busy(lease.expires.0));
            }
            Lease::grant(stored, holder, now);
            let data = stored.data.get_or_insert_default();
            data.extend(add.iter().map(|key| (encode(key), String::new())));
            Ok(Locking::Acquired(before))
        };
        self.update(lock).await
    }

    /// Whether the lock is still this holder's. `None` if the ConfigMap is gone.
    pub(crate) async fn renew(&self, holder: &str) -> Result<Option<bool>, Error> {
        let renew = |stored: &mut ConfigMap| {
            let is_held = Lease::is_held_by(stored, holder);
            if is_held {
                Lease::grant(stored, holder, self.cluster.transport().now());
            }
            Ok(stored
                .metadata
                .resource_version
                .is_some()
                .then_some(is_held))
        };
        self.update(renew).await
    }

    /// Gives the lock up if it is this holder's, and with the same write removes entries.
    pub(crate) async fn unlock(&self, holder: &str, remove: &[Key]) -> Result<(), Error> {
        let unlock = |stored: &mut ConfigMap| {
            if Lease::is_held_by(stored, holder) {
                Lease::revoke(stored);
                for key in remove {
                    stored.data.as_mut().map(|all| all.remove(&encode(key)));
                }
            }
            Ok(())
        };
        self.update(unlock).await
    }

    /// Deletes the ConfigMap, unless it has entries or another sync has it.
    pub(crate) async fn delete_if_empty(&self) -> Result<(), Error> {
        let Some(stored) = self.read().await? else {
            return Ok(());
        };
        if !Entries::of(&stored)?.keys.is_empty() || Lease::of(&stored).is_some() {
            return Ok(());
        }
        let options =
            json!({"preconditions": {"resourceVersion": stored.metadata.resource_version}});
        match self
            .send(Request::new(Method::DELETE, self.url()?).json(&options))
            .await
        {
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

    pub(crate) fn id(&self) -> ObjectId {
        ObjectId::new(
            "ConfigMap",
            self.inventory.namespace(),
            self.inventory.name(),
        )
    }

    /// A compare-and-swap. `edit` gets an empty ConfigMap if there is none.
    async fn update<T>(
        &self,
        edit: impl Fn(&mut ConfigMap) -> Result<T, Error>,
    ) -> Result<T, Error> {
        for _ in 0..ATTEMPTS {
            let before = self.read().await?.unwrap_or_default();
            let mut after = before.clone();
            let result = edit(&mut after)?;
            if after == before {
                return Ok(result);
            }
            after.metadata.name = Some(self.inventory.name().to_owned());
            after.metadata.managed_fields = None;
            let request = match before.metadata.resource_version {
                Some(_) => Request::new(Method::PUT, self.url()?),
                None => Request::new(Method::POST, self.collection()?),
            };
            // A repeat of a write that was stored meets a conflict, and the next read shows it.
            match self.send(request.json(&json!(after))).await {
                Err(Error::Conflict { .. } | Error::AlreadyExists { .. }) => {}
                outcome => return outcome.map(|()| result),
            }
        }
        Err(Error::conflict(&self.id()))
    }

    async fn read(&self) -> Result<Option<ConfigMap>, Error> {
        self.cluster.transport().get(self.url()?, &self.id()).await
    }

    async fn send(&self, request: Request) -> Result<(), Error> {
        let response = self.cluster.transport().send(&request.repeatable()).await;
        response
            .map(drop)
            .map_err(|failure| failure.about(&self.id()))
    }

    fn collection(&self) -> Result<Url, Error> {
        Url::collection("v1", Some(self.inventory.namespace()), "configmaps")
    }

    fn url(&self) -> Result<Url, Error> {
        self.collection()?.join(self.inventory.name())
    }
}
