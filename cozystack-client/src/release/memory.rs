//! What this client has seen of each application, beyond what the next read can show.

use std::{
    collections::{HashMap, HashSet},
    sync::Mutex,
    time::Duration,
};

use cozystack_models::{__private::scrub_status, Application, DynamicApp, Observed};
use cozystack_schema::{__private::Scrubber, Definition};
use serde_json::Value;
use tokio::time::Instant;

use crate::{ObjectId, content::version, last_write::LastWrite, locked, readiness::Attribution};

/// An application that has not been read for so long is forgotten.
const REMEMBERED: Duration = Duration::from_secs(24 * 3600);

#[derive(Default)]
pub(crate) struct Memory(Mutex<State>);

#[derive(Default)]
struct State {
    entries: HashMap<ObjectId, Entry>,
    sweep_at_size: usize,
}

#[derive(Default)]
struct Entry {
    used_at: Option<Instant>,
    uid: Option<String>,
    attribution: Attribution,
    /// A failure can quote any earlier spec, also one from before the application was created again.
    secrets: HashSet<Value>,
    /// The `resourceVersion` whose secrets were last added.
    secrets_version: Option<String>,
    deletion: Option<Box<Deletion>>,
}

/// A delete of this client's that is not yet known to have uninstalled.
#[derive(Clone)]
pub(crate) struct Deletion {
    pub(crate) last: Observed<DynamicApp>,
    /// The spec as it was stored, as far as that is known.
    pub(crate) spec: Value,
    pub(crate) state: DeletionState,
    pub(crate) since: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeletionState {
    /// It may be deleted by now, with or without an uninstall.
    Unknown,
    /// It was seen to wait for Flux.
    Terminating,
    /// It is gone, and Flux's Event of the uninstall has not come yet.
    Gone,
    /// It is gone, and its workload is not.
    Orphaned,
}

impl Memory {
    /// Notes the read's secrets, and masks in its status all that were ever noted.
    pub(crate) fn mask<K: Application>(&self, definition: &Definition, live: &mut Observed<K>) {
        let version = &live.metadata().resource_version;
        self.of_read(live, |entry| {
            if version.is_none() || entry.secrets_version != *version {
                entry.secrets_version.clone_from(version);
                entry.note(definition, live.spec_json().unwrap_or(&Value::Null));
            }
        });
        if live.status().conditions.iter().any(|it| !it.is_true()) {
            let mut scrubber = definition.scrubber(&Value::Null);
            self.add_secrets(&id(live), &mut scrubber);
            scrub_status(live, &scrubber);
        }
    }

    /// Notes the secrets of a spec that is about to be written.
    pub(crate) fn note_secrets(&self, definition: &Definition, object: &ObjectId, spec: &Value) {
        self.with(object, |entry| entry.note(definition, spec));
    }

    pub(crate) fn add_secrets(&self, object: &ObjectId, scrubber: &mut Scrubber) {
        self.with(object, |entry| {
            entry.secrets.iter().for_each(|secret| scrubber.add(secret));
        });
    }

    pub(crate) fn attribute<K: Application, T>(
        &self,
        live: &Observed<K>,
        call: impl FnOnce(&mut Attribution) -> T,
    ) -> T {
        self.of_read(live, |entry| call(&mut entry.attribution))
    }

    pub(crate) fn deletion(&self, object: &ObjectId) -> Option<Deletion> {
        self.with(object, |entry| entry.deletion.as_deref().cloned())
    }

    pub(crate) fn set_deletion(&self, object: &ObjectId, deletion: Option<Deletion>) {
        self.with(object, |entry| entry.deletion = deletion.map(Box::new));
    }

    fn of_read<K: Application, T>(
        &self,
        live: &Observed<K>,
        call: impl FnOnce(&mut Entry) -> T,
    ) -> T {
        self.with(&id(live), |entry| {
            let uid = &live.metadata().uid;
            if entry.uid != *uid {
                entry.uid.clone_from(uid);
                entry.attribution = Attribution::default();
                // A successor takes the Helm release over. A watch may also still show a predecessor.
                entry.deletion.take_if(|deletion| {
                    deletion.last.metadata().uid != *uid
                        && version(live) > version(&deletion.last)
                        && LastWrite::of(live).deleting.is_none()
                });
            }
            call(entry)
        })
    }

    fn with<T>(&self, object: &ObjectId, call: impl FnOnce(&mut Entry) -> T) -> T {
        let state = &mut *locked(&self.0);
        // Sweeps only once the map has doubled, so that a read costs constant time on average.
        if state.entries.len() >= state.sweep_at_size {
            let is_fresh = |at: Instant| at.elapsed() < REMEMBERED;
            state
                .entries
                .retain(|_, it| it.used_at.is_some_and(is_fresh));
            state.sweep_at_size = 2 * state.entries.len() + 64;
        }
        let entry = state.entries.entry(object.clone()).or_default();
        entry.used_at = Some(Instant::now());
        call(entry)
    }
}

impl Entry {
    fn note(&mut self, definition: &Definition, spec: &Value) {
        let secrets = definition.secrets(spec).into_iter();
        self.secrets
            .extend(secrets.map(|(_, secret)| secret.clone()));
    }
}

fn id<K: Application>(live: &Observed<K>) -> ObjectId {
    ObjectId::new(
        live.kind(),
        live.namespace().unwrap_or_default(),
        live.name(),
    )
}
