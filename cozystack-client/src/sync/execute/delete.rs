//! A plan's deletions, stage by stage.

use std::{collections::HashSet, time::Duration};

use http::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{context::Executor, send::ATTEMPTS};
use crate::{
    Action, Allow, Refusal,
    sync::{
        change::Kept,
        error::Error,
        event::Event,
        inventory::reason_to_retain,
        key::Key,
        live::Live,
        plan::{Deletion, Scope, Steps},
        read::contents_of,
        resource::Target,
    },
    transport::Request,
};

impl Executor {
    pub(super) async fn prune(&self, steps: &Steps) -> Result<(), Error> {
        if !steps.deletions.is_empty() {
            let total = steps.deletions.len();
            self.emit(Event::Pruning { total });
        }
        let stages: Vec<_> = steps
            .deletions
            .chunk_by(|a, b| a.stage == b.stage)
            .collect();
        for (index, stage) in stages.iter().enumerate() {
            let deleted =
                self.write_each(stage, |it| it.target.key.id(), |it| self.delete(it, steps));
            let mut terminating: Vec<_> = deleted.await?.into_iter().flatten().collect();
            // An uninstall needs what later stages delete, such as its cluster or its namespace.
            let is_last = index + 1 == stages.len();
            terminating.retain(|(it, _)| self.options.wait || it.key.is_application() && !is_last);
            self.wait_gone(terminating).await?;
        }
        Ok(())
    }

    /// Checks the object again as it is now, and returns it with its `uid` if it is terminating.
    async fn delete(
        &self,
        deletion: &Deletion,
        steps: &Steps,
    ) -> Result<Option<(Target, Option<String>)>, crate::Error> {
        let target = &deletion.target;
        let object = target.key.id();
        let _lock = self.cluster.cozy.own_writes.take_turn(&object).await;
        for _ in 0..ATTEMPTS {
            let live = self.cluster.read_one(target).await?;
            let Some(live) = live else { return Ok(None) };
            if let Some(reason) = reason_to_retain(&self.inventory, &live) {
                self.emit(Event::Kept(&Kept { object, reason }));
                return Ok(None);
            }
            if live.uid() != deletion.uid.as_deref() {
                break;
            }
            if !live.is_terminating() && !self.send_delete(target, &live, steps).await? {
                continue;
            }
            self.emit(Event::Applied {
                object: &object,
                action: Action::Delete,
            });
            return Ok(Some((target.clone(), deletion.uid.clone())));
        }
        Err(crate::Error::conflict(&target.key.id()))
    }

    /// Returns false if the object must be read and checked again.
    async fn send_delete(
        &self,
        target: &Target,
        live: &Live,
        steps: &Steps,
    ) -> Result<bool, crate::Error> {
        let key = &target.key;
        if key.is_container() {
            self.check_empty(key, live, steps).await?;
        }
        match live {
            Live::Object(live) => self.delete_object(target, live).await,
            Live::Application(live) => {
                let apps = self.cluster.apps(key);
                let pause = match self.options.allows(Allow::UnsafeDelete) {
                    true => Duration::ZERO,
                    false => apps.pause_before_delete(live).await?,
                };
                match pause.is_zero() {
                    true => apps.send_delete(live).await?,
                    false => sleep(pause).await,
                }
                Ok(pause.is_zero())
            }
        }
    }

    /// What was to be pruned before a container is gone by now, or has been retained after all.
    async fn check_empty(&self, key: &Key, live: &Live, steps: &Steps) -> Result<(), crate::Error> {
        let contents =
            contents_of(&self.cluster, &steps.discovery, key, live, &self.options).await?;
        let scope = Scope {
            members: &steps.members,
            inventory: self.inventory.key(),
            is_destroy: self.options.destroy,
            pruned: HashSet::new(),
            pruned_uids: HashSet::new(),
        };
        match scope.held_by(key, live, &contents) {
            held if held.is_empty() => Ok(()),
            held if key.is_tenant() => Err(crate::Error::refused(
                &key.id(),
                Refusal::NonEmptyTenant(held),
            )),
            _ => Err(crate::Error::conflict(&key.id())),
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
        match self.cluster.transport().send(&request).await {
            Err(failure) if failure.code() == Some(409) => Ok(false),
            Err(failure) if failure.code() != Some(404) => Err(failure.about(&target.key.id())),
            _ => Ok(true),
        }
    }
}
