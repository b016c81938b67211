//! A plan's deletions, stage by stage.

use std::collections::HashSet;

use cozystack_models::{DynamicApp, Observed};
use http::Method;
use serde_json::{Value, json};

use super::{
    awaited::{Awaited, Goal},
    context::{Executor, Progress},
    send::ATTEMPTS,
};
use crate::{
    Action, Allow, Refusal,
    readiness::is_being_deleted,
    sync::{
        change::Kept,
        error::Error,
        event::Event,
        key::Key,
        live::Live,
        plan::{Deletion, Scope, Stakes, Steps},
        read::{can_be_in_use, contents_of, neighbours_of},
        resource::Target,
    },
    transport::Request,
    write::{Uninstall, send_delete},
};

impl Executor {
    pub(super) async fn prune(&self, steps: &Steps, progress: &mut Progress) -> Result<(), Error> {
        if steps.deletions.is_empty() {
            return Ok(());
        }
        self.check_dependents(steps).await?;
        let (total, timeout) = (steps.deletions.len(), self.options.prune_timeout);
        self.emit(Event::Pruning { total });
        let stages: Vec<_> = steps
            .deletions
            .chunk_by(|a, b| a.stage == b.stage)
            .collect();
        for (index, stage) in stages.iter().enumerate() {
            let (others, parents) =
                stage.split_at(stage.partition_point(|it| !it.target.key.makes_child_releases()));
            let deleted =
                self.write_each(others, |it| it.target.key.id(), |it| self.delete(it, steps));
            let mut terminating: Vec<_> = deleted.await?.into_iter().flatten().collect();
            for deletion in parents {
                let key = &deletion.target.key;
                self.make_room(key, &mut progress.parents, timeout, steps)
                    .await?;
                let deleted = self.delete(deletion, steps).await;
                progress
                    .parents
                    .extend(deleted.map_err(|error| Error::Failed(vec![(key.id(), error)]))?);
            }
            terminating.extend(progress.parents.extract_if(.., |it| it.is_deleted()));
            // An uninstall needs what later stages delete, such as its cluster or its namespace.
            let is_last = index + 1 == stages.len();
            terminating.retain(|it| {
                self.options.wait || it.needs_client() || it.target.key.is_application() && !is_last
            });
            self.wait_until(&mut terminating, 0, timeout, steps).await?;
        }
        Ok(())
    }

    /// An object may have gained dependents since the plan, or while the set became ready.
    async fn check_dependents(&self, steps: &Steps) -> Result<(), Error> {
        let pruned = Vec::from_iter(
            steps
                .deletions
                .iter()
                .filter(|it| !it.live.is_terminating()),
        );
        let owners = Vec::from_iter(pruned.iter().map(|it| it.target.clone()));
        let neighbours = neighbours_of(&self.cluster, &steps.discovery, &owners).await?;
        let scope = self.scope(steps, &steps.deletions);
        let around = scope.neighbourhood(&neighbours);
        let mut failures = Vec::new();
        for Deletion { target, live, .. } in pruned {
            let stakes = scope.stakes(&target.key, live, &[], &around);
            failures.extend(
                self.check(&target.key, stakes)
                    .err()
                    .map(|error| (target.key.id(), error)),
            );
        }
        match failures.is_empty() {
            true => Ok(()),
            false => Err(Error::Failed(failures)),
        }
    }

    /// Checks the object again as it is now, and returns it if it is terminating.
    async fn delete(
        &self,
        deletion: &Deletion,
        steps: &Steps,
    ) -> Result<Option<Awaited>, crate::Error> {
        let (target, key) = (&deletion.target, &deletion.target.key);
        let object = key.id();
        let _lock = self.cluster.cozy.own_writes.lock(&object).await;
        for _ in 0..ATTEMPTS {
            let live = self.cluster.read_one(target).await?;
            let Some(live) = live else { return Ok(None) };
            if let Some(reason) = self.inventory.reason_to_retain(&live) {
                self.emit(Event::Kept(&Kept { object, reason }));
                return Ok(None);
            }
            if live.uid() != deletion.live.uid() {
                break;
            }
            if key.is_container() && !live.is_terminating() {
                // What was to be pruned before it is gone by now, or has been retained after all.
                let contents =
                    contents_of(&self.cluster, &steps.discovery, key, &live, &self.options).await?;
                let scope = self.scope(steps, &[]);
                self.check(
                    key,
                    scope.stakes(key, &live, &contents, &scope.neighbourhood(&[])),
                )?;
            }
            let goal = match &live {
                Live::Application(live) => self.delete_application(key, live, steps).await?,
                Live::Object(object)
                    if !live.is_terminating() && !self.delete_object(target, object).await? =>
                {
                    continue;
                }
                Live::Object(_) => Goal::Gone(live.uid().map(str::to_owned)),
            };
            self.emit(Event::Applied {
                object: &object,
                action: Action::Delete,
            });
            return Ok(Some(Awaited::new(target.clone(), goal)));
        }
        Err(crate::Error::conflict(&key.id()))
    }

    async fn delete_application(
        &self,
        key: &Key,
        live: &Observed<DynamicApp>,
        steps: &Steps,
    ) -> Result<Goal, crate::Error> {
        let apps = self.cluster.apps(key);
        if !is_being_deleted(live)
            && !self.options.allows(Allow::InUse)
            && can_be_in_use(&steps.catalog, key)
        {
            let users = apps.users_of(live).await?;
            if !users.is_empty() {
                return Err(crate::Error::refused(&key.id(), Refusal::InUse(users)));
            }
        }
        if !self.options.allows(Allow::UnsafeDelete) {
            let uninstall = Box::pin(Uninstall::start(&apps.collection(), live)).await?;
            return Ok(Goal::Uninstalled(uninstall.into()));
        }
        if !live.is_terminating() {
            Box::pin(send_delete(&apps.collection(), live)).await?;
        }
        Ok(Goal::Gone(live.metadata().uid.clone()))
    }

    fn scope<'a>(&self, steps: &'a Steps, pruned: &'a [Deletion]) -> Scope<'a> {
        Scope {
            members: &steps.members,
            retained: HashSet::new(),
            inventory: self.inventory.key(),
            is_destroy: self.options.destroy,
            pruned: pruned.iter().map(|it| &it.target.key).collect(),
            pruned_uids: pruned.iter().filter_map(|it| it.live.uid()).collect(),
        }
    }

    fn check(&self, key: &Key, Stakes { held, losses }: Stakes) -> Result<(), crate::Error> {
        let refusal = match held.is_empty() {
            true if losses.is_empty() || self.options.allows(Allow::DataLoss) => return Ok(()),
            true => Refusal::DataLoss(losses),
            false if key.is_tenant() => Refusal::NonEmptyTenant(held),
            false => return Err(crate::Error::conflict(&key.id())),
        };
        Err(crate::Error::refused(&key.id(), refusal))
    }

    /// Returns false if the object has changed, and must be read and checked again.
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
