//! Flux's helm-controller: attempts, their outcomes, retries and uninstalls.

use std::{sync::Arc, time::Duration};

use serde_json::Value;

use super::{monitors, namespaces, outputs, publish, verdict};
use crate::{
    Fault, FaultKind,
    charts::{self, tenant::MODULES},
    state::{
        NamespaceChange, State,
        object::Key,
        release::{CHART_VERSION, HelmRelease, Installed, Phase},
        status::{READY, RELEASED, Report, Status, WORKLOADS_READY},
        tables::NAMESPACES,
        tenancy::{is_tenant_namespace, namespace_of_tenant},
    },
};

/// How often Flux looks at a release that nothing has changed.
const RECONCILE_INTERVAL: Duration = Duration::from_secs(300);

/// Enters a phase, and cancels the step that was scheduled.
fn enter(state: &mut State, key: &Key, phase: Phase) -> u64 {
    let ticket = state.next_serial();
    if let Some(release) = state.releases.get_mut(key) {
        (release.phase, release.ticket, release.last_reconciled) = (phase, ticket, state.now);
    }
    ticket
}

fn schedule(
    state: &mut State,
    key: &Key,
    phase: Phase,
    delay: Duration,
    step: fn(&mut State, &Key),
) {
    let (ticket, key) = (enter(state, key, phase), key.clone());
    state.after(delay, move |state| {
        if state
            .releases
            .get(&key)
            .is_some_and(|release| release.ticket == ticket)
        {
            step(state, &key);
        }
    });
}

pub(super) fn queue(state: &mut State, key: &Key) {
    schedule(
        state,
        key,
        Phase::Queued,
        state.settings.installer.stale,
        begin,
    );
}

fn begin(state: &mut State, key: &Key) {
    publish::edit(state, key, |release, _| release.has_finalizer = true);
    if needs_attempt(state, key) {
        publish::edit(state, key, |release, now| {
            let message = format!(
                "Running '{}' action with timeout of 10m0s",
                release.action()
            );
            let report = Report {
                holds: None,
                reason: "Progressing",
                message,
            };
            release.status.version = Some(CHART_VERSION.into());
            release.status.set(READY, &report, now);
        });
        let phase = Phase::Attempting(state.releases[key].values.clone());
        schedule(state, key, phase, state.settings.installer.install, finish);
    }
}

/// Whether Helm has work to do. If not, the outcome is reported here.
fn needs_attempt(state: &mut State, key: &Key) -> bool {
    let release = &state.releases[key];
    if !is_tenant_namespace(&key.namespace) {
        let message = format!(
            "could not resolve the values Secret '{}/cozystack-values'",
            key.namespace
        );
        let report = Report {
            holds: Some(false),
            reason: "ValuesError",
            message,
        };
        publish::edit(state, key, |release, now| {
            release.status.set(READY, &report, now)
        });
        schedule(
            state,
            key,
            Phase::Idle,
            state.settings.installer.retry,
            begin,
        );
        return false;
    }
    let Some(good) = release
        .installed
        .as_ref()
        .filter(|it| it.values == release.values)
    else {
        return true;
    };
    set_outcome(state, key, &good.report.clone());
    enter(state, key, Phase::Idle);
    false
}

fn finish(state: &mut State, key: &Key) {
    let Phase::Attempting(values) = state.releases[key].phase.clone() else {
        return;
    };
    let verdict = verdict::verdict(state, &state.releases[key], &values);
    let failed = verdict.is_err();
    conclude(state, key, values.clone(), verdict);
    let release = &state.releases[key];
    if release.deleted.is_some() {
        begin_uninstall(state, key);
    } else if release.values != values {
        publish::edit(state, key, |release, _| release.has_finalizer = true);
        queue(state, key);
    } else if failed {
        schedule(
            state,
            key,
            Phase::Idle,
            state.settings.installer.retry,
            begin,
        );
    } else {
        enter(state, key, Phase::Idle);
    }
}

/// Reaches the outcome for the stored values with no delay.
pub(super) fn reconcile_now(state: &mut State, key: &Key) {
    if needs_attempt(state, key) {
        enter(
            state,
            key,
            Phase::Attempting(state.releases[key].values.clone()),
        );
        finish(state, key);
        if state.releases[key].status.has(WORKLOADS_READY) {
            set_workloads(state, key, true, false);
        }
    }
}

