//! One reconcile of a HelmRelease that is not terminating, with Flux's status writes in their order.

use std::time::Duration;

use super::messages;
use crate::{
    controllers::{publish, releases},
    state::{
        State,
        object::Key,
        queue::{Action, Attempt},
        release::{CHART_VERSION, HelmRelease},
        status::{Condition, LastAttempted, READY, RECONCILING, RELEASED, Snapshot, Stamp, Status},
        tenancy::is_tenant_namespace,
    },
};

/// How often Flux looks at a HelmRelease that nothing has changed.
pub(super) const INTERVAL: Duration = Duration::from_secs(300);
const MAX_HISTORY: usize = 5;

/// Returns the attempt, if Helm has work to do.
pub(super) fn begin(state: &mut State, key: &Key) -> Option<Attempt> {
    let release = state.releases.get(key)?.clone();
    let began_from = publish::resource_version(state, key);
    if !release.has_finalizer() {
        publish::edit(state, key, |release, _| release.add_finalizer());
        publish::patch_status(state, &release, |status, _| note_request(status, &release));
        state.enqueue_after(key, state.settings.installer.stale);
        return None;
    }
    if release.suspend {
        publish::patch_status(state, &release, |status, _| observe(status, &release));
        return None;
    }
    if release.set_by_hand == Some(release.generation) {
        state.enqueue_after(key, INTERVAL);
        return None;
    }
    publish::patch_status(state, &release, |status, stamp| {
        set_reconciling(status, "Progressing", "Fulfilling prerequisites", stamp);
    });
    if !is_tenant_namespace(&key.namespace) {
        lack_values(state, &release, began_from);
        None
    } else if is_in_sync(state, &release) {
        confirm(state, &release);
        None
    } else {
        Some(start(state, release, began_from))
    }
}

fn set_reconciling(status: &mut Status, reason: &str, message: &str, stamp: &Stamp) {
    let condition = Condition::new(RECONCILING, Some(true), reason, message);
    status.conditions.set(condition, stamp);
}

fn note_request(status: &mut Status, release: &HelmRelease) {
    if let Some(request) = release.requested_at() {
        status.last_handled_reconcile_at = Some(request.clone());
    }
}

/// Ends a reconcile. The generation is the one that the worker read, and may be old by now.
fn observe(status: &mut Status, release: &HelmRelease) {
    note_request(status, release);
    status.observed_generation = release.generation;
}

pub(super) fn note_attempt(status: &mut Status, release: &HelmRelease) {
    let config_digest = release.config_digest();
    if (status.last_attempted.as_ref()).is_some_and(|it| it.config_digest != config_digest) {
        status.failures = 0;
    }
    status.last_attempted_revision = Some(CHART_VERSION.into());
    status.last_attempted = Some(LastAttempted {
        generation: release.generation,
        config_digest,
        storage_namespace: release.key.namespace.clone(),
    });
}

/// The reconcile ends in an error, so `observedGeneration` stays behind.
fn lack_values(state: &mut State, release: &HelmRelease, began_from: u64) {
    let secret = format!("{}/cozystack-values", release.key.namespace);
    let message = format!("could not resolve the values Secret '{secret}'");
    publish::patch_status(state, release, |status, stamp| {
        let condition = Condition::new(READY, Some(false), "ValuesError", &message);
        status.conditions.set(condition, stamp);
        note_request(status, release);
    });
    messages::emit(state, (release, began_from), "ValuesError", message, None);
    state.enqueue_after(&release.key, state.settings.installer.retry);
}

/// A record that this HelmRelease has never seen is upgraded, which takes it back.
fn is_in_sync(state: &State, release: &HelmRelease) -> bool {
    let latest = state
        .records
        .get(&release.key)
        .zip(release.status.history.first());
    latest.is_some_and(|(record, seen)| {
        (seen.version, seen.status) == (record.revision, "deployed")
            && seen.config_digest == release.config_digest()
            && !record.purged
    })
}

