//! What a Tenant, a Namespace or a CRD would take along.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use cozystack_models::GROUP;
use serde_json::Value;

use super::Deletion;
use crate::{
    Allow, Error, KIND_LABEL, ObjectId,
    sync::{
        Plan,
        discovery::Resource,
        key::Key,
        live::{Live, is_terminating},
        order::encloses,
    },
    write::marks_an_inventory,
};

pub(super) fn can_hold(key: &Key) -> bool {
    key.is_crd() || key.makes_namespace().is_some()
}

impl Plan {
    /// The objects that deleting this one would delete too, apart from those that are `pruned` first.
    pub(super) async fn held_by(
        &self,
        key: &Key,
        live: &Live,
        pruned: &[Deletion],
    ) -> Result<Vec<ObjectId>, Error> {
        // The same object may be served under two kinds.
        let uids: &HashSet<_> = &pruned.iter().filter_map(|it| it.uid.as_deref()).collect();
        let inventory = self.syncer.inventory.key();
        let wanted = self.work.members.iter();
        let wanted = wanted.chain(inventory.iter().filter(|_| !self.work.is_destroy));
        let (mut held, stored): (BTreeSet<Key>, _) = match (key.makes_namespace(), live) {
            (Some(namespace), _) => {
                let is_inside = |it: &&Key| match key.is_tenant() {
                    true => encloses(&namespace, &it.namespace),
                    false => it.namespace == namespace,
                };
                let held = wanted.filter(is_inside).cloned().collect();
                (held, self.stored_in(&namespace, key, live, uids).await?)
            }
            (None, Live::Object(crd)) if key.is_crd() => {
                let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
                let (group, kind) = (
                    text(&crd["spec"]["group"]),
                    text(&crd["spec"]["names"]["kind"]),
                );
                let held = wanted
                    .filter(|it| it.group_kind() == (&group, &kind))
                    .cloned()
                    .collect();
                let resource = self
                    .work
                    .discovery
                    .versions((&group, &kind))
                    .next()
                    .cloned();
                (
                    held,
                    self.objects_of(Vec::from_iter(resource), "", key, uids)
                        .await?,
                )
            }
            _ => return Ok(Vec::new()),
        };
        let pruned: HashSet<_> = pruned
            .iter()
            .map(|it| &it.target.key)
            .chain(&inventory)
            .collect();
        held.extend(stored.into_iter().filter(|it| !pruned.contains(it)));
        Ok(held.iter().map(Key::id).collect())
    }

    async fn stored_in(
        &self,
        namespace: &str,
        holder: &Key,
        live: &Live,
        pruned: &HashSet<&str>,
    ) -> Result<Vec<Key>, Error> {
        let mut resources = self.work.discovery.stored();
        resources.retain(|resource| resource.is_namespaced);
        let Live::Application(tenant) = live else {
            return self.objects_of(resources, namespace, holder, pruned).await;
        };
        if self.syncer.allows(Allow::NonEmptyTenant) {
            return Ok(Vec::new());
        }
        let rules = self.syncer.rules(namespace).await?;
        resources.retain(|resource| resource.group() != GROUP && rules.may_list(resource));
        let mut keys = self
            .objects_of(resources, namespace, holder, pruned)
            .await?;
        let applications = self.syncer.apps(holder).held_by_tenant(tenant).await?;
        keys.extend(
            applications
                .iter()
                .map(|it| Key::new(GROUP, &it.kind, namespace, &it.name)),
        );
        Ok(keys)
    }

    /// The objects of these kinds that count as the holder's contents, by a `uid` not in `pruned`.
    async fn objects_of(
        &self,
        resources: Vec<Arc<Resource>>,
        namespace: &str,
        holder: &Key,
        pruned: &HashSet<&str>,
    ) -> Result<Vec<Key>, Error> {
        let list = |resource: Arc<Resource>| async move {
            let listed = match self
                .syncer
                .list(&resource, resource.collection(namespace)?)
                .await
            {
                // What a tenant may not list, no tenant has made.
                Err(Error::Forbidden { .. }) if holder.is_tenant() => Vec::new(),
                listed => listed?,
            };
            let is_pruned = |it: &Value| {
                it["metadata"]["uid"]
                    .as_str()
                    .is_some_and(|uid| pruned.contains(uid))
            };
            let staying = listed
                .iter()
                .filter(|it| !is_terminating(it) && !is_pruned(it));
            let keyed = staying.map(|object| (resource.key_of(object), &object["metadata"]));
            let counted = keyed.filter(|(key, metadata)| counts(holder, key, metadata));
            Ok(Vec::from_iter(counted.map(|(key, _)| key)))
        };
        Ok(self.syncer.read_each(resources, list).await?.concat())
    }
}

/// Whether somebody would miss an object.
fn counts(holder: &Key, key: &Key, metadata: &Value) -> bool {
    let keys = |field: &str| {
        metadata[field]
            .as_object()
            .into_iter()
            .flat_map(|all| all.keys())
    };
    let is_derived = metadata["ownerReferences"].get(0).is_some();
    if holder.is_crd() || !is_derived && keys("annotations").any(|it| marks_an_inventory(it)) {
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
    !holder.is_tenant() || !is_the_platforms(key, metadata)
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
        let tenant = Key::new(GROUP, "Tenant", "tenant-acme", "dev");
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
