//! Finding each manifest's resource, and with that its namespace.

use std::sync::Arc;

use cozystack_models::catalog;
use cozystack_schema::{Catalog, Definition};

use super::snapshot::Snapshot;
use crate::{
    release::HelmRelease,
    sync::{
        blocker::{Blocker, Reason},
        error::Error,
        live::Live,
        options::Options,
        resource::{Resource, Target},
        set::Manifest,
    },
};

/// An object of the set, before its dry run.
pub(super) struct Located {
    pub(super) target: Target,
    pub(super) manifest: Manifest,
    pub(super) live: Option<Live>,
    pub(super) release: Option<HelmRelease>,
    /// False if its version is served only once the set's definition of it is applied.
    pub(super) is_served: bool,
}

pub(super) fn locate(
    snapshot: &mut Snapshot,
    set: Vec<Manifest>,
    options: &Options,
) -> Result<Vec<Located>, Error> {
    let defined = kinds_defined_by(&set, &mut snapshot.catalog);
    let mut located = Vec::new();
    for mut manifest in set {
        let key = &manifest.key;
        let fits =
            |it: &&Arc<Resource>| it.api_version == manifest.api_version && it.kind == key.kind;
        let served = snapshot.discovery.versions(key.group_kind()).find(fits);
        let is_served = served.is_some();
        let resource = served.or_else(|| defined.iter().find(fits)).cloned();
        let resource =
            resource.filter(|_| !key.is_application() || snapshot.catalog.get(&key.kind).is_some());
        match &resource {
            Some(resource) if !resource.is_namespaced => manifest.set_namespace(""),
            _ if key.namespace.is_empty() => manifest.set_namespace(&options.default_namespace),
            _ => {}
        }
        let key = manifest.key.clone();
        // A misspelt kind is reported as that, below.
        if let (Some(_), Err(reason)) = (&resource, snapshot.inventory.check_member(&key)) {
            return Err(manifest.error(reason));
        }
        if !snapshot.members.insert(key.clone()) {
            return Err(manifest.error(
                "an earlier object has this kind, namespace and name; remove or rename one",
            ));
        }
        match resource {
            Some(resource) => located.push(Located {
                target: Target { key, resource },
                manifest,
                live: None,
                release: None,
                is_served,
            }),
            None => snapshot
                .unreadable
                .push(Blocker::new(&key, Reason::NotServed(manifest.api_version))),
        }
    }
    Ok(located)
}

/// The set's new kinds of application are added to the catalog too.
fn kinds_defined_by(set: &[Manifest], known: &mut Catalog) -> Vec<Arc<Resource>> {
    let mut defined = Vec::new();
    for Manifest { key, json, .. } in set {
        if key.is_crd() {
            defined.extend(Resource::defined_by(json));
        } else if key.group_kind() == ("cozystack.io", "ApplicationDefinition")
            && let Ok(definition) = Definition::from_manifest(json)
            && known.get(definition.kind()).is_none()
        {
            defined.push(Resource::of_applications(&definition));
            *known = catalog::extend(known.clone(), [definition]);
        }
    }
    defined
}
