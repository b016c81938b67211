//! Which namespaces exist, and which the set is going to make.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::{Syncer, key::Key, live};
use crate::{Error, ObjectId, transport::Url};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    Present,
    Terminating,
    Absent,
    /// The caller may not read Namespaces, as no tenant may.
    Hidden,
}

/// The namespaces that a sync touches.
#[derive(Default)]
pub(super) struct Namespaces {
    presence: HashMap<String, Presence>,
    /// The Namespace or Tenant of the set that makes each.
    makers: HashMap<String, Key>,
}

impl Namespaces {
    pub(super) async fn read(
        syncer: &Syncer,
        names: BTreeSet<&str>,
        set: &[&Key],
    ) -> Result<Self, Error> {
        let names: Vec<_> = names.into_iter().filter(|name| !name.is_empty()).collect();
        let found = syncer
            .read_each(&names, |name| syncer.presence(name))
            .await?;
        let maker = |key: &&Key| Some((key.makes_namespace()?, (*key).clone()));
        Ok(Self {
            presence: names.into_iter().map(str::to_owned).zip(found).collect(),
            makers: set.iter().filter_map(maker).collect(),
        })
    }

    /// A cluster-scoped object's place is always there.
    pub(super) fn presence(&self, name: &str) -> Presence {
        let known = self.presence.get(name);
        known.copied().unwrap_or(Presence::Present)
    }

    /// To a tenant, all is forbidden in a namespace that does not exist yet.
    pub(super) fn note_forbidden(&mut self, name: &str) {
        if self.presence(name) == Presence::Hidden && self.makers.contains_key(name) {
            self.presence.insert(name.to_owned(), Presence::Absent);
        }
    }

    /// Whether it does not exist yet, and the set makes it.
    pub(super) fn is_coming(&self, name: &str) -> bool {
        self.presence(name) == Presence::Absent && self.makers.contains_key(name)
    }

    /// The namespace whose permissions will hold in this one: a new tenant inherits its parent's.
    pub(super) fn stand_in<'a>(&'a self, name: &'a str) -> &'a str {
        match self.makers.get(name) {
            Some(maker) if self.is_coming(name) && maker.is_tenant() && maker.namespace != name => {
                self.stand_in(&maker.namespace)
            }
            _ => name,
        }
    }
}

impl Syncer {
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
    pub(super) async fn missing_namespaces(&self, names: &[String]) -> Result<Vec<String>, Error> {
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
    pub(super) async fn reachable_tenants(&self) -> Result<Vec<String>, Error> {
        match self.cozy.tenant_namespaces().await {
            Err(Error::KindNotServed { .. }) => Ok(Vec::new()),
            listed => listed,
        }
    }
}