/// Helm has nothing to do, and there is no Event. An earlier failure turns into a success.
fn confirm(state: &mut State, release: &HelmRelease) {
    publish::patch_status(state, release, |status, stamp| {
        status.conditions.remove(RECONCILING);
        match status
            .conditions
            .get(RELEASED)
            .filter(|it| it.status == "True")
        {
            Some(it) => {
                let ready = Condition::new(READY, Some(true), &it.reason, &it.message);
                status.conditions.set(ready, stamp);
            }
            None => {
                let revision = status.history.first().map_or(1, |it| it.version);
                let message = messages::outcome(Action::Upgrade, release, revision, None);
                let reason = Action::Upgrade.reason(true);
                status
                    .conditions
                    .set_outcome(true, &reason, &message, stamp);
            }
        }
        note_attempt(status, release);
        observe(status, release);
    });
    state.enqueue_after(&release.key, INTERVAL);
}

pub(super) fn start(state: &mut State, release: HelmRelease, began_from: u64) -> Attempt {
    let action = match state.records.contains_key(&release.key) {
        true => Action::Upgrade,
        false => Action::Install,
    };
    publish::patch_status(state, &release, |status, stamp| {
        let message = messages::running(action, &release);
        set_reconciling(status, "Progressing", &message, stamp);
        let ready = Condition::new(READY, None, "Progressing", &message);
        status.conditions.set(ready, stamp);
        note_attempt(status, &release);
    });
    Attempt {
        action,
        release,
        began_from,
        started: state.now,
        applied: false,
        accounts: None,
    }
}

/// Reports an install's or an upgrade's outcome. Only one that was applied has a revision.
pub(super) fn conclude(state: &mut State, attempt: Attempt, failure: Option<String>) {
    let Attempt {
        action,
        release,
        began_from,
        applied,
        accounts,
        ..
    } = attempt;
    let (key, succeeded) = (&release.key, failure.is_none());
    let record = state.records.get_mut(key);
    let revision = record.as_ref().map_or(0, |record| record.revision);
    if let Some((record, accounts)) = record.zip(accounts).filter(|_| succeeded) {
        record.accounts = accounts;
    }
    let is_owned = state
        .releases
        .get(key)
        .is_some_and(|it| it.uid == release.uid);
    if revision == 0 || applied && is_owned {
        releases::withdraw_orphan_fault(state, &release.kind, &key.namespace, &release.name);
    }
    let reason = action.reason(succeeded);
    let message = messages::outcome(action, &release, revision, failure.as_deref());
    let mut logged = message.clone();
    // Helm's log has times in it, so such a failure is never counted on an earlier Event.
    if !succeeded && (applied || action == Action::Upgrade) {
        let time = state.clock.wall(state.now);
        logged += &format!(
            "\n\nLast Helm logs:\n\n{time:.9}: preparing {}",
            action.as_str()
        );
    }
    let token = Some(release.config_digest());
    messages::emit(state, (&release, began_from), &reason, logged, token);

    let report = |status: &mut Status, stamp: &Stamp| {
        status
            .conditions
            .set_outcome(succeeded, &reason, &message, stamp);
        status.last_attempted_release_action = Some(action.as_str());
        status.failures += u32::from(!succeeded);
        if applied {
            remember(status, &release, revision, succeeded, stamp);
        }
    };
    if applied {
        publish::patch_status(state, &release, report);
    }
    let retry = state.settings.installer.retry;
    publish::patch_status(state, &release, |status, stamp| {
        if !applied {
            report(status, stamp);
        }
        if succeeded {
            status.conditions.remove(RECONCILING);
        } else {
            let message = format!("retrying after {retry:?}");
            set_reconciling(status, "ProgressingWithRetry", &message, stamp);
        }
        observe(status, &release);
    });
    state.enqueue_after(key, if succeeded { INTERVAL } else { retry });
}

fn remember(
    status: &mut Status,
    release: &HelmRelease,
    version: u32,
    deployed: bool,
    stamp: &Stamp,
) {
    for older in status
        .history
        .iter_mut()
        .filter(|it| deployed && it.status == "deployed")
    {
        older.status = "superseded";
    }
    let snapshot = Snapshot {
        name: release.key.name.clone(),
        namespace: release.key.namespace.clone(),
        version,
        status: if deployed { "deployed" } else { "failed" },
        chart_name: release.chart_name(),
        chart_version: CHART_VERSION,
        config_digest: release.config_digest(),
        last_deployed: stamp.time.clone(),
    };
    status.history.insert(0, snapshot);
    status.history.truncate(MAX_HISTORY);
}