fn conclude(state: &mut State, key: &Key, values: Value, verdict: Result<(), String>) {
    let Some(release) = state.releases.get_mut(key) else {
        return;
    };
    release.status.version = Some(CHART_VERSION.into());
    let revision = release.installed.as_ref().map_or(1, |it| it.revision + 1);
    let report = release.outcome(revision, &verdict);
    if verdict.is_ok() {
        release.installed = Some(Installed {
            values,
            revision,
            report: report.clone(),
        });
        outputs::make_outputs(state, key);
        render_tenant(state, key);
        if revision == 1 {
            start_workloads(state, key);
        }
    }
    set_outcome(state, key, &report);
}

fn set_outcome(state: &mut State, key: &Key, report: &Report) {
    publish::edit(state, key, |release, now| {
        release.status.set(READY, report, now);
        release.status.set(RELEASED, report, now);
    });
}

fn start_workloads(state: &mut State, key: &Key) {
    let release = &state.releases[key];
    if !state.settings.installer.running || !charts::of(&release.kind).monitored {
        return;
    }
    let (key, uid) = (key.clone(), release.uid.clone());
    set_workloads(state, &key, false, false);
    state.after(state.settings.installer.workloads, move |state| {
        if state
            .releases
            .get(&key)
            .is_some_and(|release| release.uid == uid)
        {
            set_workloads(state, &key, true, false);
        }
    });
}

pub(crate) fn set_workloads(state: &mut State, key: &Key, ready: bool, by_hand: bool) {
    let report = Report::of_workloads(Some(ready));
    publish::edit(state, key, |release, now| {
        if by_hand || !release.workloads_set_by_hand {
            release.workloads_set_by_hand = by_hand;
            release.status.set(WORKLOADS_READY, &report, now);
        }
    });
}

pub(crate) fn conclude_by_hand(state: &mut State, key: &Key, ready: bool) {
    let verdict = ready
        .then_some(())
        .ok_or_else(|| "the simulator was told to fail it".to_owned());
    take_over(state, key);
    conclude(state, key, state.releases[key].values.clone(), verdict);
}

pub(crate) fn set_status(state: &mut State, key: &Key, status: Status) {
    take_over(state, key);
    publish::edit(state, key, |release, _| {
        release.workloads_set_by_hand = status.has(WORKLOADS_READY);
        release.status = status;
    });
}

/// Stops an attempt, but never an uninstall.
fn take_over(state: &mut State, key: &Key) {
    let release = &state.releases[key];
    if release.deleted.is_none() {
        enter(state, key, Phase::Idle);
    } else if release.phase != Phase::Idle {
        begin_uninstall(state, key);
    }
}

pub(super) fn begin_uninstall(state: &mut State, key: &Key) {
    schedule(
        state,
        key,
        Phase::Idle,
        state.settings.installer.uninstall,
        |state, key| {
            let release = &state.releases[key];
            if let Some(installed) = &release.installed {
                let message = release.succeeded("uninstall", installed.revision);
                set_outcome(
                    state,
                    key,
                    &Report {
                        holds: Some(false),
                        reason: "UninstallSucceeded",
                        message,
                    },
                );
            }
            uninstall(state, key);
        },
    );
}

/// Removes a release and all that it made.
pub(super) fn uninstall(state: &mut State, key: &Key) {
    let Some(release) = publish::remove(state, key) else {
        return;
    };
    for (table, name) in &release.outputs {
        state.store.remove(table, &Key::new(&key.namespace, name));
    }
    if charts::of(&release.kind).makes_namespace && release.installed.is_some() {
        remove_namespace(state, &namespace_of_tenant(&key.namespace, &release.name));
    }
}

/// The release as a write would leave it, and whether its values are new.
fn written(state: &mut State, mut draft: HelmRelease) -> (HelmRelease, bool) {
    if let Some(mut release) = state.releases.get(&draft.key).cloned() {
        let changed = release.overwrite(draft);
        return (release, changed);
    }
    draft.uid = state.new_uid();
    draft.created = state.timestamp();
    draft.has_finalizer = state.settings.installer.running;
    if let Some(report) = monitors::monitored(state, &draft.kind, &draft.key.namespace, &draft.name)
    {
        draft.status.set(WORKLOADS_READY, &report, &draft.created);
        draft.workloads_set_by_hand = true;
    }
    (draft, true)
}

/// The answer to a dry run that is honoured.
pub(crate) fn dry_run(state: &mut State, draft: HelmRelease) -> Arc<Value> {
    let shown = written(state, draft).0.to_json();
    Arc::new(publish::under_live_version(state, shown))
}

