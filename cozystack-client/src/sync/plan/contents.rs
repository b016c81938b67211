//! What a deletion takes along: the contents of a Tenant, a Namespace or a CRD, and the dependents
//! of any owner.

use std::collections::{BTreeSet, HashSet};

use cozystack_validate::Loss;
use serde_json::Value;

use super::{dependents::Cascade, loss};
use crate::{
    KIND_LABEL, ObjectId,
    sync::{
        key::{Key, encloses},
        live::Live,
        read::Stored,
        resource::defined_kind,
        volumes,
    },
    write::is_inventory_key,
};

/// The objects that must outlive a prune, and those that it deletes by themselves.
pub(crate) struct Scope<'a> {
    pub(crate) members: &'a HashSet<Key>,
    /// Those that have left the set, and say that they must stay.
    pub(crate) retained: HashSet<&'a Key>,
    /// The inventory's ConfigMap, if it has one.
    pub(crate) inventory: Option<Key>,
    pub(crate) is_destroy: bool,
    pub(crate) pruned: HashSet<&'a Key>,
    /// The same object may be served under two kinds.
    pub(crate) pruned_uids: HashSet<&'a str>,
}

/// What one deletion takes along.
pub(crate) struct Stakes {
    /// The objects that must stay.
    pub(crate) held: Vec<ObjectId>,
    pub(crate) losses: Vec<Loss>,
}

/// The objects around those that are pruned.
pub(crate) struct Neighbourhood<'a> {
    objects: &'a [Stored],
    cascade: Cascade<'a>,
}

impl<'a> Scope<'a> {
    pub(crate) fn neighbourhood(&self, objects: &'a [Stored]) -> Neighbourhood<'a> {
        let cascade = Cascade::new(objects, &self.pruned_uids);
        Neighbourhood { objects, cascade }
    }

    pub(crate) fn stakes(
        &self,
        key: &Key,
        live: &Live,
        contents: &[Stored],
        around: &Neighbourhood<'_>,
    ) -> Stakes {
        let (mut held, mut lost) = (self.wanted_inside(key, live), BTreeSet::new());
        for stored in contents.iter().filter(|it| self.is_staying(it)) {
            // A chart may retain its objects, which must not make its Tenant immortal.
            if counts(key, &stored.key, &stored.metadata)
                || !key.is_tenant() && stored.is_retained()
            {
                held.insert(&stored.key);
            } else if !key.is_tenant() {
                lost.insert(&stored.key);
            }
        }
        let mut dependents = live
            .uid()
            .map(|uid| around.cascade.below(uid))
            .unwrap_or_default();
        lost.extend(dependents.iter().map(|it| &it.key));
        // Its controller may not have made it the owner of its claims yet.
        if let Some(object) = live
            .as_object()
            .filter(|it| volumes::deletes_claims(key, it, "whenDeleted"))
        {
            let is_its_claim = |it: &&Stored| volumes::ordinal_of(&it.key, key, object).is_some();
            dependents.extend(around.objects.iter().filter(is_its_claim));
        }
        let must_stay = dependents
            .into_iter()
            .filter(|it| self.is_staying(it) && self.must_stay(it));
        held.extend(must_stay.map(|it| &it.key));
        Stakes {
            held: held.into_iter().map(Key::id).collect(),
            losses: lost.into_iter().filter_map(loss::of_dependent).collect(),
        }
    }

    /// What must stay and is, or will be, in this container.
    fn wanted_inside(&self, container: &Key, live: &Live) -> BTreeSet<&Key> {
        if !container.is_container() {
            return BTreeSet::new();
        }
        let namespace = container.makes_namespace();
        let is_inside = |key: &&Key| match &namespace {
            Some(namespace) if container.is_tenant() => encloses(namespace, &key.namespace),
            Some(namespace) => key.namespace == *namespace,
            None => live.as_object().map(defined_kind) == Some(key.group_kind()),
        };
        let inventory = self.inventory.iter().filter(|_| !self.is_destroy);
        let wanted = self
            .members
            .iter()
            .chain(inventory)
            .chain(self.retained.iter().copied());
        wanted.filter(is_inside).collect()
    }

    fn is_staying(&self, stored: &Stored) -> bool {
        !self.pruned.contains(&stored.key)
            && !stored
                .uid()
                .is_some_and(|uid| self.pruned_uids.contains(uid))
            && self.inventory.as_ref() != Some(&stored.key)
    }

    /// A controller may copy an inventory's annotations to what it makes.
    fn must_stay(&self, dependent: &Stored) -> bool {
        self.members.contains(&dependent.key)
            || dependent.is_retained()
            || !dependent.has_controller() && names_an_inventory(&dependent.metadata)
    }
}

fn names_an_inventory(metadata: &Value) -> bool {
    let annotations = metadata["annotations"].as_object();
    annotations.is_some_and(|all| all.keys().any(|key| is_inventory_key(key)))
}

/// Whether somebody would miss an object.
fn counts(container: &Key, key: &Key, metadata: &Value) -> bool {
    let is_derived = metadata["ownerReferences"].get(0).is_some();
    if container.is_crd() || !is_derived && names_an_inventory(metadata) {
        return true;
    }
    let is_housekeeping = matches!(
        (key.group_kind(), key.name.as_str()),
        (("", "ConfigMap"), "kube-root-ca.crt")
            | (("", "ServiceAccount"), "default")
            | (("", "Endpoints") | ("coordination.k8s.io", "Lease"), _)
    );
    let is_of_an_application = metadata["labels"][KIND_LABEL].is_string();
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
