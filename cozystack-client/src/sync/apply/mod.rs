//! Carrying out a plan's writes, stage by stage.

mod replace;
mod server_side;

use std::{collections::BTreeSet, time::Duration};

pub(super) use self::{
    replace::Replace,
    server_side::{Apply, Attempt},
};
use super::{
    Error, Event, Plan,
    discovery::Target,
    order::Stage,
    wait::{Pace, State},
};
use crate::{Action, write::WritePlan};

/// How long the permissions of a new namespace, or a changed schema, may take to reach the server.
const SETTLES_WITHIN: Duration = Duration::from_secs(10);

/// One create or update.
pub(super) struct Write {
    pub(super) target: Target,
    pub(super) stage: Stage,
    pub(super) action: Action,
    pub(super) payload: Payload,
    /// Whether an earlier stage brings or changes the definition of its kind.
    pub(super) awaits_definition: bool,
}

pub(super) enum Payload {
    Application(Box<WritePlan>),
    Apply(Box<Apply>),
    Replace(Box<Replace>),
}

impl Plan {
    /// Returns the objects that their write did not show as ready.
    pub(super) async fn write_all(&self) -> Result<Vec<Target>, Error> {
        let (writes, home) = (&self.work.writes, self.syncer.inventory.namespace());
        // Only what gives the inventory its place is ever written ahead of it.
        let is_homeless = self.work.namespaces.is_coming(home);
        let ahead = writes.partition_point(|it| is_homeless && it.stage.houses_inventory());
        let mut unready = self.write_stages(&writes[..ahead]).await?;
        self.record_ahead().await?;
        unready.extend(self.write_stages(&writes[ahead..]).await?);
        Ok(unready)
    }

    async fn record_ahead(&self) -> Result<(), Error> {
        let (syncer, work) = (&self.syncer, &self.work);
        if syncer.inventory.key().is_none() || work.is_recorded && work.writes.is_empty() {
            return Ok(());
        }
        let keys = Vec::from_iter(work.members.iter().cloned());
        let home = syncer.inventory.namespace();
        if self.work.namespaces.is_coming(home) {
            syncer.wait_for_namespaces(vec![home.to_owned()]).await?;
        }
        let record = async {
            if self.work.makes_inventory_namespace {
                syncer.create_inventory_namespace().await?;
            }
            syncer.record(&keys, &[]).await
        };
        record.await.map_err(|error| syncer.inventory.error(error))
    }

    async fn write_stages(&self, writes: &[Write]) -> Result<Vec<Target>, Error> {
        let (syncer, mut unready) = (&self.syncer, Vec::<Target>::new());
        let stages: Vec<_> = writes.chunk_by(|a, b| a.stage == b.stage).collect();
        for stage in stages {
            let homes: BTreeSet<_> = stage.iter().map(|it| &it.target.key.namespace).collect();
            let coming = homes
                .into_iter()
                .filter(|it| self.work.namespaces.is_coming(it));
            let coming = coming.cloned().collect();
            syncer.wait_for_namespaces(coming).await?;
            if stage.iter().any(|write| write.awaits_definition) {
                let definitions = unready.extract_if(.., |it| it.key.is_crd()).collect();
                syncer.wait_ready(definitions).await?;
            }
            let written = syncer.write_each(stage, |it| it.target.key.id(), |it| self.write(it));
            unready.extend(written.await?.into_iter().flatten());
        }
        Ok(unready)
    }

    /// Returns the object if it is not ready yet.
    async fn write(&self, write: &Write) -> Result<Option<Target>, crate::Error> {
        use crate::Error::{Forbidden, KindNotServed, NotFound, Rejected};
        let Write {
            target,
            action,
            awaits_definition,
            ..
        } = write;
        let is_in_new_namespace = self.work.namespaces.is_coming(&target.key.namespace);
        let mut pace = Pace::until(self.syncer.options.reconcile_timeout);
        let state = loop {
            let error = match self.send(write).await {
                Ok(state) => break state,
                Err(error) => error,
            };
            let is_early = pace.elapsed() < SETTLES_WITHIN;
            let may_pass = match error {
                // Cozystack's server restarts to serve a new kind.
                KindNotServed { .. } => *awaits_definition,
                Rejected { .. } => *awaits_definition && is_early,
                Forbidden { .. } | NotFound { .. } => is_in_new_namespace && is_early,
                _ => false,
            };
            if !may_pass || !pace.pause().await {
                return Err(error);
            }
        };
        let (object, action) = (&target.key.id(), *action);
        self.syncer.emit(Event::Applied { object, action });
        Ok((state != State::Reached).then(|| target.clone()))
    }

    async fn send(
        &self,
        Write {
            target, payload, ..
        }: &Write,
    ) -> Result<State, crate::Error> {
        let syncer = &self.syncer;
        match payload {
            Payload::Application(write) => {
                let _turn = syncer
                    .cozy
                    .own_writes
                    .take_turn(&write.preview.object)
                    .await;
                let apps = syncer.apps(&target.key);
                let live = apps.carry_out(&self.work.catalog, write).await?;
                Ok(State::of_application(&live, syncer.transport()))
            }
            Payload::Apply(apply) => {
                let stored = apply.send(syncer, target).await?;
                Ok(State::of_object(&target.key, &stored))
            }
            Payload::Replace(replace) => {
                replace.send(syncer, target).await?;
                Ok(State::Reached)
            }
        }
    }
}