pub(crate) fn write_release(state: &mut State, draft: HelmRelease) -> Arc<Value> {
    let (mut release, changed) = written(state, draft);
    let (key, running) = (release.key.clone(), state.settings.installer.running);
    if state.is_v1_6_2() && release.deleted.is_some() {
        record_on(state, FaultKind::UpdatedWhileTerminating, &release);
        let shown = publish::under_live_version(state, release.to_json());
        publish::remove(state, &key);
        return Arc::new(shown);
    }
    if state.is_v1_6_2() && running {
        // Flux puts the finalizer back at once only if the values changed and it is not busy.
        release.has_finalizer = changed && !matches!(release.phase, Phase::Attempting(_));
        if !release.has_finalizer {
            await_periodic_reconcile(state, &release);
        }
    }
    let starts = changed && release.phase == Phase::Idle && release.deleted.is_none();
    let shown = publish::publish(state, release.to_json());
    state.releases.insert(key.clone(), release);
    if starts && running {
        queue(state, &key);
    }
    shown
}

fn await_periodic_reconcile(state: &mut State, release: &HelmRelease) {
    let idle = state
        .now
        .saturating_sub(release.last_reconciled)
        .as_millis();
    let into_interval = Duration::from_millis((idle % RECONCILE_INTERVAL.as_millis()) as u64);
    let (key, uid) = (release.key.clone(), release.uid.clone());
    state.after(RECONCILE_INTERVAL - into_interval, move |state| {
        publish::edit(state, &key, |release, _| {
            release.has_finalizer |= release.uid == uid
        });
    });
}

/// Stores a release as if that had happened long ago.
pub(crate) fn seed_release(state: &mut State, draft: HelmRelease) {
    let lag = std::mem::take(&mut state.lag);
    let (mut release, _) = written(state, draft);
    let key = release.key.clone();
    release.has_finalizer = state.settings.installer.running;
    publish::publish(state, release.to_json());
    state.releases.insert(key.clone(), release);
    if state.settings.installer.running {
        reconcile_now(state, &key);
    }
    state.lag = lag;
}

pub(crate) fn delete_release(state: &mut State, key: &Key) {
    let Some(release) = state.releases.get(key).filter(|it| it.deleted.is_none()) else {
        return;
    };
    let attempting = matches!(release.phase, Phase::Attempting(_));
    if !state.settings.installer.running {
        uninstall(state, key);
    } else if release.has_finalizer {
        publish::edit(state, key, |release, now| {
            release.deleted = Some(now.to_owned())
        });
        if !attempting {
            begin_uninstall(state, key);
        }
    } else if let Some(release) = publish::remove(state, key)
        && (attempting || release.installed.is_some())
    {
        record_on(state, FaultKind::OrphanedWorkload, &release);
    }
}

fn record_on(state: &mut State, kind: FaultKind, release: &HelmRelease) {
    state.faults.push(Fault::new(
        kind,
        &release.kind,
        &release.key.namespace,
        &release.name,
    ));
}

/// Removes a namespace with all that it holds, nested tenants included.
pub(crate) fn remove_namespace(state: &mut State, name: &str) {
    let held: Vec<_> = state.releases_in(name).map(|it| it.key.clone()).collect();
    held.iter().for_each(|key| uninstall(state, key));
    state.store.purge(name);
    state.store.remove(NAMESPACES, &Key::new("", name));
    namespaces::tell_fallback(state, NamespaceChange::Deleted(name.to_owned()));
}

/// Does nothing for a release of another kind.
pub(super) fn render_tenant(state: &mut State, key: &Key) {
    let tenant = &state.releases[key];
    let Some(installed) = tenant
        .installed
        .as_ref()
        .filter(|_| charts::of(&tenant.kind).makes_namespace)
    else {
        return;
    };
    let spec = installed.values.clone();
    let namespace = namespace_of_tenant(&key.namespace, &tenant.name);
    namespaces::make_namespace(state, &namespace, &spec);
    for (kind, name) in MODULES {
        let Some(definition) = state.catalog.get(kind) else {
            continue;
        };
        let module = HelmRelease::new(definition, &namespace, name, Value::Null);
        let wanted = name == "info" || spec[name] == true;
        match state.releases.get(&module.key) {
            None if wanted => seed_release(
                state,
                HelmRelease {
                    is_module: true,
                    ..module
                },
            ),
            Some(present) if !wanted && present.is_module => uninstall(state, &module.key),
            _ => {}
        }
    }
}
