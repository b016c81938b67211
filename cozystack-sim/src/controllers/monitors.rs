//! WorkloadMonitors that a test makes, and the `WorkloadsReady` that follows from them.

use serde_json::Value;

use super::publish;
use crate::state::{
    State,
    labels::{KIND_LABEL, NAME_LABEL},
    object::{Key, text},
    status::{Report, WORKLOADS_READY},
    tables::WORKLOAD_MONITORS,
};

fn application_of(monitor: &Value) -> [&str; 2] {
    [KIND_LABEL, NAME_LABEL].map(|label| text(&monitor["metadata"]["labels"][label]))
}

/// What an application's monitors say together, if it has any.
pub(super) fn monitored(state: &State, kind: &str, namespace: &str, name: &str) -> Option<Report> {
    let monitors = state.store.scan(WORKLOAD_MONITORS, namespace, None);
    let states = monitors
        .filter(|monitor| application_of(monitor) == [kind, name])
        .map(|monitor| monitor["status"]["operational"].as_bool());
    let worst = states.min_by_key(|state| match state {
        Some(false) => 0,
        None => 1,
        Some(true) => 2,
    });
    worst.map(Report::of_workloads)
}

/// Does nothing unless the object, just written or removed, is an application's monitor.
pub(crate) fn follow_monitor(state: &mut State, table: &str, object: &Value) {
    if table != WORKLOAD_MONITORS {
        return;
    }
    let ([kind, name], namespace) = (application_of(object), Key::of(object).namespace);
    let Ok(key) = state.locate(kind, &namespace, name) else {
        return;
    };
    let report = monitored(state, kind, &namespace, name);
    publish::edit(state, &key, |release, now| {
        release.workloads_set_by_hand = true;
        match report {
            Some(report) => release.status.set(WORKLOADS_READY, &report, now),
            None => release.status.remove(WORKLOADS_READY),
        }
    });
}
