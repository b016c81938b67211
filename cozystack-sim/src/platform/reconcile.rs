//! Flux's helm-controller: attempts, their outcomes, retries and uninstalls.

use std::time::Duration;

use serde_json::Value;

use super::{
    release::{CHART_VERSION, Installed, Phase},
    status::{READY, RELEASED, Report, Status, WORKLOADS_READY},
    tenancy::{is_tenant_namespace, namespace_of_tenant},
};
use crate::{store::Key, world::World};

/// The kinds whose chart has no WorkloadMonitor.
const UNMONITORED: [&str; 4] = ["ExternalDNS", "Info", "Tenant", "VirtualPrivateCloud"];

impl World {
    /// Enters a phase, and cancels the step that was scheduled.
    fn enter(&mut self, key: &Key, phase: Phase) -> u64 {
        let ticket = self.next_serial();
        if let Some(release) = self.releases.get_mut(key) {
            (release.phase, release.ticket, release.last_reconciled) = (phase, ticket, self.now);
        }
        ticket
    }

    fn schedule(&mut self, key: &Key, phase: Phase, delay: Duration, step: fn(&mut World, &Key)) {
        let (ticket, key) = (self.enter(key, phase), key.clone());
        self.after(delay, move |world| {
            if world
                .releases
                .get(&key)
                .is_some_and(|release| release.ticket == ticket)
            {
                step(world, &key);
            }
        });
    }

    pub(super) fn queue(&mut self, key: &Key) {
        self.schedule(
            key,
            Phase::Queued,
            self.settings.installer.stale,
            Self::begin,
        );
    }

    fn begin(&mut self, key: &Key) {
        self.edit(key, |release, _| release.has_finalizer = true);
        if self.needs_attempt(key) {
            self.edit(key, |release, now| {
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
            let phase = Phase::Attempting(self.releases[key].values.clone());
            self.schedule(key, phase, self.settings.installer.install, Self::finish);
        }
    }

    /// Whether Helm has work to do. If not, the outcome is reported here.
    fn needs_attempt(&mut self, key: &Key) -> bool {
        let release = &self.releases[key];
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
            self.edit(key, |release, now| release.status.set(READY, &report, now));
            self.schedule(key, Phase::Idle, self.settings.installer.retry, Self::begin);
            return false;
        }
        let Some(good) = release
            .installed
            .as_ref()
            .filter(|it| it.values == release.values)
        else {
            return true;
        };
        self.report(key, &good.report.clone());
        self.enter(key, Phase::Idle);
        false
    }

    fn finish(&mut self, key: &Key) {
        let Phase::Attempting(values) = self.releases[key].phase.clone() else {
            return;
        };
        let verdict = self.verdict(&self.releases[key], &values);
        let failed = verdict.is_err();
        self.conclude(key, values.clone(), verdict);
        let release = &self.releases[key];
        if release.deleted.is_some() {
            self.begin_uninstall(key);
        } else if release.values != values {
            self.edit(key, |release, _| release.has_finalizer = true);
            self.queue(key);
        } else if failed {
            self.schedule(key, Phase::Idle, self.settings.installer.retry, Self::begin);
        } else {
            self.enter(key, Phase::Idle);
        }
    }

    /// Reaches the outcome for the stored values with no delay.
    pub(super) fn settle(&mut self, key: &Key) {
        if self.needs_attempt(key) {
            self.enter(key, Phase::Attempting(self.releases[key].values.clone()));
            self.finish(key);
            if self.releases[key].status.has(WORKLOADS_READY) {
                self.set_workloads(key, true, false);
            }
        }
    }

    fn conclude(&mut self, key: &Key, values: Value, verdict: Result<(), String>) {
        let Some(release) = self.releases.get_mut(key) else {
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
            self.make_outputs(key);
            self.render_tenant(key);
            if revision == 1 {
                self.start_workloads(key);
            }
        }
        self.report(key, &report);
    }

    fn report(&mut self, key: &Key, report: &Report) {
        self.edit(key, |release, now| {
            release.status.set(READY, report, now);
            release.status.set(RELEASED, report, now);
        });
    }

    fn start_workloads(&mut self, key: &Key) {
        let release = &self.releases[key];
        if !self.settings.installer.running || UNMONITORED.contains(&release.kind.as_str()) {
            return;
        }
        let (key, uid) = (key.clone(), release.uid.clone());
        self.set_workloads(&key, false, false);
        self.after(self.settings.installer.workloads, move |world| {
            if world
                .releases
                .get(&key)
                .is_some_and(|release| release.uid == uid)
            {
                world.set_workloads(&key, true, false);
            }
        });
    }

    pub(crate) fn set_workloads(&mut self, key: &Key, ready: bool, by_hand: bool) {
        let report = Report::of_workloads(Some(ready));
        self.edit(key, |release, now| {
            if by_hand || !release.workloads_set_by_hand {
                release.workloads_set_by_hand = by_hand;
                release.status.set(WORKLOADS_READY, &report, now);
            }
        });
    }

    pub(crate) fn conclude_by_hand(&mut self, key: &Key, ready: bool) {
        let verdict = ready
            .then_some(())
            .ok_or_else(|| "the simulator was told to fail it".to_owned());
        self.take_over(key);
        self.conclude(key, self.releases[key].values.clone(), verdict);
    }

    pub(crate) fn set_status(&mut self, key: &Key, status: Status) {
        self.take_over(key);
        self.edit(key, |release, _| {
            release.workloads_set_by_hand = status.has(WORKLOADS_READY);
            release.status = status;
        });
    }

    /// Stops an attempt, but never an uninstall.
    fn take_over(&mut self, key: &Key) {
        let release = &self.releases[key];
        if release.deleted.is_none() {
            self.enter(key, Phase::Idle);
        } else if release.phase != Phase::Idle {
            self.begin_uninstall(key);
        }
    }

    pub(super) fn begin_uninstall(&mut self, key: &Key) {
        self.schedule(
            key,
            Phase::Idle,
            self.settings.installer.uninstall,
            |world, key| {
                let release = &world.releases[key];
                if let Some(installed) = &release.installed {
                    let message = release.succeeded("uninstall", installed.revision);
                    world.report(
                        key,
                        &Report {
                            holds: Some(false),
                            reason: "UninstallSucceeded",
                            message,
                        },
                    );
                }
                world.uninstall(key);
            },
        );
    }

    /// Removes a release and all that it made.
    pub(super) fn uninstall(&mut self, key: &Key) {
        let Some(release) = self.withdraw(key) else {
            return;
        };
        for (table, name) in &release.outputs {
            self.store.remove(table, &Key::new(&key.namespace, name));
        }
        if release.kind == "Tenant" && release.installed.is_some() {
            self.remove_namespace(&namespace_of_tenant(&key.namespace, &release.name));
        }
    }
}
