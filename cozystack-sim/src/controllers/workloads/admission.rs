//! Which pods and claims the quotas let in.

use std::time::Duration;

use serde_json::json;

use crate::{
    controllers::{events, quotas},
    state::{
        State,
        record::HelmRecord,
        resources::{ONE, Resources},
        workload::{Admitted, Component, MAX_PODS, Workloads},
    },
};

/// One pod with its claim, or a claim alone.
pub(super) struct Instance {
    pub(super) pod: Option<String>,
    pub(super) claim: Option<String>,
}

pub(super) fn instances(record: &HelmRecord, component: &Component) -> Vec<Instance> {
    let (kind, name) = &component.controller;
    let claim = |name: String| component.volume.is_some().then_some(name);
    let pod = |name: String| match *kind {
        "StatefulSet" => Instance {
            claim: claim(format!("data-{name}")),
            pod: Some(name),
        },
        _ => Instance {
            claim: claim(name.clone()),
            pod: Some(name),
        },
    };
    match &record.workloads.machine {
        _ if record.purged => Vec::new(),
        Some(machine) if machine.is_running => {
            vec![pod(format!("virt-launcher-{name}-{:05x}", machine.boots))]
        }
        Some(_) => Vec::new(),
        None if component.min_replicas == 0 && component.replicas == 0 => {
            vec![Instance {
                pod: None,
                claim: claim(name.clone()),
            }]
        }
        None => (0..component.replicas.min(MAX_PODS))
            .map(|index| pod(format!("{name}-{}", index + component.first_ordinal)))
            .collect(),
    }
}

/// Each object of a component in the order of its making: its Workload's name, and its charge.
fn wanted(record: &HelmRecord, component: &Component) -> Vec<(String, Resources)> {
    let size = component.volume.as_ref().map_or(0, |volume| volume.size);
    let claim = Resources::default()
        .with("persistentvolumeclaims", ONE)
        .with("requests.storage", size);
    let pod = component.resources.clone().with("pods", ONE);
    let objects = |instance: Instance| {
        let claim = instance
            .claim
            .map(|name| (format!("pvc-{name}"), claim.clone()));
        claim.into_iter().chain(
            instance
                .pod
                .map(|name| (format!("pod-{name}"), pod.clone())),
        )
    };
    instances(record, component)
        .into_iter()
        .flat_map(objects)
        .collect()
}

/// Returns whether something was refused. What is there already stays, whatever the quota is now.
pub(super) fn admit(state: &mut State, record: &mut HelmRecord) -> bool {
    let components = record.workloads.components.clone();
    let wanted: Vec<_> = components.iter().map(|it| wanted(record, it)).collect();
    let (namespace, workloads) = (&record.key.namespace, &mut record.workloads);
    workloads.admitted.retain(|name, admitted| {
        let stays = wanted.iter().flatten().any(|(wanted, _)| wanted == name);
        if !stays {
            quotas::charge(state, namespace, &admitted.charge, -1);
        }
        stays
    });
    let mut is_short = false;
    for (component, objects) in components.iter().zip(wanted) {
        for (name, charge) in objects {
            // A controller makes one object after the other, and stops at a refusal.
            if let Err(message) = replace(state, namespace, workloads, name, charge) {
                report(state, namespace, component, message);
                is_short = true;
                break;
            }
        }
    }
    is_short
}

/// A claim grows in place. A pod of another size is deleted first, and is lost if it is refused.
fn replace(
    state: &mut State,
    namespace: &str,
    workloads: &mut Workloads,
    name: String,
    charge: Resources,
) -> Result<(), String> {
    let old = workloads.admitted.get(&name).cloned();
    if old.as_ref().is_some_and(|old| old.charge == charge) {
        return Ok(());
    }
    let (sort, object) = name.split_once('-').unwrap_or_default();
    let mut growth = charge.clone();
    match &old {
        Some(old) if sort == "pvc" => growth.add(&old.charge, -1),
        Some(old) => {
            quotas::charge(state, namespace, &old.charge, -1);
            workloads.admitted.remove(&name);
        }
        None => {}
    }
    if let Some(why) = quotas::refusal(state, namespace, &growth) {
        let plural = if sort == "pvc" {
            "persistentvolumeclaims"
        } else {
            "pods"
        };
        return Err(format!(
            "Error creating: {plural} {object:?} is forbidden: {why}"
        ));
    }
    quotas::charge(state, namespace, &growth, 1);
    let start = if state.batching {
        Duration::ZERO
    } else {
        state.settings.installer.workloads
    };
    let ready_at = old.map_or(state.now.saturating_add(start), |old| old.ready_at);
    workloads
        .admitted
        .insert(name, Admitted { charge, ready_at });
    Ok(())
}

fn report(state: &mut State, namespace: &str, component: &Component, message: String) {
    let (kind, name) = &component.controller;
    let subject = json!({"kind": kind, "namespace": namespace, "name": name});
    let source = format!("{}-controller", kind.to_lowercase());
    events::warn(state, &source, subject, "FailedCreate", message);
}
