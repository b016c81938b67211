//! Bringing an application's workloads in line with its components.

use std::time::Duration;

use serde_json::{Value, json};

use super::{admission, objects::Objects};
use crate::{
    controllers::{events, monitors, quotas},
    state::{
        State,
        labels::application_of,
        object::Key,
        record::HelmRecord,
        resources::{ONE, Resources},
        tables::{PODS, WORKLOAD_MONITORS},
    },
};

/// How often a lasting Warning is repeated, well within an Event's hour.
const REPEAT: Duration = Duration::from_secs(600);

pub(crate) fn sync_workloads(state: &mut State, key: &Key) {
    let Some(mut record) = state.records.remove(key) else {
        return;
    };
    count_objects(state, &mut record);
    let is_short = admission::admit(state, &mut record);
    quotas::publish(state, &key.namespace);
    let Objects { made, warnings, .. } = Objects::of(state, &record);
    let starts = record.workloads.admitted.values().map(|it| it.ready_at);
    let delays = [
        starts
            .filter(|at| *at > state.now)
            .min()
            .map(|at| at - state.now),
        is_short.then_some(state.settings.installer.retry),
        (!warnings.is_empty()).then_some(REPEAT),
    ];
    if let Some(delay) = delays.into_iter().flatten().min() {
        sync_after(state, &mut record, delay);
    }
    store(state, &mut record, made);
    state.records.insert(key.clone(), record);
    for (source, (kind, name), reason, message) in warnings {
        let subject = json!({"kind": kind, "namespace": key.namespace, "name": name});
        events::warn(state, source, subject, reason, message);
    }
}

fn sync_after(state: &mut State, record: &mut HelmRecord, delay: Duration) {
    let (key, due) = (record.key.clone(), Some(state.now.saturating_add(delay)));
    record.workloads.next_sync = due;
    state.after(delay, move |state| {
        if state
            .records
            .get(&key)
            .is_some_and(|it| it.workloads.next_sync == due)
        {
            sync_workloads(state, &key);
        }
    });
}

/// The chart's own objects count against a quota, and are never refused here.
fn count_objects(state: &mut State, record: &mut HelmRecord) {
    let balancers = state.load_balancers_of(record).count() as i128;
    let mut counts = Resources::default().with("services.loadbalancers", balancers * ONE);
    for (table, _) in &record.objects {
        *counts
            .0
            .entry(table.trim_end_matches('.').to_owned())
            .or_default() += ONE;
    }
    quotas::charge(state, &record.key.namespace, &counts, 1);
    let before = std::mem::replace(&mut record.workloads.counted, counts);
    quotas::charge(state, &record.key.namespace, &before, -1);
}

fn store(state: &mut State, record: &mut HelmRecord, made: Vec<(&'static str, Value)>) {
    let names = made
        .iter()
        .map(|(table, object)| (*table, Key::of(object).name));
    let before = std::mem::replace(&mut record.workloads.objects, names.collect());
    let (monitors, others): (Vec<_>, _) =
        made.into_iter().partition(|it| it.0 == WORKLOAD_MONITORS);
    let mut has_changed = false;
    for (table, name) in before.difference(&record.workloads.objects) {
        state
            .store
            .remove(table, &Key::new(&record.key.namespace, name));
        has_changed |= *table == WORKLOAD_MONITORS;
    }
    // The monitors come last, so that the application's event has a monitor's version.
    for (table, object) in others.into_iter().chain(monitors) {
        let version = state.store.version();
        monitors::index(state, table, &object);
        state.upsert(table, object);
        has_changed |= table == WORKLOAD_MONITORS && state.store.version() != version;
    }
    if has_changed {
        monitors::refresh(state, &record.key);
    }
}

/// Removes all that ran for a record that is gone.
pub(crate) fn remove_workloads(state: &mut State, record: &HelmRecord) {
    let (namespace, workloads) = (&record.key.namespace, &record.workloads);
    for (table, name) in &workloads.objects {
        state.store.remove(table, &Key::new(namespace, name));
    }
    for charge in workloads
        .admitted
        .values()
        .map(|it| &it.charge)
        .chain([&workloads.counted])
    {
        quotas::charge(state, namespace, charge, -1);
    }
    quotas::publish(state, namespace);
    if workloads
        .objects
        .iter()
        .any(|(table, _)| *table == WORKLOAD_MONITORS)
    {
        monitors::refresh(state, &record.key);
    }
}

/// Does nothing unless the object, just removed, is an application's pod. That one comes back.
pub(crate) fn follow_pod(state: &mut State, table: &str, object: &Value) {
    let (Key { namespace, name }, [kind, owner]) = (Key::of(object), application_of(object));
    let key = state
        .record_of(kind, &namespace, owner)
        .map(|it| it.key.clone());
    if let Some(key) = key.filter(|_| table == PODS) {
        evict(state, &key, &name);
        sync_workloads(state, &key);
    }
}

/// Takes a pod out of what was admitted, so that it must pass the quotas again.
pub(crate) fn evict(state: &mut State, key: &Key, pod: &str) {
    let record = state.records.get_mut(key);
    if let Some(pod) = record.and_then(|it| it.workloads.admitted.remove(&format!("pod-{pod}"))) {
        quotas::charge(state, &key.namespace, &pod.charge, -1);
    }
}
