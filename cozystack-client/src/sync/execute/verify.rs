//! Looking for traces of another sync of the same set.

use std::collections::BTreeSet;

use cozystack_models::{__private::LAST_WRITE_ANNOTATION, DynamicApp, Observed};

use super::context::{Executor, Progress};
use crate::{
    ObjectId,
    sync::{
        error::Error,
        fields,
        inventory::{LabelStore, Ownership},
        key::Key,
        live::Live,
        plan::Steps,
        read::{READS_CATCH_UP, replaced_content},
        resource::Target,
    },
};

impl Executor {
    /// Fails with a conflict unless the set is as this sync has left it.
    pub(super) async fn check_for_rival(
        &self,
        steps: &Steps,
        progress: &Progress,
    ) -> Result<(), Error> {
        let listed = self
            .listed_now(steps)
            .await
            .map_err(|error| self.unusable(error))?;
        let changed = self.changed_since_plan(&listed, steps, progress).await?;
        match changed.is_empty() {
            true => Ok(()),
            false => Err(Error::conflict(changed)),
        }
    }

    async fn listed_now(&self, steps: &Steps) -> Result<BTreeSet<Key>, crate::Error> {
        if !self.options.prune {
            return Ok(BTreeSet::new());
        }
        if self.inventory.key().is_some() {
            return Ok(self.config_map().entries().await?.keys);
        }
        let store = LabelStore {
            cluster: &self.cluster,
            inventory: &self.inventory,
        };
        store
            .members(&mut steps.discovery.clone(), &steps.baseline.namespaces)
            .await
    }

    /// The objects that differ from what the plan saw or this sync wrote. `listed` is what the
    /// inventory lists now.
    pub(super) async fn changed_since_plan(
        &self,
        listed: &BTreeSet<Key>,
        steps: &Steps,
        progress: &Progress,
    ) -> Result<Vec<ObjectId>, Error> {
        let baseline = &steps.baseline;
        let is_new = |key: &&Key| {
            self.options.prune && !steps.members.contains(key) && !baseline.listed.contains(key)
        };
        let added: Vec<_> = listed.iter().filter(is_new).map(Key::id).collect();
        if !added.is_empty() {
            return Ok(added);
        }
        let mut expected = Vec::new();
        for (target, planned) in &baseline.objects {
            expected.push((
                target,
                progress.written.get(&target.key).or(planned.as_ref()),
            ));
        }
        // A lagging read of Cozystack's server may still show what this sync has replaced.
        for is_last in [false, true] {
            let targets: Vec<_> = expected.iter().map(|(target, _)| *target).collect();
            let found = self.cluster.read(&targets).await?;
            expected.retain(|(target, before)| {
                let is_member = steps.members.contains(&target.key);
                let now = found.live.get(&target.key);
                !found.forbidden.contains_key(&target.key)
                    && !self.is_as_expected(target, is_member, *before, now)
            });
            if is_last
                || expected
                    .iter()
                    .all(|(it, _)| it.resource.has_server_side_apply())
            {
                break;
            }
            tokio::time::sleep(READS_CATCH_UP).await;
        }
        Ok(expected.iter().map(|(target, _)| target.key.id()).collect())
    }

    fn is_as_expected(
        &self,
        target: &Target,
        is_member: bool,
        before: Option<&Live>,
        now: Option<&Live>,
    ) -> bool {
        let is_spared =
            |now: &Live| now.is_terminating() || self.inventory.reason_to_retain(now).is_some();
        match (before, now) {
            (_, Some(now)) if !is_member && is_spared(now) => true,
            (Some(before), Some(now)) => {
                let is_ours = |live| self.inventory.ownership(live) == Ownership::Ours;
                before.uid().is_none_or(|uid| now.uid() == Some(uid))
                    && !now.is_terminating()
                    && is_ours(before) == is_ours(now)
                    && self.has_same_content(target, before, now)
            }
            (Some(_), None) => !is_member || target.key.may_remove_itself(),
            (None, now) => now.is_none(),
        }
    }

    fn has_same_content(&self, target: &Target, before: &Live, now: &Live) -> bool {
        match (before, now) {
            (Live::Application(before), Live::Application(now)) => is_same_application(before, now),
            (Live::Object(before), Live::Object(now))
                if target.resource.has_server_side_apply() =>
            {
                fields::is_intact(before, now, &self.options.field_manager)
            }
            (Live::Object(before), Live::Object(now)) => {
                replaced_content(&target.key, before) == replaced_content(&target.key, now)
            }
            _ => false,
        }
    }
}

/// Labels and annotations that another tool adds are no trace of a sync, which records its write.
fn is_same_application(before: &Observed<DynamicApp>, now: &Observed<DynamicApp>) -> bool {
    let [old, new] = [before, now].map(|live| {
        let mut annotations = live.metadata().annotations.clone().unwrap_or_default();
        (
            annotations.remove(LAST_WRITE_ANNOTATION),
            (annotations, &live.metadata().labels),
        )
    });
    before.spec_json().ok() == now.spec_json().ok() && (old.0 == new.0 || old.1 == new.1)
}
