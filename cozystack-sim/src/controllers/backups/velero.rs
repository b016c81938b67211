//! The Velero strategy. Its backup holds the HelmReleases, so a restore needs no target.

use super::restore::Restore;
use crate::{
    controllers::releases,
    state::{State, release::HelmRelease},
};

pub(super) fn restore(state: &mut State, restore: &Restore) -> Result<(), String> {
    let given = restore.options["targetNamespace"]
        .as_str()
        .filter(|it| !it.is_empty());
    let namespace = given.unwrap_or(&restore.namespace);
    let is_copy = namespace != restore.namespace;
    if !state.has_namespace(namespace) {
        return Err(format!("target namespace {namespace:?} does not exist"));
    }
    if !is_copy && restore.target != restore.source("name") {
        let why = "a restore under another name in the same namespace is not supported";
        return Err(format!("{why}; set options.targetNamespace"));
    }
    let exists = state
        .locate(&restore.kind, namespace, &restore.target)
        .is_ok();
    if is_copy && exists && restore.options["failIfTargetExists"] != false {
        let name = &restore.target;
        return Err(format!(
            "target application {name:?} already exists in {namespace:?}"
        ));
    }
    let Some(contents) = &restore.contents else {
        return restore.require_target(state).map(drop);
    };
    // The application's parts come first, since its chart looks them up.
    for (index, saved) in contents.releases.iter().enumerate().rev() {
        let Some(definition) = state.catalog.get(&saved.kind) else {
            continue;
        };
        let name = if index == 0 {
            &restore.target
        } else {
            &saved.name
        };
        let release = HelmRelease {
            labels: saved.labels.clone(),
            annotations: saved.annotations.clone(),
            ..HelmRelease::new(definition, namespace, name, saved.values.clone())
        };
        let key = release.key.clone();
        match state.releases.contains_key(&key) {
            true => releases::patch(state, &key, |it| it.values = release.values),
            false => _ = releases::write(state, release),
        }
    }
    Ok(())
}
