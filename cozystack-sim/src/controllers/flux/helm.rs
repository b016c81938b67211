//! Helm: applying a chart's objects, and deleting them.

use crate::{
    charts,
    controllers::{machines, monitors, namespaces, outputs, publish, releases, workloads::sync},
    state::{State, object::Key, queue::Attempt, record::HelmRecord, release::HelmRelease},
};

/// Stores the next revision and applies its objects. Returns the child releases that the chart no
/// longer has.
pub(super) fn apply(state: &mut State, attempt: &mut Attempt) -> Vec<Key> {
    let (release, key) = (&attempt.release, &attempt.release.key);
    let record = state.records.entry(key.clone());
    let record = record.or_insert_with(|| HelmRecord::new(release));
    record.revision += 1;
    record.values = release.values.clone();
    record.purged = false;
    if let Some(run_strategy) = (charts::of(&release.kind).run_strategy)(&release.values) {
        machines::apply(record, run_strategy);
    }
    let mut dropped = std::mem::take(&mut record.children);
    if let Some(namespace) = charts::namespace_of(&release.kind, key, &release.name) {
        namespaces::make_namespace(state, &namespace, &release.values);
    }
    let rendered = outputs::render(state, key);
    let children: Vec<_> = (rendered.children.into_iter())
        .filter_map(|child| apply_child(state, child))
        .collect();
    dropped.retain(|child| !children.contains(child));
    if let Some(record) = state.records.get_mut(key) {
        record.children = children;
    }
    if state.records[key].revision == 1 {
        monitors::start_unseen_workloads(state, key);
    }
    attempt.accounts = rendered.accounts;
    attempt.applied = true;
    dropped
}

/// An application that a user has made under the child's name is left alone.
fn apply_child(state: &mut State, child: HelmRelease) -> Option<Key> {
    let key = child.key.clone();
    match state.releases.get(&key) {
        None => _ = releases::write(state, child),
        Some(present) if present.is_module => {}
        Some(present) if present.is_application() => return None,
        Some(_) => releases::patch(state, &key, |it| it.values = child.values),
    }
    Some(key)
}

/// The HelmReleases that must be gone before an uninstall ends.
pub(super) fn dependents(state: &State, key: &Key) -> Vec<Key> {
    let Some(record) = state.records.get(key) else {
        return Vec::new();
    };
    match charts::namespace_of(&record.kind, key, &record.name) {
        Some(namespace) => (state.releases_in(&namespace).map(|it| it.key.clone()))
            .filter(|held| held != key)
            .collect(),
        None => (record
            .children
            .iter()
            .filter(|it| state.releases.contains_key(it)))
        .cloned()
        .collect(),
    }
}

/// Removes Helm's record and all that the chart made, at once.
pub(super) fn purge(state: &mut State, key: &Key) {
    let Some(record) = state.records.remove(key) else {
        return;
    };
    releases::withdraw_orphan_fault(state, &record.kind, &key.namespace, &record.name);
    for (table, name) in &record.objects {
        state.store.remove(table, &Key::new(&key.namespace, name));
    }
    sync::remove_workloads(state, &record);
    state.troubles.remove(key);
    record.children.iter().for_each(|child| erase(state, child));
    if let Some(namespace) = charts::namespace_of(&record.kind, key, &record.name) {
        remove_namespace(state, &namespace);
    }
}

/// Removes a HelmRelease with all that belongs to it, at once.
pub(crate) fn erase(state: &mut State, key: &Key) {
    state.queue.forget(key);
    publish::remove(state, key);
    purge(state, key);
}

/// Removes a namespace with all that it holds, nested tenants included.
pub(crate) fn remove_namespace(state: &mut State, name: &str) {
    let recorded = state
        .records
        .range(Key::new(name, "")..)
        .map(|(key, _)| key);
    let held: Vec<_> = (recorded.take_while(|key| key.namespace == name))
        .chain(state.releases_in(name).map(|it| &it.key))
        .cloned()
        .collect();
    held.iter().for_each(|key| erase(state, key));
    namespaces::delete_namespace(state, name);
}
