//! A plan's writes, stage by stage.

use std::{collections::BTreeSet, time::Duration};

use super::{context::Executor, pace::Pace};
use crate::sync::{
    error::Error,
    event::Event,
    plan::{Steps, Write},
    resource::Target,
    status::{self, State},
};

/// How long the permissions of a new namespace, or a changed schema, may take to reach the server.
const PROPAGATES_WITHIN: Duration = Duration::from_secs(10);

impl Executor {
    /// Returns the objects that their write did not show as ready.
    pub(super) async fn write_stages(
        &self,
        writes: &[Write],
        steps: &Steps,
    ) -> Result<Vec<Target>, Error> {
        let mut unready = Vec::<Target>::new();
        let stages: Vec<_> = writes.chunk_by(|a, b| a.stage == b.stage).collect();
        for stage in stages {
            let namespaces: BTreeSet<_> = stage.iter().map(|it| &it.target.key.namespace).collect();
            let pending = namespaces
                .into_iter()
                .filter(|it| steps.namespaces.is_pending(it));
            let pending = pending.cloned().collect();
            self.wait_for_namespaces(pending).await?;
            if stage.iter().any(|write| write.awaits_definition) {
                let definitions = unready.extract_if(.., |it| it.key.is_crd()).collect();
                self.wait_ready(definitions).await?;
            }
            let written =
                self.write_each(stage, |it| it.target.key.id(), |it| self.write(it, steps));
            unready.extend(written.await?.into_iter().flatten());
        }
        Ok(unready)
    }

    /// Returns the object if it is not ready yet.
    async fn write(&self, write: &Write, steps: &Steps) -> Result<Option<Target>, crate::Error> {
        use crate::Error::{Forbidden, KindNotServed, NotFound, Rejected};
        let key = &write.target.key;
        let mut pace = Pace::until(self.options.reconcile_timeout);
        let live = loop {
            let error = match self.send(write, &steps.catalog).await {
                Ok(live) => break live,
                Err(error) => error,
            };
            let is_early = pace.elapsed() < PROPAGATES_WITHIN;
            let may_pass = match error {
                // Cozystack's server restarts to serve a new kind.
                KindNotServed { .. } => write.awaits_definition,
                Rejected { .. } => write.awaits_definition && is_early,
                Forbidden { .. } | NotFound { .. } => {
                    steps.namespaces.is_pending(&key.namespace) && is_early
                }
                _ => false,
            };
            if !may_pass || !pace.pause().await {
                return Err(error);
            }
        };
        let (object, action) = (&key.id(), write.action);
        self.emit(Event::Applied { object, action });
        let state = status::of(key, &live, self.cluster.transport().now());
        Ok((state != State::Ready).then(|| write.target.clone()))
    }
}
