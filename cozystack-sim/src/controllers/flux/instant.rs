//! What a test does behind the API. It takes no time and needs no worker.

use super::{
    helm, messages,
    reconcile::{self, INTERVAL},
    uninstall, verdict,
};
use crate::{
    controllers::{publish, releases},
    state::{
        State,
        object::Key,
        queue::Attempt,
        release::HelmRelease,
        status::{ApplicationStatus, READY, WORKLOADS_READY},
    },
};

/// Stores an application as if another tool had written it a while ago.
pub(crate) fn seed(state: &mut State, draft: HelmRelease) {
    let (key, lag) = (draft.key.clone(), std::mem::take(&mut state.lag));
    releases::write(state, draft);
    if state.settings.installer.running {
        reconcile_now(state, &key);
    }
    state.lag = lag;
}

fn reconcile_now(state: &mut State, key: &Key) {
    take_over(state, key);
    as_one_write(state, key, |state| {
        if let Some(attempt) = reconcile::begin(state, key) {
            let failure = verdict::check(state, &attempt.release).err();
            finish(state, attempt, failure);
        }
    });
}

/// Stops what Flux was doing with a HelmRelease, but never an uninstall.
fn take_over(state: &mut State, key: &Key) {
    if state
        .releases
        .get(key)
        .is_some_and(|it| it.deleted.is_none())
    {
        state.queue.forget(key);
        publish::edit(state, key, |release, _| {
            release.add_finalizer();
            release.set_by_hand = None;
        });
    }
}

fn as_one_write(state: &mut State, key: &Key, steps: impl FnOnce(&mut State)) {
    let outer = std::mem::replace(&mut state.batching, true);
    steps(state);
    state.batching = false;
    publish::sync(state, key);
    state.batching = outer;
}

fn finish(state: &mut State, mut attempt: Attempt, failure: Option<String>) {
    if failure.is_none() {
        let dropped = helm::apply(state, &mut attempt);
        dropped.iter().for_each(|child| helm::erase(state, child));
        let record = state.records.get(&attempt.release.key);
        let children = record.map(|it| it.children.clone()).unwrap_or_default();
        let outer = std::mem::take(&mut state.batching);
        for child in &children {
            if !state
                .releases
                .get(child)
                .is_some_and(HelmRelease::is_current)
            {
                reconcile_now(state, child);
            }
        }
        state.batching = outer;
    }
    reconcile::conclude(state, attempt, failure);
}

/// Runs an attempt on the stored spec with the outcome that a test has chosen.
pub(crate) fn conclude_by_hand(state: &mut State, key: &Key, ready: bool) {
    take_over(state, key);
    let began_from = publish::resource_version(state, key);
    as_one_write(state, key, |state| {
        let attempt = reconcile::start(state, state.releases[key].clone(), began_from);
        let failure = (!ready).then(|| "the simulator was told to fail it".to_owned());
        finish(state, attempt, failure);
        publish::edit(state, key, |release, _| {
            release.set_by_hand = Some(release.generation)
        });
    });
}

/// The generations and Events follow `Ready` as they would have under Flux: `Unknown` starts an
/// attempt on the stored spec, and the next other state is that attempt's outcome.
pub(crate) fn set_status(state: &mut State, key: &Key, shown: ApplicationStatus) {
    let before = state.releases[key].clone();
    let mut began_from = publish::resource_version(state, key);
    let old = before.status.conditions.get(READY);
    let new = shown
        .conditions
        .get(READY)
        .filter(|new| Some(*new) != old)
        .cloned();
    let was_attempting = old.is_some_and(|it| it.status == "Unknown");
    as_one_write(state, key, |state| {
        take_over(state, key);
        publish::edit(state, key, |release, _| {
            if new.is_some() && !was_attempting {
                reconcile::note_attempt(&mut release.status, &before);
                release.attempt_began_from = began_from;
            }
            if let Some(attempt) = &release.status.last_attempted
                && new.as_ref().is_some_and(|it| it.status != "Unknown")
            {
                release.status.observed_generation = attempt.generation;
            }
            began_from = release.attempt_began_from;
            release.set_by_hand = Some(release.generation);
            release.workloads_set_by_hand = shown.conditions.get(WORKLOADS_READY).is_some();
            release.status.conditions = shown.conditions;
            release.status.last_attempted_revision = shown.version;
        });
    });
    if let Some(outcome) = new.filter(|it| was_attempting && it.status != "Unknown") {
        let token = before
            .status
            .last_attempted
            .as_ref()
            .map(|it| it.config_digest.clone());
        messages::emit(
            state,
            (&before, began_from),
            &outcome.reason,
            outcome.message,
            token,
        );
    }
    state.enqueue_after(key, INTERVAL);
}

/// Deletes a HelmRelease. With no installer, what was installed by hand is uninstalled at once.
pub(crate) fn delete_release(state: &mut State, key: &Key) {
    releases::delete(state, key);
    if !state.settings.installer.running
        && let Some(attempt) = uninstall::begin(state, key)
    {
        uninstall::conclude(state, &attempt, None);
    }
}
