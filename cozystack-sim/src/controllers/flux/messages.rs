//! What Flux says in conditions and Events.

use std::time::Duration;

use serde_json::json;

use crate::{
    charts,
    controllers::events::{self, Event},
    state::{
        State,
        object::Key,
        queue::Action,
        release::{CHART_VERSION, HelmRelease},
    },
};

pub(super) fn timeout(release: &HelmRelease) -> Duration {
    Duration::from_secs(charts::of(&release.kind).timeout_minutes * 60)
}

pub(super) fn running(action: Action, release: &HelmRelease) -> String {
    let (action, minutes) = (action.as_str(), timeout(release).as_secs() / 60);
    format!("Running '{action}' action with timeout of {minutes}m0s")
}

/// The outcome of an action on a Helm revision. A failed install or upgrade names no revision.
pub(super) fn outcome(
    action: Action,
    release: &HelmRelease,
    revision: u32,
    failure: Option<&str>,
) -> String {
    let Key { namespace, name } = &release.key;
    let mut subject = format!("release {namespace}/{name}");
    if failure.is_none() || action == Action::Uninstall {
        subject += &format!(".v{revision}");
    }
    subject += &format!(" with chart {}@{CHART_VERSION}", release.chart_name());
    match failure {
        None => format!("Helm {} succeeded for {subject}", action.as_str()),
        Some(cause) => format!("Helm {} failed for {subject}: {cause}", action.as_str()),
    }
}

/// Records an Event about a HelmRelease at the version that its reconcile began from.
pub(super) fn emit(
    state: &mut State,
    (release, began_from): (&HelmRelease, u64),
    reason: &str,
    message: String,
    token: Option<String>,
) {
    let annotations = token.map(|token| {
        json!({
            "helm.toolkit.fluxcd.io/app-version": "0.0.0",
            "helm.toolkit.fluxcd.io/oci-digest": "latest@sha256:simulated",
            "helm.toolkit.fluxcd.io/revision": CHART_VERSION,
            "helm.toolkit.fluxcd.io/token": token,
        })
    });
    let event = Event {
        component: "helm-controller",
        subject: json!({
            "apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease",
            "namespace": release.key.namespace, "name": release.key.name, "uid": release.uid,
            "resourceVersion": began_from.to_string(),
        }),
        is_warning: !reason.ends_with("Succeeded"),
        reason,
        message,
        annotations: annotations.into(),
    };
    events::record(state, event);
}
