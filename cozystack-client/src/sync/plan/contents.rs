//! What a Tenant, a Namespace or a CRD would take along.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::order::encloses;
use crate::{
    KIND_LABEL, ObjectId,
    sync::{key::Key, live::Live, read::Stored, resource::defined_kind},
    write::marks_an_inventory,
};

/// The objects that must outlive a prune, and those that it deletes by themselves.
pub(crate) struct Scope<'a> {
    pub(crate) members: &'a HashSet<Key>,
    /// The inventory's ConfigMap, if it has one.
    pub(crate) inventory: Option<Key>,
    pub(crate) is_destroy: bool,
    pub(crate) pruned: HashSet<&'a Key>,
    /// The same object may be served under two kinds.
    pub(crate) pruned_uids: HashSet<&'a str>,
}

impl Scope<'_> {
    /// The objects that deleting a container would delete too, of the set and of its `contents`.
    pub(crate) fn held_by(
        &self,
        container: &Key,
        live: &Live,
        contents: &[Stored],
    ) -> Vec<ObjectId> {
        let namespace = container.makes_namespace();
        let is_inside = |key: &&Key| match &namespace {
            Some(namespace) if container.is_tenant() => encloses(namespace, &key.namespace),
            Some(namespace) => key.namespace == *namespace,
            None => live.as_object().map(defined_kind) == Some(key.group_kind()),
        };
        let inventory = self.inventory.iter().filter(|_| !self.is_destroy);
        let wanted = self.members.iter().chain(inventory).filter(is_inside);
        let is_staying = |it: &&Stored| {
            !self.pruned.contains(&it.key)
                && !it.uid().is_some_and(|uid| self.pruned_uids.contains(uid))
                && self.inventory.as_ref() != Some(&it.key)
        };
        let staying = contents.iter().filter(is_staying);
        let counted = staying.filter(|it| counts(container, &it.key, &it.metadata));
        let held: BTreeSet<_> = wanted.chain(counted.map(|it| &it.key)).collect();
        held.into_iter().map(Key::id).collect()
    }
}

/// Whether somebody would miss an object.
fn counts(container: &Key, key: &Key, metadata: &Value) -> bool {
    let keys = |field: &str| {
        metadata[field]
            .as_object()
            .into_iter()
            .flat_map(|all| all.keys())
    };
    let is_derived = metadata["ownerReferences"].get(0).is_some();
    if container.is_crd() || !is_derived && keys("annotations").any(|it| marks_an_inventory(it)) {
        return true;
    }
    let is_housekeeping = matches!(
        (key.group_kind(), key.name.as_str()),
        (("", "ConfigMap"), "kube-root-ca.crt")
            | (("", "ServiceAccount"), "default")
            | (("", "Endpoints") | ("coordination.k8s.io", "Lease"), _)
    );
    let is_of_an_application = keys("labels").any(|it| it == KIND_LABEL);
    if is_derived || is_housekeeping || is_of_an_application && !key.is_application() {
        return false;
    }
    !container.is_tenant() || !is_the_platforms(key, metadata)
}

/// The platform fills a tenant's namespace with objects of its own, through Flux and its operators.
fn is_the_platforms(key: &Key, metadata: &Value) -> bool {
    const LABEL_DOMAINS: [&str; 3] = [
        "helm.toolkit.fluxcd.io/",
        "cozystack.io/",
        "cert-manager.io/",
    ];
    let labels = &metadata["labels"];
    let mut keys = labels.as_object().into_iter().flat_map(|all| all.keys());
    match (key.group_kind(), key.name.as_str()) {
        (("backups.cozystack.io" | "sdn.cozystack.io", _), _) => false,
        ((_, "Secret"), name) if name == "cozystack-values" || labels["owner"] == "helm" => true,
        ((_, "RoleBinding"), name) if name.starts_with("cozy:tenant") => true,
        _ => keys.any(|label| LABEL_DOMAINS.iter().any(|domain| label.contains(domain))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn in_a_tenant_all_counts_that_is_not_recognisably_the_platforms() {
        let tenant = Key::parse("apps.cozystack.io/Tenant/tenant-acme/dev");
        let counted = |name, labels: Value| {
            let key = Key::new("", "Secret", "tenant-acme-dev", name);
            counts(&tenant, &key, &json!({"labels": labels}))
        };
        assert!(counted("a", json!({})) && counted("a", json!({"app": "shop"})));
        assert!(!counted(
            "a",
            json!({"helm.toolkit.fluxcd.io/name": "tenant-dev"})
        ));
        assert!(!counted("a", json!({"owner": "helm"})) && !counted("cozystack-values", json!({})));
    }
}
