use cozystack_models::{GROUP, names::tenant_namespace};

use crate::ObjectId;

/// What identifies an object, whichever version it is read in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub(super) group: String,
    pub(super) kind: String,
    /// Empty for a cluster-scoped object.
    pub(super) namespace: String,
    pub(super) name: String,
}

impl Key {
    pub(super) fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        }
    }

    pub(super) fn id(&self) -> ObjectId {
        ObjectId::new(&self.kind, &self.namespace, &self.name)
    }

    pub(super) fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }

    pub(super) fn is_application(&self) -> bool {
        self.group == GROUP
    }

    pub(super) fn is_tenant(&self) -> bool {
        self.group_kind() == (GROUP, "Tenant")
    }

    pub(super) fn is_crd(&self) -> bool {
        self.group_kind() == ("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    /// The namespace that this Namespace or Tenant brings into being.
    pub(super) fn makes_namespace(&self) -> Option<String> {
        match self.group_kind() {
            ("", "Namespace") => Some(self.name.clone()),
            (GROUP, "Tenant") => tenant_namespace(&self.namespace, &self.name).ok(),
            _ => None,
        }
    }
}

/// The group of an `apiVersion`.
pub(super) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}
