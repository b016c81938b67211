//! One reconcile of a terminating HelmRelease.

use super::{helm, messages};
use crate::{
    controllers::{publish, releases},
    state::{
        State,
        object::Key,
        queue::{Action, Attempt},
        release::{FINALIZER, HelmRelease},
        status::{READY, RELEASED},
    },
};

/// Returns the attempt, unless the HelmRelease has gone at once.
pub(super) fn begin(state: &mut State, key: &Key) -> Option<Attempt> {
    let release = state.releases.get(key)?.clone();
    if release.suspend {
        drop_finalizer(state, &release);
        return None;
    }
    Some(Attempt {
        action: Action::Uninstall,
        began_from: publish::resource_version(state, key),
        release,
        started: state.now,
        applied: false,
        accounts: None,
    })
}

/// Flux uninstalls only a revision that it has seen under this HelmRelease.
pub(super) fn has_work(state: &State, attempt: &Attempt) -> bool {
    !attempt.release.status.history.is_empty() && state.records.contains_key(&attempt.release.key)
}

/// Helm deletes its record even when the uninstall fails, so the next attempt finds nothing.
pub(super) fn conclude(state: &mut State, attempt: &Attempt, failure: Option<String>) {
    let (release, key) = (&attempt.release, &attempt.release.key);
    let Some(latest) = release.status.history.first() else {
        // A status that a test has set tells of an install, though Helm has no record of it.
        if release.status.conditions.is_true(RELEASED) {
            let message = messages::outcome(Action::Uninstall, release, 1, None);
            let (subject, reason) = (
                (release, attempt.began_from),
                Action::Uninstall.reason(true),
            );
            messages::emit(
                state,
                subject,
                &reason,
                message,
                Some(release.config_digest()),
            );
        }
        publish::patch_status(state, release, |status, stamp| {
            if let Some(ready) = status.conditions.get(READY).cloned() {
                status.conditions.set(ready, stamp);
            }
        });
        return drop_finalizer(state, release);
    };
    let (succeeded, version) = (failure.is_none(), latest.version);
    let reason = Action::Uninstall.reason(succeeded);
    let mut message = messages::outcome(Action::Uninstall, release, version, failure.as_deref());
    if has_work(state, attempt) {
        helm::purge(state, key);
        let (subject, token) = ((release, attempt.began_from), latest.config_digest.clone());
        messages::emit(state, subject, &reason, message.clone(), Some(token));
    } else {
        let Key { namespace, name } = key;
        message = format!(
            "Release {namespace}/{name}.v{version} was not found, assuming it is uninstalled"
        );
    }
    publish::patch_status(state, release, |status, stamp| {
        status
            .conditions
            .set_outcome(false, &reason, &message, stamp);
        if let Some(latest) = status.history.first_mut().filter(|_| !succeeded) {
            latest.status = "uninstalling";
            status.failures += 1;
        }
    });
    match succeeded {
        true => drop_finalizer(state, release),
        false => state.enqueue_after(key, state.settings.installer.stale),
    }
}

fn drop_finalizer(state: &mut State, read: &HelmRelease) {
    match state
        .releases
        .get(&read.key)
        .filter(|it| it.uid == read.uid)
    {
        Some(live) if live.finalizers.iter().all(|each| each == FINALIZER) => {
            releases::remove(state, &read.key);
        }
        Some(_) => publish::edit(state, &read.key, |release, _| {
            release.finalizers.retain(|each| each != FINALIZER);
        }),
        None => {}
    }
}
