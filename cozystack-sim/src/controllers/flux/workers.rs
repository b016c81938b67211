//! The workers: each takes a HelmRelease from the queue, and is held until Helm returns.

use std::{task::Poll, time::Duration};

use super::{helm, messages, reconcile, uninstall, verdict};
use crate::{
    Hook, charts,
    controllers::releases,
    state::{
        State,
        object::Key,
        queue::{Action, Attempt},
        release::HelmRelease,
    },
};

/// Does all that can be done at this moment.
pub(crate) fn run(state: &mut State) {
    loop {
        let mut has_moved = false;
        for key in state.queue.attempts.keys().cloned().collect::<Vec<_>>() {
            has_moved |= advance(state, &key);
        }
        while let Some(key) = state.queue.take() {
            take(state, key);
            has_moved = true;
        }
        if !has_moved {
            return;
        }
    }
}

/// How long Helm works before it changes the chart's objects.
fn preparation(state: &State, action: Action) -> Duration {
    match action {
        Action::Uninstall => state.settings.installer.uninstall,
        Action::Install | Action::Upgrade => state.settings.installer.install,
    }
}

fn take(state: &mut State, key: Key) {
    let attempt = match state.releases.get(&key) {
        Some(release) if release.deleted.is_some() => uninstall::begin(state, &key),
        _ => reconcile::begin(state, &key),
    };
    let Some(attempt) = attempt else {
        return;
    };
    // An empty task is enough, since the workers run after each.
    state.after(preparation(state, attempt.action), |_| {});
    let queue = &mut state.queue;
    queue.attempts.insert(key, attempt);
    let is_parent = |it: &&Attempt| charts::of(&it.release.kind).makes_releases();
    let parents = queue.attempts.values().filter(is_parent).count();
    queue.most_parents = queue.most_parents.max(parents);
}

/// Takes an attempt one step on. Returns whether it could.
fn advance(state: &mut State, key: &Key) -> bool {
    let Some(attempt) = state.queue.attempts.get(key) else {
        return false;
    };
    let failure = if attempt.applied {
        match wait(state, attempt) {
            Poll::Ready(failure) => failure,
            Poll::Pending => return false,
        }
    } else if state.now - attempt.started < preparation(state, attempt.action) {
        return false;
    } else if attempt.action != Action::Uninstall
        && let Err(cause) = verdict::check(state, &attempt.release)
    {
        Some(cause)
    } else {
        apply(state, key);
        return true;
    };
    if let Some(attempt) = state.queue.attempts.remove(key) {
        match attempt.action {
            Action::Uninstall => uninstall::conclude(state, &attempt, failure),
            Action::Install | Action::Upgrade => reconcile::conclude(state, attempt, failure),
        }
        state.queue.done(key);
    }
    true
}

fn apply(state: &mut State, key: &Key) {
    let Some(mut attempt) = state.queue.attempts.remove(key) else {
        return;
    };
    let unwanted = match attempt.action {
        Action::Install | Action::Upgrade => helm::apply(state, &mut attempt),
        Action::Uninstall if uninstall::has_work(state, &attempt) => helm::dependents(state, key),
        Action::Uninstall => Vec::new(),
    };
    attempt.applied = true;
    unwanted.iter().for_each(|it| releases::delete(state, it));
    if wait(state, &attempt).is_pending() {
        let left = messages::timeout(&attempt.release).saturating_sub(state.now - attempt.started);
        state.after(left, |_| {});
    }
    state.queue.attempts.insert(key.clone(), attempt);
}

/// Helm waits for the chart's own HelmReleases, and then for its hook. Gives the cause of a failure.
fn wait(state: &State, attempt: &Attempt) -> Poll<Option<String>> {
    let (action, key) = (attempt.action, &attempt.release.key);
    let has_children_pending = match action {
        Action::Uninstall if !uninstall::has_work(state, attempt) => return Poll::Ready(None),
        Action::Uninstall => !helm::dependents(state, key).is_empty(),
        Action::Install | Action::Upgrade => state.records.get(key).is_some_and(|record| {
            let is_current = |child| {
                state
                    .releases
                    .get(child)
                    .is_some_and(HelmRelease::is_current)
            };
            !record.children.iter().all(is_current)
        }),
    };
    let hook = state.hooks.get(key).copied().unwrap_or_default();
    if has_children_pending || hook == Hook::Hangs {
        return match state.now - attempt.started < messages::timeout(&attempt.release) {
            true => Poll::Pending,
            false => Poll::Ready(Some("timed out waiting for the chart's objects".to_owned())),
        };
    }
    let Key { namespace, name } = key;
    let stage = if action == Action::Uninstall {
        "delete"
    } else {
        action.as_str()
    };
    let failure = format!("post-{stage} hooks failed: Job/{namespace}/{name}-hook has failed");
    Poll::Ready((hook == Hook::Fails).then_some(failure))
}
