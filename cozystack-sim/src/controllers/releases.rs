//! What a write or a delete does to a HelmRelease, and when Flux hears of it.

use serde_json::Value;

use super::{monitors, publish};
use crate::{
    Fault, FaultKind,
    state::{State, labels::KEY_PREFIX, object::Key, release::HelmRelease, status::Stamp},
};

/// The HelmRelease as a write of its application would leave it.
fn written(state: &mut State, mut draft: HelmRelease) -> HelmRelease {
    let Some(mut release) = state.releases.get(&draft.key).cloned() else {
        draft.uid = state.new_uid();
        draft.created = state.timestamp();
        if let Some(condition) = monitors::monitored(state, &draft) {
            let stamp = Stamp {
                time: state.timestamp(),
                generation: 1,
            };
            draft.status.conditions.set(condition, &stamp);
        }
        return draft;
    };
    let in_place = state.updates_in_place();
    for (stored, sent) in [
        (&mut release.labels, draft.labels),
        (&mut release.annotations, draft.annotations),
    ] {
        stored.retain(|key, _| in_place && !key.starts_with(KEY_PREFIX));
        stored.extend(sent);
    }
    release.values = draft.values;
    if !in_place {
        release.suspend = false;
        // With no Flux to restore it, the finalizer stays as a test has left it.
        release
            .finalizers
            .retain(|_| !state.settings.installer.running);
    }
    release
}

/// The response to a dry run that is honoured.
pub(crate) fn dry_run(state: &mut State, draft: HelmRelease) -> Value {
    let release = written(state, draft);
    publish::shown(state, &release)
}

/// A write through the application API.
pub(crate) fn write(state: &mut State, draft: HelmRelease) -> Value {
    let release = written(state, draft);
    replace(state, release)
}

/// Stores a HelmRelease, as kube-apiserver does.
pub(crate) fn replace(state: &mut State, mut release: HelmRelease) -> Value {
    let key = release.key.clone();
    let (is_new_spec, is_requested) = state.releases.get(&key).map_or((true, false), |old| {
        let differs = (&old.values, old.suspend) != (&release.values, release.suspend);
        release.generation += i64::from(differs);
        let is_requested = release
            .requested_at()
            .is_some_and(|it| Some(it) != old.requested_at());
        (differs, is_requested)
    });
    if release.deleted.is_some() && release.finalizers.is_empty() {
        let shown = publish::shown(state, &release);
        publish::remove(state, &key);
        if state.records.contains_key(&key) {
            record_fault(state, FaultKind::UpdatedWhileTerminating, &release);
        }
        return shown;
    }
    // Flux hears of nothing else, so a change of labels alone leaves the finalizer off.
    if is_new_spec || is_requested {
        match release.has_finalizer() {
            true => state.enqueue_after(&key, state.settings.installer.stale),
            false => state.enqueue(&key),
        }
    }
    state.releases.insert(key.clone(), release);
    publish::sync(state, &key);
    publish::shown(state, &state.releases[&key])
}

/// Changes a HelmRelease as another controller's patch does.
pub(super) fn patch(state: &mut State, key: &Key, change: impl FnOnce(&mut HelmRelease)) {
    if let Some(mut release) = state.releases.get(key).cloned() {
        change(&mut release);
        replace(state, release);
    }
}

pub(super) fn delete(state: &mut State, key: &Key) {
    match state.releases.get(key) {
        Some(release) if release.finalizers.is_empty() => remove(state, key),
        Some(release) if release.deleted.is_none() => {
            publish::edit(state, key, |release, stamp| {
                release.deleted = Some(stamp.time.clone());
                release.generation += 1;
            });
            state.enqueue(key);
        }
        _ => {}
    }
}

/// Removes a HelmRelease. What Helm has installed for it, or is installing, stays.
pub(super) fn remove(state: &mut State, key: &Key) {
    let is_running = state.records.contains_key(key) || state.queue.attempts.contains_key(key);
    if let Some(release) = publish::remove(state, key).filter(|_| is_running) {
        record_fault(state, FaultKind::OrphanedWorkload, &release);
    }
}

fn record_fault(state: &mut State, kind: FaultKind, release: &HelmRelease) {
    if release.is_application() {
        let fault = Fault::new(kind, &release.kind, &release.key.namespace, &release.name);
        state.faults.push(fault);
    }
}

/// The workload is no orphan after all: it has a HelmRelease again, or is gone.
pub(super) fn withdraw_orphan_fault(state: &mut State, kind: &str, namespace: &str, name: &str) {
    let fault = Fault::new(FaultKind::OrphanedWorkload, kind, namespace, name);
    state.faults.retain(|each| *each != fault);
}
