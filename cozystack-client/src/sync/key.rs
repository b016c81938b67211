use std::cmp::Ordering;

use cozystack_models::{__private::any_definition, GROUP, names::tenant_namespace};

use crate::ObjectId;

/// What identifies an object, whichever version it is read in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) group: String,
    pub(crate) kind: String,
    /// Empty for a cluster-scoped object.
    pub(crate) namespace: String,
    pub(crate) name: String,
}

/// By field, as a derive would have it. That would call `memcmp`, which with AVX-512 is many times
/// slower on an empty `String`, and the core group's name is empty.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        let by = |field: fn(&Self) -> &str| field(self).bytes().cmp(field(other).bytes());
        by(|key| &key.group)
            .then_with(|| by(|key| &key.kind))
            .then_with(|| by(|key| &key.namespace))
            .then_with(|| by(|key| &key.name))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Key {
    pub(crate) fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            namespace: namespace.to_owned(),
            name: name.to_owned(),
        }
    }

    /// From `group/Kind/namespace/name`.
    #[cfg(test)]
    pub(crate) fn parse(text: &str) -> Self {
        let parts = Vec::from_iter(text.split('/'));
        Self::new(parts[0], parts[1], parts[2], parts[3])
    }

    pub(crate) fn id(&self) -> ObjectId {
        ObjectId::new(&self.kind, &self.namespace, &self.name)
    }

    pub(crate) fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }

    pub(crate) fn is_application(&self) -> bool {
        self.group == GROUP
    }

    pub(crate) fn is_tenant(&self) -> bool {
        self.is_application() && any_definition(&self.kind).facts().makes_namespace
    }

    /// Whether it is an application whose Helm release installs others.
    pub(crate) fn makes_child_releases(&self) -> bool {
        self.is_application() && any_definition(&self.kind).facts().makes_child_releases()
    }

    /// A Job may be set to be deleted when it has finished.
    pub(crate) fn may_remove_itself(&self) -> bool {
        self.group_kind() == ("batch", "Job")
    }

    pub(crate) fn is_claim(&self) -> bool {
        self.group_kind() == ("", "PersistentVolumeClaim")
    }

    pub(crate) fn is_crd(&self) -> bool {
        self.group_kind() == ("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    pub(crate) fn is_secret(&self) -> bool {
        matches!(
            self.group_kind(),
            ("", "Secret") | ("core.cozystack.io", "TenantSecret")
        )
    }

    /// Whether deleting it deletes what is in it, or of its kind.
    pub(crate) fn is_container(&self) -> bool {
        self.is_crd() || self.makes_namespace().is_some()
    }

    /// The namespace that this Namespace or Tenant creates.
    pub(crate) fn makes_namespace(&self) -> Option<String> {
        match self.group_kind() {
            ("", "Namespace") => Some(self.name.clone()),
            _ if self.is_tenant() => tenant_namespace(&self.namespace, &self.name).ok(),
            _ => None,
        }
    }
}

/// The group of an `apiVersion`.
pub(crate) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// Whether `inner` is this namespace, or that of a tenant below it.
pub(crate) fn encloses(namespace: &str, inner: &str) -> bool {
    let stem = match namespace {
        "tenant-root" => "tenant",
        _ if namespace.starts_with("tenant-") => namespace,
        _ => return namespace == inner,
    };
    let rest = inner.strip_prefix(stem);
    namespace == inner || rest.is_some_and(|rest| rest.starts_with('-'))
}
