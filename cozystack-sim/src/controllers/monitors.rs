//! `WorkloadsReady`, which follows from an application's WorkloadMonitors.

use serde_json::Value;

use super::publish;
use crate::{
    charts,
    state::{
        State,
        labels::{KIND_LABEL, NAME_LABEL},
        object::{Key, text},
        release::HelmRelease,
        status::{Condition, Stamp, WORKLOADS_READY},
        tables::{RELEASES, WORKLOAD_MONITORS},
    },
};

fn application_of(monitor: &Value) -> [&str; 2] {
    [KIND_LABEL, NAME_LABEL].map(|label| text(&monitor["metadata"]["labels"][label]))
}

fn condition(operational: Option<bool>) -> Condition {
    let (reason, message) = match operational {
        Some(true) => ("WorkloadMonitorCheck", "All workloads are operational"),
        Some(false) => ("WorkloadMonitorCheck", "Some workload is not operational"),
        None => ("Pending", "Some workload has not been looked at yet"),
    };
    Condition::new(WORKLOADS_READY, operational, reason, message)
}

/// What an application's monitors say together, if it has any.
pub(super) fn monitored(state: &State, release: &HelmRelease) -> Option<Condition> {
    let monitors = (state.store).scan(WORKLOAD_MONITORS, &release.key.namespace, None);
    let states = monitors
        .filter(|monitor| application_of(monitor) == [&release.kind, &release.name])
        .map(|monitor| monitor["status"]["operational"].as_bool());
    let worst = states.min_by_key(|state| match state {
        Some(false) => 0,
        None => 1,
        Some(true) => 2,
    });
    worst.map(condition)
}

/// Does nothing unless the object, just written or removed, is an application's monitor.
pub(crate) fn follow_monitor(state: &mut State, table: &str, object: &Value) {
    let ([kind, name], namespace) = (application_of(object), Key::of(object).namespace);
    if table == WORKLOAD_MONITORS
        && let Ok(key) = state.locate(kind, &namespace, name)
    {
        let condition = monitored(state, &state.releases[&key]);
        show(state, &key, condition, true);
    }
}

/// Sets the condition as if a monitor had just changed.
pub(crate) fn set_workloads(state: &mut State, key: &Key, ready: bool, by_hand: bool) {
    state.store.skip_version();
    show(state, key, Some(condition(Some(ready))), by_hand);
}

/// The HelmRelease keeps its version. Watches of the application get the monitor's.
fn show(state: &mut State, key: &Key, condition: Option<Condition>, by_hand: bool) {
    let time = state.timestamp();
    let release = state.releases.get_mut(key);
    let Some(release) = release.filter(|it| by_hand || !it.workloads_set_by_hand) else {
        return;
    };
    release.workloads_set_by_hand = by_hand;
    let stamp = Stamp {
        time,
        generation: release.generation,
    };
    match condition {
        Some(condition) => release.status.conditions.set(condition, &stamp),
        None => release.status.conditions.remove(WORKLOADS_READY),
    }
    if !state.batching {
        let shown = publish::shown(state, &state.releases[key]);
        state.store.hold(RELEASES, key, state.now, state.lag);
        state.store.amend(RELEASES, shown);
    }
}

pub(super) fn start_workloads(state: &mut State, key: &Key) {
    let record = &state.records[key];
    let is_monitored = !record.kind.is_empty() && charts::of(&record.kind).monitored;
    if !state.settings.installer.running || !is_monitored {
        return;
    }
    let (key, uid) = (key.clone(), record.uid.clone());
    set_workloads(state, &key, state.batching, false);
    state.after(state.settings.installer.workloads, move |state| {
        let is_waiting = |it: &HelmRelease| !it.status.conditions.is_true(WORKLOADS_READY);
        if state.records.get(&key).is_some_and(|it| it.uid == uid)
            && state.releases.get(&key).is_some_and(is_waiting)
        {
            set_workloads(state, &key, true, false);
        }
    });
}
