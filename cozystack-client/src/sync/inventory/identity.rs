//! An inventory's identity, and the annotations that say which one owns an object.

use std::fmt;

use cozystack_schema::printable;
use serde::Serialize;
use serde_json::Value;

use super::{entries, policy::Ownership};
use crate::{
    Error,
    sync::{
        key::Key,
        live::{Live, annotation},
        retention::retained_by,
    },
    write::OWNING_INVENTORY as OWNER,
};

/// The inventory's namespace, which tells two of one name apart.
const OWNER_NAMESPACE: &str = "sdk.cozystack.io/inventory-namespace";
/// The inventory's name as a label, by which the label store finds its objects.
pub(crate) const MEMBER_LABEL: &str = "sdk.cozystack.io/inventory";
/// An object's own `group/kind/namespace/name`, which tells it from a copy that somebody made.
pub(crate) const MEMBER: &str = "sdk.cozystack.io/inventory-member";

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
    /// An inventory in this ConfigMap, in the format of Talos's go-kubernetes. It is also a lock,
    /// so syncs of the set run one after another. A tenant may not write one.
    pub fn config_map(namespace: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            store: Store::ConfigMap,
            namespace: namespace.into(),
            name: name.into(),
        }
    }

    /// An inventory in labels on the objects themselves. It needs only a tenant's permissions. It
    /// is no lock: a sync that finds traces of another fails with a conflict.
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
    pub(crate) fn key(&self) -> Option<Key> {
        let is_stored = self.store == Store::ConfigMap;
        is_stored.then(|| Key::new("", "ConfigMap", &self.namespace, &self.name))
    }

    /// Adds this inventory's annotations to a manifest. An object that Talos wrote lacks the
    /// namespace and stays so, or taking over its inventory would rewrite every object.
    pub(crate) fn annotate(&self, key: &Key, manifest: &mut Value, listed_live: Option<&Live>) {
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
            metadata["annotations"][MEMBER] = membership(key).into();
        }
    }

    pub(crate) fn ownership(&self, live: &Live) -> Ownership {
        let name = live.annotation(OWNER).filter(|name| !name.is_empty());
        match (live.annotation(OWNER_NAMESPACE), name) {
            (_, None) => Ownership::Unowned,
            (None, Some(name)) if name != self.name => Ownership::Other(name.to_owned()),
            (Some(namespace), Some(name)) if namespace != self.namespace || name != self.name => {
                Ownership::Other(format!("{namespace}/{name}"))
            }
            _ => Ownership::Ours,
        }
    }

    /// Why an object that has left the set is not pruned, if it is not.
    pub(crate) fn reason_to_retain(&self, live: &Live) -> Option<String> {
        match self.ownership(live) {
            Ownership::Unowned => Some("it does not carry this inventory's annotations".to_owned()),
            Ownership::Other(owner) => Some(format!(
                "it belongs to the inventory {} now",
                printable(&owner)
            )),
            Ownership::Ours => {
                let entry = retained_by(|key| [live.annotation(key), live.label(key)])?;
                Some(format!("it has `{entry}`"))
            }
        }
    }

    /// Whether the label store counts an object that has its label. People copy whole objects, and
    /// controllers copy labels and annotations to those they make.
    pub(super) fn is_member(&self, key: &Key, object: &Value) -> bool {
        let owners = object["metadata"]["ownerReferences"].as_array();
        annotation(object, OWNER) == Some(&self.name)
            && annotation(object, OWNER_NAMESPACE) == Some(&self.namespace)
            && annotation(object, MEMBER)
                .is_some_and(|it| it == membership(key) || it == old_membership(key))
            && !owners
                .into_iter()
                .flatten()
                .any(|it| it["controller"] == true)
    }

    /// Says why an object cannot be recorded, if it cannot.
    pub(crate) fn check_member(&self, key: &Key) -> Result<(), &'static str> {
        match self.key() {
            Some(own) if own == *key => Err("this is the inventory itself; rename one of them"),
            Some(_) if !entries::can_record(key) => Err(
                "its name does not fit a ConfigMap inventory's keys, which hold 253 ASCII letters, digits, `-` and `.`; rename it or, if Kubernetes allows that name, use the label store",
            ),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_names(&self) -> Result<(), Error> {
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
        Err(Error::Argument(format!(
            "its namespace and name must be Kubernetes names, such as `tenant-acme` and `shop`, the name of at most {longest} characters"
        )))
    }
}

fn membership(key: &Key) -> String {
    format!("{}/{}/{}", key.group, key.kind, old_membership(key))
}

/// The first version of the [`MEMBER`] annotation, which an object has until its next change.
pub(crate) fn old_membership(key: &Key) -> String {
    format!("{}/{}", key.namespace, key.name)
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
