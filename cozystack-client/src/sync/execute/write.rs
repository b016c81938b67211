//! A plan's writes, stage by stage.

use std::{collections::BTreeSet, time::Duration};

use super::{
    awaited::{Awaited, Goal},
    context::{Executor, Progress},
};
use crate::{
    poll::Poll,
    sync::{
        error::Error,
        event::Event,
        live::Live,
        plan::{Steps, Write},
        resource::Target,
        status::{self, State},
    },
};

/// How long the permissions of a new namespace, or a changed schema, may take to reach the server.
const PROPAGATES_WITHIN: Duration = Duration::from_secs(10);

impl Executor {
    pub(super) async fn write_stages(
        &self,
        writes: &[Write],
        steps: &Steps,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let stages: Vec<_> = writes.chunk_by(|a, b| a.stage == b.stage).collect();
        for stage in stages {
            let namespaces: BTreeSet<_> = stage.iter().map(|it| &it.target.key.namespace).collect();
            let pending = namespaces
                .into_iter()
                .filter(|it| steps.namespaces.is_pending(it));
            let pending = pending.cloned().collect();
            self.wait_for_namespaces(pending).await?;
            if stage.iter().any(|write| write.awaits_definition) {
                let definitions = progress
                    .unready
                    .extract_if(.., |it| it.key.is_crd())
                    .collect();
                self.wait_ready(definitions, steps).await?;
            }
            let (others, parents) =
                stage.split_at(stage.partition_point(|it| !it.target.key.makes_child_releases()));
            self.write_all(others, steps, progress).await?;
            for parent in parents.chunks(1) {
                let (key, timeout) = (&parent[0].target.key, self.options.reconcile_timeout);
                self.make_room(key, &mut progress.parents, timeout, steps)
                    .await?;
                self.write_all(parent, steps, progress).await?;
            }
        }
        Ok(())
    }

    async fn write_all(
        &self,
        writes: &[Write],
        steps: &Steps,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let written = self.write_each(writes, |it| it.target.key.id(), |it| self.write(it, steps));
        for (target, live) in written.await? {
            let state = status::of(&target, &live);
            if matches!(state, State::Pending(_)) && target.key.makes_child_releases() {
                progress
                    .parents
                    .push(Awaited::new(target.clone(), Goal::Finished));
            }
            progress.written.insert(target.key.clone(), live);
            progress
                .unready
                .extend((state != State::Ready).then_some(target));
        }
        Ok(())
    }

    /// Returns the object as it is stored.
    async fn write(&self, write: &Write, steps: &Steps) -> Result<(Target, Live), crate::Error> {
        use crate::Error::{Forbidden, KindNotServed, NotFound, Rejected};
        let key = &write.target.key;
        let mut poll = Poll::within(self.options.reconcile_timeout);
        let live = loop {
            let error = match self.send(write, &steps.catalog).await {
                Ok(live) => break live,
                Err(error) => error,
            };
            let is_early = poll.elapsed() < PROPAGATES_WITHIN;
            let may_pass = match error {
                // Cozystack's server restarts to serve a new kind.
                KindNotServed { .. } => write.awaits_definition,
                Rejected { .. } => write.awaits_definition && is_early,
                Forbidden { .. } | NotFound { .. } => {
                    steps.namespaces.is_pending(&key.namespace) && is_early
                }
                _ => false,
            };
            if !may_pass || !poll.pause().await {
                return Err(error);
            }
        };
        let (object, action) = (&key.id(), write.action);
        self.emit(Event::Applied { object, action });
        Ok((write.target.clone(), live))
    }
}
