//! Which namespaces exist, and which the set is going to make.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::handle::Cluster;
use crate::{
    Error, ObjectId,
    sync::{key::Key, live},
    transport::Url,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Present,
    Terminating,
    Absent,
    /// The caller may not read Namespaces, as no tenant may.
    Hidden,
}

/// The namespaces that a sync touches.
#[derive(Default)]
pub(crate) struct Namespaces {
    presence: HashMap<String, Presence>,
    /// The Namespace or Tenant of the set that makes each.
    creators: HashMap<String, Key>,
}

impl Namespaces {
    pub(crate) async fn read(
        cluster: &Cluster,
        names: BTreeSet<&str>,
        set: &[&Key],
    ) -> Result<Self, Error> {
        let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
        let found = cluster
            .read_each(&names, |name| cluster.presence(name))
            .await?;
        let creator = |key: &&Key| Some((key.makes_namespace()?, (*key).clone()));
        Ok(Self {
            presence: names.into_iter().map(str::to_owned).zip(found).collect(),
            creators: set.iter().filter_map(creator).collect(),
        })
    }

    /// `""`, for cluster-scoped objects, is always present.
    pub(crate) fn presence(&self, name: &str) -> Presence {
        let known = self.presence.get(name);
        known.copied().unwrap_or(Presence::Present)
    }

    /// To a tenant, all is forbidden in a namespace that does not exist yet.
    pub(crate) fn note_forbidden(&mut self, name: &str) {
        if self.presence(name) == Presence::Hidden && self.creators.contains_key(name) {
            self.presence.insert(name.to_owned(), Presence::Absent);
        }
    }

    /// Whether it does not exist yet, and the set makes it.
    pub(crate) fn is_pending(&self, name: &str) -> bool {
        self.presence(name) == Presence::Absent && self.creators.contains_key(name)
    }

    /// The namespace whose permissions will hold in this one: a new tenant inherits its parent's.
    pub(crate) fn governing<'a>(&'a self, name: &'a str) -> &'a str {
        match self.creators.get(name) {
            Some(creator)
                if self.is_pending(name) && creator.is_tenant() && creator.namespace != name =>
            {
                self.governing(&creator.namespace)
            }
            _ => name,
        }
    }
}

impl Cluster {
    async fn presence(&self, name: &str) -> Result<Presence, Error> {
        let url = Url::collection("v1", None, "namespaces")?.join(name)?;
        let id = ObjectId::new("Namespace", "", name);
        match self.transport().get::<Value>(url, &id).await {
            Ok(Some(found)) if live::is_terminating(&found) => Ok(Presence::Terminating),
            Ok(Some(_)) => Ok(Presence::Present),
            Ok(None) => Ok(Presence::Absent),
            Err(Error::Forbidden { .. }) => Ok(Presence::Hidden),
            Err(error) => Err(error),
        }
    }

    /// Those of these namespaces that are not there for the caller yet.
    pub(crate) async fn missing_namespaces(&self, names: &[String]) -> Result<Vec<String>, Error> {
        let found = self.read_each(names, |name| self.presence(name)).await?;
        let reachable = match found.contains(&Presence::Hidden) {
            true => self.reachable_tenants().await?,
            false => Vec::new(),
        };
        let is_missing = |(name, presence): &(&String, Presence)| match presence {
            Presence::Hidden => name.starts_with("tenant-") && !reachable.contains(name),
            presence => *presence != Presence::Present,
        };
        let missing = names.iter().zip(found).filter(is_missing);
        Ok(missing.map(|(name, _)| name.clone()).collect())
    }

    /// The tenant namespaces that the caller can reach. A cluster with no Cozystack has none.
    pub(crate) async fn reachable_tenants(&self) -> Result<Vec<String>, Error> {
        match self.cozy.tenant_namespaces().await {
            Err(Error::KindNotServed { .. }) => Ok(Vec::new()),
            listed => listed,
        }
    }
}
