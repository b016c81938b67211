//! Carrying out a plan's deletions, stage by stage.

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};
use http::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{Deletion, stakes::reason_to_keep};
use crate::{
    Action, Allow, Refusal,
    sync::{Error, Event, Kept, Plan, discovery::Target, key::Key, live::Live},
    transport::Request,
};

/// How often an object may change between its read and its delete.
const ATTEMPTS: usize = 10;

impl Plan {
    pub(in crate::sync) async fn prune_all(&self) -> Result<(), Error> {
        let (syncer, deletions) = (&self.syncer, &self.work.deletions);
        if !deletions.is_empty() {
            let total = deletions.len();
            syncer.emit(Event::Pruning { total });
        }
        let stages: Vec<_> = deletions.chunk_by(|a, b| a.stage == b.stage).collect();
        for (index, stage) in stages.iter().enumerate() {
            let deleted = syncer.write_each(stage, |it| it.target.key.id(), |it| self.delete(it));
            let mut going: Vec<_> = deleted.await?.into_iter().flatten().collect();
            // An uninstall needs what later stages delete, such as its cluster or its namespace.
            let is_last = index + 1 == stages.len();
            going.retain(|(it, _)| syncer.options.wait || it.key.is_application() && !is_last);
            syncer.wait_gone(going).await?;
        }
        self.forget()
            .await
            .map_err(|error| syncer.inventory.error(error))
    }

    async fn forget(&self) -> Result<(), crate::Error> {
        let keys = &self.work.to_forget;
        match self.syncer.inventory.key() {
            Some(_) if self.work.is_destroy => self.syncer.remove_config_map(keys).await,
            Some(_) if !keys.is_empty() => self.syncer.record(&[], keys).await,
            _ => Ok(()),
        }
    }

    /// Judges the object again as it is now, and returns it with its `uid` if it is on its way out.
    async fn delete(
        &self,
        deletion: &Deletion,
    ) -> Result<Option<(Target, Option<String>)>, crate::Error> {
        let (syncer, target) = (&self.syncer, &deletion.target);
        let (key, object) = (&target.key, target.key.id());
        let _turn = syncer.cozy.own_writes.take_turn(&object).await;
        for _ in 0..ATTEMPTS {
            let live = syncer.read_one(target).await?;
            let Some(live) = live else { return Ok(None) };
            if let Some(reason) = reason_to_keep(&syncer.inventory, &live) {
                syncer.emit(Event::Kept(&Kept { object, reason }));
                return Ok(None);
            }
            if live.uid() != deletion.uid.as_deref() {
                break;
            }
            if !live.is_terminating() && !self.send_delete(target, &live).await? {
                continue;
            }
            syncer.emit(Event::Applied {
                object: &object,
                action: Action::Delete,
            });
            return Ok(Some((target.clone(), deletion.uid.clone())));
        }
        Err(crate::Error::conflict(&key.id()))
    }

    /// Returns false if the object must be read and judged again.
    async fn send_delete(&self, target: &Target, live: &Live) -> Result<bool, crate::Error> {
        let key = &target.key;
        if super::contents::can_hold(key) {
            // What was to be pruned before it is gone by now, or has been kept after all.
            let held = self.held_by(key, live, &[]).await?;
            if !held.is_empty() {
                return Err(match key.is_tenant() {
                    true => crate::Error::refused(&key.id(), Refusal::NonEmptyTenant(held)),
                    false => crate::Error::conflict(&key.id()),
                });
            }
        }
        match live {
            Live::Object(live) => self.delete_object(target, live).await,
            Live::Application(live) => {
                let pause = self.pause_before_delete(key, live).await?;
                match pause.is_zero() {
                    true => self.syncer.apps(key).send_delete(live).await?,
                    false => sleep(pause).await,
                }
                Ok(pause.is_zero())
            }
        }
    }

    async fn delete_object(&self, target: &Target, live: &Value) -> Result<bool, crate::Error> {
        let metadata = &live["metadata"];
        let options = json!({
            "propagationPolicy": "Background",
            "preconditions": {"uid": metadata["uid"], "resourceVersion": metadata["resourceVersion"]},
        });
        let mut request = Request::new(Method::DELETE, target.url()?).json(&options);
        // Cozystack's server ignores the preconditions that make a repeat safe.
        if target.resource.has_server_side_apply() {
            request = request.repeatable();
        }
        match self.syncer.transport().send(&request).await {
            Err(failure) if failure.code() == Some(409) => Ok(false),
            Err(failure) if failure.code() != Some(404) => Err(failure.about(&target.key.id())),
            _ => Ok(true),
        }
    }

    pub(super) async fn pause_before_delete(
        &self,
        key: &Key,
        live: &Observed<DynamicApp>,
    ) -> Result<Duration, crate::Error> {
        match self.syncer.allows(Allow::UnsafeDelete) {
            true => Ok(Duration::ZERO),
            false => self.syncer.apps(key).pause_before_delete(live).await,
        }
    }
}
