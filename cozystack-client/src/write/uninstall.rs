//! Deleting an application so that its Helm release is uninstalled.
//!
//! Before v1.6.5 every update strips Flux's finalizer, and a delete without it leaves the workload
//! running. An operator puts the finalizer back first. A tenant cannot see it, but a watch shows
//! whether the delete waited for Flux. If it did not, creating the application again makes Flux
//! take the Helm release back, and a second delete uninstalls it.

use std::time::Duration;

use cozystack_models::{Application, DynamicApp, Observed};
use serde_json::json;
use tokio::time::Instant;

use super::{
    delete::{is_recreated, may_be_installed, restore_finalizer, send_delete},
    draft::{Draft, SpecChange},
    original::Original,
    send::create,
};
use crate::{
    BoxError, Error, ObjectId,
    collection::{Collection, History},
    last_write::{LastWrite, ReadyStamp},
    release::{Deletion, DeletionState, FluxEvents, HelmRelease},
};

type Live = Observed<DynamicApp>;

/// An idle Flux takes an update within a second, and that spares creating the application again.
const WAIT_FOR_FLUX: Duration = Duration::from_secs(3);
/// Flux sends its Event before it lets the HelmRelease go, but does not wait for it.
const EVENT_ARRIVES_WITHIN: Duration = Duration::from_secs(3);
/// After this a missing Event says nothing, since Kubernetes drops them after an hour.
const EVENTS_LAST: Duration = Duration::from_secs(50 * 60);
const MOST_RECREATIONS: u8 = 4;

/// A delete that is under way. Its state is in the client's memory and in the application's
/// annotation, so any later call can finish it.
#[derive(Clone)]
pub(crate) struct Uninstall {
    collection: Collection,
    object: ObjectId,
    /// The application that the caller means. A successor of the same name does not count.
    uid: Option<String>,
}

impl Uninstall {
    /// Deletes with no further check, and returns once a read shows it. The caller holds the
    /// object's lock.
    pub(crate) async fn start<K: Application>(
        collection: &Collection,
        live: &Observed<K>,
    ) -> Result<Self, Error> {
        let mut uninstall = Self::of(collection, live.name());
        let live: Live = live.clone().cast()?;
        uninstall.uid.clone_from(&live.metadata().uid);
        if live.is_terminating() {
            uninstall
                .remember(live, None, DeletionState::Terminating)
                .await?;
        } else if is_recreated(&live) {
            uninstall
                .remember(live, None, DeletionState::Unknown)
                .await?;
        } else {
            uninstall.delete(&live).await?;
        }
        Ok(uninstall)
    }

    /// Follows whatever delete of this name is under way, and starts none.
    pub(crate) fn of(collection: &Collection, name: &str) -> Self {
        Self {
            collection: collection.clone(),
            object: collection.id(name),
            uid: None,
        }
    }

    /// Whether the delete ends only through [`advance`](Self::advance).
    pub(crate) fn needs_client(&self) -> bool {
        let state = self.deletion().map(|deletion| deletion.state);
        matches!(
            state,
            Some(DeletionState::Unknown | DeletionState::Orphaned)
        )
    }

    /// Takes the next step, given a new read of the name. True once the application is gone and
    /// nothing of its Helm release is left. The caller does not hold the object's lock.
    pub(crate) async fn advance(&mut self, read: Option<&Live>) -> Result<bool, Error> {
        match read {
            Some(live) if is_recreated(live) && !live.is_terminating() => {}
            Some(live) => {
                let uid = &live.metadata().uid;
                let is_meant = self
                    .uid
                    .get_or_insert_with(|| uid.clone().unwrap_or_default());
                return Ok(Some(&*is_meant) != uid.as_ref() && !is_recreated(live));
            }
            None if self.deletion().is_none() => return Ok(true),
            None => {}
        }
        // Another task may have taken the step meanwhile.
        let _lock = self.collection.own_writes.lock(&self.object).await;
        match (
            self.collection.read_with_release(&self.object.name).await?,
            self.deletion(),
        ) {
            (Some((live, _)), _) if !is_recreated(&live) || live.is_terminating() => Ok(false),
            (Some((live, _)), _) => {
                // Flux uninstalls only what one of this HelmRelease's own attempts has recorded.
                let has_tried = live.status().condition("Released").is_some()
                    && ReadyStamp::of(&live).is_some_and(|ready| ready.is_outcome());
                match has_tried {
                    true => self.delete(&live).await?,
                    false => drop(self.remember(live, None, DeletionState::Unknown).await?),
                }
                Ok(false)
            }
            (None, Some(deletion)) => self.check_uninstalled(deletion).await,
            (None, None) => Ok(true),
        }
    }

    async fn delete(&self, live: &Live) -> Result<(), Error> {
        let collection = &self.collection;
        let mut history = collection.history(live.name()).await?.after(live);
        history.catch_up().await?;
        // The server ignores a delete's preconditions.
        let is_same = |now: &&Live| now.metadata().uid == live.metadata().uid;
        let Some(live) = history.latest().filter(is_same).cloned() else {
            collection
                .own_writes
                .deleted(&self.object, live.metadata().uid.clone());
            return Ok(());
        };
        let release = restore_finalizer(collection, &live).await?;
        let awaited = LastWrite::of(&live).awaiting;
        if let (None, Some(update)) = (&release, awaited.filter(|it| it.certain)) {
            let is_taken = |it: &History| it.latest().and_then(ReadyStamp::of) != update.ready;
            history.until(WAIT_FOR_FLUX, is_taken).await?;
        }

        let (before, release) = (self.deletion(), release.as_ref());
        self.remember(live.clone(), release, DeletionState::Unknown)
            .await?;
        if let Err(error) = send_delete(collection, &live).await {
            if !error.is_transient() {
                self.save(before);
            }
            return Err(error);
        }
        history
            .expect(|it| it.latest().is_none_or(Observed::is_terminating))
            .await?;
        let last = history.last_shown().unwrap_or(&live).clone();
        let state = match (last.is_terminating(), history.latest()) {
            (true, _) => DeletionState::Terminating,
            (false, None) if history.is_watching() => DeletionState::Orphaned,
            (false, _) => DeletionState::Unknown,
        };
        let deletion = self.remember(last, release, state).await?;
        if state == DeletionState::Orphaned {
            self.check_uninstalled(deletion).await?;
        }
        collection.read::<DynamicApp>(live.name()).await.map(drop)
    }

