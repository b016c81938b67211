//! Deleting what has left the set: deciding it, and carrying it out.

mod contents;
mod delete;
mod stakes;

use std::collections::HashSet;

use cozystack_schema::Catalog;
use cozystack_validate::Impact;
use serde_json::json;

use super::{
    Change, Error, Kept, Plan, Reason,
    diff::as_manifest,
    discovery::Target,
    key::Key,
    live::Live,
    mask,
    order::{Order, Stage},
    survey::Leaver,
};
use crate::{Action, Allow, Refusal, platform::served, text_diff::unified_diff, write::as_written};

/// One object to delete.
pub(super) struct Deletion {
    pub(super) target: Target,
    stage: Stage,
    uid: Option<String>,
}

impl Plan {
    /// `uids` are those of the set's own objects.
    pub(super) async fn plan_prune(
        &mut self,
        leavers: Vec<Leaver>,
        uids: HashSet<String>,
        catalog: &Catalog,
    ) -> Result<(), Error> {
        let mut doomed = self.sort_out(leavers, uids);
        let home = self.syncer.inventory.clone();
        let mut order = Order::new(
            home.namespace(),
            self.work.members.iter().chain(&self.work.to_forget),
        );
        for (target, live) in &doomed {
            if let Live::Application(live) = live {
                order.note(&target.key, live.spec_json().map_err(crate::Error::from)?);
            }
        }
        doomed.sort_by_cached_key(|(target, _)| std::cmp::Reverse(order.stage(&target.key)));
        for (target, live) in &doomed {
            // One that is on its way out is no change, but later stages must still wait for it.
            if !live.is_terminating() {
                self.describe_deletion(target, live, catalog).await?;
            }
            self.work.deletions.push(Deletion {
                target: target.clone(),
                stage: order.stage(&target.key),
                uid: live.uid().map(str::to_owned),
            });
        }
        doomed.retain(|(target, live)| contents::can_hold(&target.key) && !live.is_terminating());
        if !doomed.is_empty() {
            self.work.discovery.learn_all(&self.syncer).await?;
        }
        for (target, live) in &doomed {
            let held = self
                .held_by(&target.key, live, &self.work.deletions)
                .await?;
            if !held.is_empty() {
                self.block(&target.key, Reason::Holds(held));
            }
        }
        Ok(())
    }

    /// Notes what is kept and what the inventory forgets, and returns what is to be deleted.
    fn sort_out(
        &mut self,
        mut leavers: Vec<Leaver>,
        mut uids: HashSet<String>,
    ) -> Vec<(Target, Live)> {
        // Cozystack's own kinds are views of other objects. Of the two, the set had the view.
        leavers.sort_by_key(
            |it| matches!(it, Leaver::Exists(target, _) if target.resource.has_server_side_apply()),
        );
        let mut doomed = Vec::new();
        for leaver in leavers {
            let (target, live) = match leaver {
                Leaver::Exists(target, live) => (target, live),
                Leaver::Gone(key) => {
                    self.work.to_forget.push(key);
                    continue;
                }
                Leaver::OutOfSight(key, reason) => {
                    self.keep(&key, reason.to_owned());
                    continue;
                }
            };
            self.work.to_forget.push(target.key.clone());
            let is_alias = live.uid().is_some_and(|uid| !uids.insert(uid.to_owned()));
            match stakes::reason_to_keep(&self.syncer.inventory, &live) {
                _ if is_alias => {}
                Some(_) if live.is_terminating() => {}
                Some(reason) => self.keep(&target.key, reason),
                None => doomed.push((target, live)),
            }
        }
        doomed
    }

    fn keep(&mut self, key: &Key, reason: String) {
        let object = key.id();
        self.kept.push(Kept { object, reason });
    }

    async fn describe_deletion(
        &mut self,
        target: &Target,
        live: &Live,
        catalog: &Catalog,
    ) -> Result<(), crate::Error> {
        let key = &target.key;
        let mut change = Change::new(Action::Delete, target, String::new());
        let losses = match live {
            Live::Application(live) => {
                let app = as_written(catalog, live)?;
                let shown = json!({"spec": served(catalog, &key.kind)?.mask(&app.spec)});
                change.diff = unified_diff(Some(&shown), None);
                change.impact = Impact::of_deletion(catalog, &app);
                match self.pause_before_delete(key, live).await {
                    Err(crate::Error::Refused { refusal, .. }) => {
                        self.block(key, Reason::Dangerous(*refusal))
                    }
                    outcome => drop(outcome?),
                }
                change.impact.destroys().to_vec()
            }
            Live::Object(live) => {
                change.diff = mask::diff(key, Some(&as_manifest(live)), None);
                Vec::from_iter(stakes::loss(key, live))
            }
        };
        change.notes = losses
            .iter()
            .map(|loss| format!("destroys data: {loss}"))
            .collect();
        if !losses.is_empty() && !self.syncer.allows(Allow::DataLoss) {
            self.block(key, Reason::Dangerous(Refusal::DataLoss(losses)));
        }
        self.changes.push(change);
        Ok(())
    }
}
