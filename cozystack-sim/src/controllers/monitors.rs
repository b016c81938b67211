//! `WorkloadsReady`, which follows from an application's WorkloadMonitors.

use serde_json::Value;

use super::publish;
use crate::{
    charts,
    state::{
        State,
        labels::application_of,
        object::Key,
        release::HelmRelease,
        status::{Condition, Stamp, WORKLOADS_READY},
        tables::{RELEASES, WORKLOAD_MONITORS},
    },
};

fn condition(operational: Option<bool>) -> Condition {
    let (reason, message) = match operational {
        Some(true) => ("WorkloadMonitorCheck", "All workloads are operational"),
        Some(false) => ("WorkloadMonitorCheck", "Some workload is not operational"),
        None => ("Pending", "Some workload has not been looked at yet"),
    };
    Condition::new(WORKLOADS_READY, operational, reason, message)
}

/// Notes a monitor under its application's HelmRelease, whose key it returns.
pub(super) fn index(state: &mut State, table: &str, object: &Value) -> Option<Key> {
    let [kind, name] = application_of(object);
    let definition = state
        .catalog
        .get(kind)
        .filter(|_| table == WORKLOAD_MONITORS)?;
    let monitor = Key::of(object);
    let key = Key::new(&monitor.namespace, &definition.release_name(name));
    state
        .monitors
        .entry(key.clone())
        .or_default()
        .insert(monitor);
    Some(key)
}

/// What an application's monitors say together, if it has any.
pub(super) fn monitored(state: &State, release: &HelmRelease) -> Option<Condition> {
    let states = (state.monitors.get(&release.key)?.iter())
        .filter_map(|key| state.store.get(WORKLOAD_MONITORS, key))
        .filter(|monitor| application_of(monitor) == [&release.kind, &release.name])
        .map(|monitor| monitor["status"]["operational"].as_bool());
    let worst = states.min_by_key(|state| match state {
        Some(false) => 0,
        None => 1,
        Some(true) => 2,
    });
    worst.map(condition)
}

/// Does nothing unless the object, just written or removed by a test, is an application's monitor.
pub(crate) fn follow_monitor(state: &mut State, table: &str, object: &Value) {
    if let Some(key) = index(state, table, object)
        && let Some(release) = state.releases.get_mut(&key)
    {
        release.workloads_set_by_hand = false;
        refresh(state, &key);
    }
}

/// Follows a change of the application's monitors, unless a test has set the condition.
pub(super) fn refresh(state: &mut State, key: &Key) {
    if let Some(release) = state
        .releases
        .get(key)
        .filter(|it| !it.workloads_set_by_hand)
    {
        let condition = monitored(state, release);
        show(state, key, condition);
    }
}

pub(crate) fn set_by_hand(state: &mut State, key: &Key, ready: bool) {
    state.store.skip_version();
    show(state, key, Some(condition(Some(ready))));
    (state.releases.entry(key.clone())).and_modify(|it| it.workloads_set_by_hand = true);
}

/// The HelmRelease keeps its version. Watches of the application get the monitor's.
fn show(state: &mut State, key: &Key, condition: Option<Condition>) {
    let time = state.timestamp();
    let Some(release) = state.releases.get_mut(key) else {
        return;
    };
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

/// Stands in for the monitors of an application whose pods are not simulated.
pub(super) fn start_unseen_workloads(state: &mut State, key: &Key) {
    let (record, pace) = (&state.records[key], state.settings.installer);
    let is_monitored = !record.kind.is_empty() && charts::of(&record.kind).monitored;
    if !pace.running || !is_monitored || !record.workloads.components.is_empty() {
        return;
    }
    let (key, uid, is_seeded) = (key.clone(), record.uid.clone(), state.batching);
    let report = move |state: &mut State, ready| {
        let is_ours =
            |it: &HelmRelease| !it.workloads_set_by_hand && monitored(state, it).is_none();
        if state.records.get(&key).is_some_and(|it| it.uid == uid)
            && state.releases.get(&key).is_some_and(is_ours)
        {
            state.store.skip_version();
            show(state, &key, Some(condition(Some(ready))));
        }
    };
    report(state, is_seeded);
    if !is_seeded {
        state.after(pace.workloads, move |state| report(state, true));
    }
}
