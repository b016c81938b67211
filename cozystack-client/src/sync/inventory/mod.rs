//! Where a set's members are recorded, and the marks that say whose an object is.

mod config_map;
mod labels;
mod policy;

use std::{collections::BTreeSet, fmt};

use cozystack_schema::printable;
use serde::Serialize;
use serde_json::Value;

pub(super) use self::policy::Ownership;
pub use self::policy::Policy;
use super::{Error, Syncer, discovery::Discovery, key::Key, live::Live, set::Manifest};
use crate::write::OWNING_INVENTORY as OWNER;

/// The inventory's namespace, which tells two of one name apart.
const OWNER_NAMESPACE: &str = "sdk.cozystack.io/inventory-namespace";
/// The inventory's name as a label, by which the label store finds its objects.
const MEMBER_LABEL: &str = "sdk.cozystack.io/inventory";
/// The marked object's own namespace and name, which tell it from a copy that somebody made.
const MEMBER: &str = "sdk.cozystack.io/inventory-member";

/// The record of which objects belong to a set, so that those that leave it can be pruned.
///
/// Its namespace and name are the set's identity: keep them from one sync to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Inventory {
    store: Store,
    namespace: String,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Store {
    ConfigMap,
    Labels,
}

impl Inventory {
    /// An inventory in this ConfigMap, in the format of Talos's go-kubernetes. A tenant may not
    /// write one.
    pub fn config_map(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            store: Store::ConfigMap,
            namespace: namespace.into(),
            name: name.into(),
        }
    }

    /// An inventory in labels on the objects themselves. It needs only a tenant's permissions.
    pub fn labels(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            store: Store::Labels,
            ..Self::config_map(namespace, name)
        }
    }

    /// The namespace.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ConfigMap, if that is its store.
    pub(super) fn key(&self) -> Option<Key> {
        let is_stored = self.store == Store::ConfigMap;
        is_stored.then(|| Key::new("", "ConfigMap", &self.namespace, &self.name))
    }

    /// Marks a manifest as this inventory's. A mark with no namespace, as Talos leaves it, is
    /// kept so, or taking over its inventory would rewrite every object.
    pub(super) fn mark(&self, manifest: &mut Value, listed_live: Option<&Live>) {
        let is_plain = |live: &Live| {
            live.annotation(OWNER) == Some(&self.name) && live.annotation(OWNER_NAMESPACE).is_none()
        };
        let metadata = &mut manifest["metadata"];
        metadata["annotations"][OWNER] = self.name.as_str().into();
        if !listed_live.is_some_and(is_plain) {
            metadata["annotations"][OWNER_NAMESPACE] = self.namespace.as_str().into();
        }
        if self.store == Store::Labels {
            metadata["labels"][MEMBER_LABEL] = self.name.as_str().into();
            metadata["annotations"][MEMBER] = place_of(metadata).into();
        }
    }

    /// Whether this object can be recorded.
    pub(super) fn admit(&self, manifest: &Manifest) -> Result<(), Error> {
        match self.key() {
            Some(own) if own == manifest.key => {
                Err(manifest.error("this is the inventory itself; rename one of them"))
            }
            Some(_) if !config_map::can_record(&manifest.key) => Err(manifest.error(
                "its name does not fit a ConfigMap inventory's keys, which hold 253 letters, digits, `-` and `.`; rename it, or use the label store",
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn error(&self, source: crate::Error) -> Error {
        Error::Inventory {
            inventory: self.clone(),
            source: source.into(),
        }
    }

    fn check_names(&self) -> Result<(), crate::Error> {
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
        let fits = |name: &str, longest: usize, others: &str| {
            name.len() <= longest
                && name.starts_with(is_plain)
                && name.ends_with(is_plain)
                && name.chars().all(|c| is_plain(c) || others.contains(c))
        };
        let longest = if self.store == Store::Labels { 63 } else { 253 };
        if fits(&self.namespace, 63, "-") && fits(&self.name, longest, "-.") {
            return Ok(());
        }
        Err(crate::Error::Argument(format!(
            "its namespace and name must be Kubernetes names, such as `tenant-acme` and `shop`, the name of at most {longest} characters"
        )))
    }
}

impl Syncer {
    /// What the inventory lists. `set` tells the label store of more places to look.
    pub(super) async fn listed(
        &self,
        discovery: &mut Discovery,
        set: &[Manifest],
    ) -> Result<BTreeSet<Key>, Error> {
        let read = async {
            self.inventory.check_names()?;
            match self.inventory.store {
                Store::ConfigMap => self.listed_in_config_map().await,
                Store::Labels => self.listed_by_label(discovery, set).await,
            }
        };
        read.await.map_err(|error| self.inventory.error(error))
    }
}

fn place_of(metadata: &Value) -> String {
    let parts = ["namespace", "name"].map(|field| metadata[field].as_str().unwrap_or_default());
    parts.join("/")
}

/// As `namespace/name`.
impl fmt::Display for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{}",
            printable(&self.namespace),
            printable(&self.name)
        )
    }
}