    /// For an application that is gone: creates it again unless its Helm release is gone too.
    async fn check_uninstalled(&self, deletion: Deletion) -> Result<bool, Error> {
        let is_done = match self.is_uninstalled(&deletion).await? {
            Some(is_uninstalled) => is_uninstalled || !self.recreate(deletion).await?,
            None => false,
        };
        if is_done {
            self.save(None);
        }
        Ok(is_done)
    }

    /// `None` while Flux's Event may still come. Flux also lets a terminating application go with
    /// no uninstall: if it is suspended, if someone updates it, or if no attempt left a record.
    async fn is_uninstalled(&self, deletion: &Deletion) -> Result<Option<bool>, Error> {
        let Deletion {
            last, state, since, ..
        } = deletion;
        if *state == DeletionState::Orphaned || !may_be_installed(last) {
            return Ok(Some(!may_be_installed(last)));
        }
        let waited_for_flux = *state != DeletionState::Unknown;
        // Helm had no record to begin with, or we have just seen Flux take the record over.
        let needs_no_event = last.status().condition("Released").is_some_and(|released| {
            released.reason == "InstallFailed" || (released.is_true() && is_recreated(last))
        });
        if (waited_for_flux && needs_no_event) || since.elapsed() > EVENTS_LAST {
            return Ok(Some(true));
        }
        let (
            Collection {
                transport,
                namespace,
                ..
            },
            uid,
        ) = (&self.collection, &last.metadata().uid);
        let events = FluxEvents::read(transport, namespace, uid.as_deref()).await?;
        if events.map_or(waited_for_flux, |events| events.uninstall_ran(last)) {
            return Ok(Some(true));
        }
        if *state == DeletionState::Terminating {
            self.save(Some(Deletion {
                state: DeletionState::Gone,
                since: Instant::now(),
                ..deletion.clone()
            }));
            return Ok(None);
        }
        Ok((since.elapsed() >= EVENT_ARRIVES_WITHIN).then_some(false))
    }

    /// Returns false if there is nothing left to take over.
    async fn recreate(&self, deletion: Deletion) -> Result<bool, Error> {
        let state = DeletionState::Orphaned;
        self.save(Some(Deletion {
            state,
            ..deletion.clone()
        }));
        let Deletion { last, spec, .. } = &deletion;
        let earlier = LastWrite::of(last);
        let round = earlier.deleting.unwrap_or_default().saturating_add(1);
        if round > MOST_RECREATIONS {
            return Err(self.orphaned("Flux does not take it back".into()));
        }
        let definition = self.collection.definition::<DynamicApp>().await?;
        // Flux takes nothing over with a spec that Helm refuses, and the defaults may do.
        let defaults = definition.expand(&json!({}), Some(last.spec_json()?));
        let released = last.status().condition("Released");
        let has_failed = is_recreated(last) && released.is_some_and(|it| it.is_false());
        let mut refusal = None;
        for spec in [spec, &defaults].into_iter().skip(has_failed.into()) {
            let mut app = DynamicApp::new(last.kind(), last.name()).with_spec(spec.clone());
            app.metadata = last.metadata().clone();
            let record = LastWrite {
                labels: earlier.labels.clone(),
                annotations: earlier.annotations.clone(),
                deleting: Some(round),
                ..LastWrite::of_spec(&definition, spec)
            };
            let draft = Draft::new(app, record, SpecChange::Certain);
            match create(&self.collection, &definition, &draft).await {
                // From here on another process may finish the delete.
                Ok(created) => {
                    self.remember(created, None, DeletionState::Unknown).await?;
                    return Ok(true);
                }
                // A successor takes the Helm release over, and is deleted only if it is one of ours.
                Err(Error::AlreadyExists { .. }) => return Ok(true),
                // The namespace has gone, and everything in it.
                Err(Error::NotFound { .. }) => return Ok(false),
                Err(Error::Forbidden { message }) if message.contains("being terminated") => {
                    return Ok(false);
                }
                Err(error) if error.is_transient() => return Err(error),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Err(self.orphaned(refusal.map_or_else(|| "no spec was accepted".into(), Into::into)))
    }

    fn deletion(&self) -> Option<Deletion> {
        self.collection.releases.memory.deletion(&self.object)
    }

    async fn remember(
        &self,
        last: Live,
        release: Option<&HelmRelease>,
        state: DeletionState,
    ) -> Result<Deletion, Error> {
        let definition = self.collection.definition::<DynamicApp>().await?;
        let release = release.filter(|release| release.stores(&definition, &last));
        let original = Original::of(&definition, &last, release)?;
        let deletion = Deletion {
            spec: original.stored.unwrap_or(original.app.spec),
            last,
            state,
            since: Instant::now(),
        };
        self.save(Some(deletion.clone()));
        Ok(deletion)
    }

    fn save(&self, deletion: Option<Deletion>) {
        self.collection
            .releases
            .memory
            .set_deletion(&self.object, deletion);
    }

    fn orphaned(&self, source: BoxError) -> Error {
        let object = self.object.clone();
        Error::Orphaned { object, source }
    }
}
