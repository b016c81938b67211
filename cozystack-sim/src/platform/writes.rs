//! What a write or a delete does to a release, the finalizer gap included.

use std::{sync::Arc, time::Duration};

use serde_json::Value;

use super::{
    release::{Phase, Release},
    status::WORKLOADS_READY,
};
use crate::{
    Error, Fault, FaultKind,
    store::{Key, RELEASES},
    world::World,
};

/// How often Flux looks at a release that nothing has changed.
const RECONCILE_INTERVAL: Duration = Duration::from_secs(300);

impl World {
    pub(crate) fn locate(&self, kind: &str, namespace: &str, name: &str) -> Result<Key, Error> {
        let key = Key::new(namespace, &self.catalog.require(kind)?.release_name(name));
        match self.releases.get(&key) {
            Some(release) if release.kind == kind => Ok(key),
            _ => Err(Error::NoApplication {
                kind: kind.to_owned(),
                namespace: namespace.to_owned(),
                name: name.to_owned(),
            }),
        }
    }

    pub(crate) fn releases_in<'a>(
        &'a self,
        namespace: &'a str,
    ) -> impl Iterator<Item = &'a Release> {
        let onwards = self.releases.range(Key::new(namespace, "")..);
        (onwards.map(|(_, release)| release)).take_while(move |it| it.key.namespace == namespace)
    }

    /// Changes a release, if it is still there, and shows the change.
    pub(super) fn edit(&mut self, key: &Key, change: impl FnOnce(&mut Release, &str)) {
        let now = self.timestamp();
        let Some(release) = self.releases.get_mut(key) else {
            return;
        };
        change(release, &now);
        let shown = release.to_json();
        let shown = self.under_live_version(shown);
        if self.store.get(RELEASES, key) != Some(&shown) {
            self.publish(shown);
        }
    }

    fn under_live_version(&self, mut shown: Value) -> Value {
        if let Some(live) = self.store.get(RELEASES, &Key::of(&shown)) {
            shown["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
        }
        shown
    }

    fn publish(&mut self, release: Value) -> Arc<Value> {
        self.store
            .hold(RELEASES, &Key::of(&release), self.now, self.lag);
        self.store.put(RELEASES, release)
    }

    pub(super) fn withdraw(&mut self, key: &Key) -> Option<Release> {
        self.store.hold(RELEASES, key, self.now, self.lag);
        self.store.remove(RELEASES, key);
        self.releases.remove(key)
    }

    /// The release as a write would leave it, and whether its values are new.
    fn written(&mut self, mut draft: Release) -> (Release, bool) {
        if let Some(mut release) = self.releases.get(&draft.key).cloned() {
            let changed = release.overwrite(draft);
            return (release, changed);
        }
        draft.uid = self.new_uid();
        draft.created = self.timestamp();
        draft.has_finalizer = self.settings.installer.running;
        if let Some(report) = self.monitored(&draft.kind, &draft.key.namespace, &draft.name) {
            draft.status.set(WORKLOADS_READY, &report, &draft.created);
            draft.workloads_set_by_hand = true;
        }
        (draft, true)
    }

    /// The answer to a dry run that is honoured.
    pub(crate) fn rehearse(&mut self, draft: Release) -> Arc<Value> {
        let shown = self.written(draft).0.to_json();
        Arc::new(self.under_live_version(shown))
    }

    pub(crate) fn write_release(&mut self, draft: Release) -> Arc<Value> {
        let (mut release, changed) = self.written(draft);
        let (key, running) = (release.key.clone(), self.settings.installer.running);
        if self.is_v1_6_2() && release.deleted.is_some() {
            self.record_on(FaultKind::UpdatedWhileTerminating, &release);
            let shown = self.under_live_version(release.to_json());
            self.withdraw(&key);
            return Arc::new(shown);
        }
        if self.is_v1_6_2() && running {
            // Flux puts the finalizer back at once only if the values changed and it is not busy.
            release.has_finalizer = changed && !matches!(release.phase, Phase::Attempting(_));
            if !release.has_finalizer {
                self.await_periodic_reconcile(&release);
            }
        }
        let starts = changed && release.phase == Phase::Idle && release.deleted.is_none();
        let shown = self.publish(release.to_json());
        self.releases.insert(key.clone(), release);
        if starts && running {
            self.queue(&key);
        }
        shown
    }

    fn await_periodic_reconcile(&mut self, release: &Release) {
        let idle = self.now.saturating_sub(release.last_reconciled).as_millis();
        let into_interval = Duration::from_millis((idle % RECONCILE_INTERVAL.as_millis()) as u64);
        let (key, uid) = (release.key.clone(), release.uid.clone());
        self.after(RECONCILE_INTERVAL - into_interval, move |world| {
            world.edit(&key, |release, _| {
                release.has_finalizer |= release.uid == uid
            });
        });
    }

    /// Stores a release as if that had happened long ago.
    pub(crate) fn seed_release(&mut self, draft: Release) {
        let lag = std::mem::take(&mut self.lag);
        let (mut release, _) = self.written(draft);
        let key = release.key.clone();
        release.has_finalizer = self.settings.installer.running;
        self.publish(release.to_json());
        self.releases.insert(key.clone(), release);
        if self.settings.installer.running {
            self.settle(&key);
        }
        self.lag = lag;
    }

    pub(crate) fn delete_release(&mut self, key: &Key) {
        let Some(release) = self.releases.get(key).filter(|it| it.deleted.is_none()) else {
            return;
        };
        let attempting = matches!(release.phase, Phase::Attempting(_));
        if !self.settings.installer.running {
            self.uninstall(key);
        } else if release.has_finalizer {
            self.edit(key, |release, now| release.deleted = Some(now.to_owned()));
            if !attempting {
                self.begin_uninstall(key);
            }
        } else if let Some(release) = self.withdraw(key)
            && (attempting || release.installed.is_some())
        {
            self.record_on(FaultKind::OrphanedWorkload, &release);
        }
    }

    fn record_on(&mut self, kind: FaultKind, release: &Release) {
        self.faults.push(Fault::new(
            kind,
            &release.kind,
            &release.key.namespace,
            &release.name,
        ));
    }
}
