//! A dry run of each object of the set, by the means that its server allows.

use std::collections::HashSet;

use cozystack_models::DynamicApp;
use serde_json::Value;

use super::{
    locate::Located,
    outcome::{DryRun, Outcome, Payload},
    replace, server_side,
    snapshot::{Desired, Snapshot},
};
use crate::{
    Action, Refusal,
    backups::Backups,
    sync::{
        blocker::Reason,
        cluster::{Cluster, Presence},
        error::Error,
        inventory::{MEMBER, old_membership},
        live::{Live, annotation, without_server_fields},
        options::Options,
        resource::defined_kind,
    },
    write::{Intent, WritePlan},
};

struct DryRunner<'a> {
    cluster: &'a Cluster,
    snapshot: &'a Snapshot,
    options: &'a Options,
}

/// CRDs go first, since the server's answer about an object is void if its CRD changes.
pub(super) async fn dry_run_all(
    cluster: &Cluster,
    snapshot: &Snapshot,
    set: Vec<Located>,
    options: &Options,
) -> Result<Vec<Desired>, Error> {
    let runner = DryRunner {
        cluster,
        snapshot,
        options,
    };
    let (crds, others): (Vec<_>, Vec<_>) = set.into_iter().partition(|it| it.target.key.is_crd());
    let mut desired = runner.run_each(crds, &HashSet::new()).await?;
    let redefined = desired.iter().filter_map(redefined_kind).collect();
    let others = runner.run_each(others, &redefined).await?;
    desired.extend(others);
    Ok(desired)
}

fn redefined_kind(crd: &Desired) -> Option<(&str, &str)> {
    match crd.dry_run.outcome.payload()? {
        Payload::Apply(apply) => Some(defined_kind(&apply.manifest)),
        _ => None,
    }
}

impl DryRunner<'_> {
    async fn run_each(
        &self,
        set: Vec<Located>,
        redefined: &HashSet<(&str, &str)>,
    ) -> Result<Vec<Desired>, Error> {
        let run = |it: Located| {
            let awaits_definition =
                !it.is_served || redefined.contains(&it.target.key.group_kind());
            self.run(it, awaits_definition)
        };
        self.cluster.read_each(set, run).await
    }

    async fn run(&self, mut located: Located, awaits_definition: bool) -> Result<Desired, Error> {
        let (mut manifest, live) = (located.manifest.json.take(), located.live.as_ref());
        let key = &located.target.key;
        let listed_live = live.filter(|_| self.snapshot.listed.contains(key));
        self.snapshot
            .inventory
            .annotate(key, &mut manifest, listed_live);
        // Nothing is written only to bring its membership up to date.
        let mut unchanged = None;
        if let Some(old) = live.and_then(|it| it.annotation(MEMBER))
            && old == old_membership(key)
            && annotation(&manifest, MEMBER).is_some()
        {
            let mut manifest = manifest.clone();
            manifest["metadata"]["annotations"][MEMBER] = old.into();
            let dry_run = self.dry_run(&located, manifest, awaits_definition).await?;
            unchanged = dry_run.outcome.action().is_none().then_some(dry_run);
        }
        Ok(Desired {
            dry_run: match unchanged {
                Some(unchanged) => unchanged,
                None => self.dry_run(&located, manifest, awaits_definition).await?,
            },
            target: located.target,
            position: located.manifest.position,
            live: located.live,
            awaits_definition,
        })
    }

    async fn dry_run(
        &self,
        located: &Located,
        manifest: Value,
        awaits_definition: bool,
    ) -> Result<DryRun, Error> {
        let (target, live) = (&located.target, located.live.as_ref());
        if live.is_some_and(Live::is_terminating) {
            return Ok(DryRun {
                objections: vec![Reason::Dangerous(Refusal::Terminating)],
                ..Outcome::Unknown.into()
            });
        }
        if target.key.is_application() {
            let app =
                DynamicApp::from_json(manifest).map_err(|error| located.manifest.error(error))?;
            let live = live.and_then(Live::as_application).cloned();
            let write = WritePlan::with_release(
                &self.snapshot.catalog,
                Intent::apply(&app),
                live,
                located.release.as_ref(),
            );
            let mut write = write.map_err(|error| located.manifest.error(error))?;
            // A tenant cannot see a suspension, but can see the restore that causes it.
            if write.preview.action == Action::Update && located.release.is_none() {
                let (transport, app) = (self.cluster.transport(), target.key.id());
                if (Backups { transport, app }).is_being_restored().await? {
                    write.preview.obstacles.push(Refusal::Suspended);
                }
            }
            return Ok(Outcome::Application(write.into()).into());
        }
        let (manifest, live) = (
            without_server_fields(manifest),
            live.and_then(Live::as_object),
        );
        if !target.resource.has_server_side_apply() {
            return Ok(replace::dry_run(&target.key, manifest, live).into());
        }
        let has_namespace =
            self.snapshot.namespaces.presence(&target.key.namespace) != Presence::Absent;
        let request = server_side::ServerDryRun {
            cluster: self.cluster,
            options: self.options,
            target,
            live,
            can_ask: located.is_served && has_namespace,
            awaits_definition,
        };
        Ok(request.run(manifest).await?)
    }
}
