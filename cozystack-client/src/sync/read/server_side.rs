//! Ordinary objects are compared by a dry run of server-side apply.

use std::collections::BTreeSet;

use cozystack_schema::printable;
use serde_json::{Value, json};

use super::outcome::{Apply, Comparison, DryRun, IF_ABSENT, Outcome, Payload};
use crate::{
    Error,
    sync::{
        blocker::Reason,
        cluster::{Applied, ApplyParams, Cluster},
        fields::{self, Takeover},
        live::{as_manifest, without_server_fields},
        mask,
        options::Options,
        resource::Target,
    },
    write::is_inventory_key,
};

pub(super) struct ServerDryRun<'a> {
    pub(super) cluster: &'a Cluster,
    pub(super) options: &'a Options,
    pub(super) target: &'a Target,
    pub(super) live: Option<&'a Value>,
    /// Whether its kind and its namespace exist now.
    pub(super) can_ask: bool,
    pub(super) awaits_definition: bool,
}

impl ServerDryRun<'_> {
    pub(super) async fn run(&self, manifest: Value) -> Result<DryRun, Error> {
        let (live, manager) = (self.live, &self.options.field_manager);
        let takeover = live.and_then(|live| Takeover::of(live, manager));
        if !takeover.as_ref().is_some_and(|it| it.gains_fields)
            && live.is_some_and(|live| fields::match_exactly(&manifest, live, manager))
        {
            return Ok(Outcome::Unchanged.into());
        }
        let mut apply = Apply {
            secrets: mask::scrubber(&self.target.key, live.into_iter().chain([&manifest])),
            version: live.map_or(IF_ABSENT.into(), |it| {
                it["metadata"]["resourceVersion"].clone()
            }),
            manifest,
            force: self.options.force_conflicts,
            managers: takeover.as_ref().map(Takeover::managed_fields),
        };
        let mut result = DryRun::from(Outcome::Unknown);
        let response = match (self.can_ask, takeover.as_ref().zip(live)) {
            (false, _) => None,
            (true, None) => Some(self.ask(&mut apply, &mut result).await),
            (true, Some((takeover, live))) => Some(
                self.ask_after(takeover, live, &mut apply, &mut result)
                    .await,
            ),
        };
        let stored = response.map_or(Ok(None), |it| self.interpret(it, &mut result))?;
        if live.is_none() || stored.is_some() || result.objections.is_empty() {
            let comparison = compare(live, stored, &apply.manifest, manager, takeover.as_ref());
            result.outcome = match comparison.before.as_ref() == Some(&comparison.after) {
                true => Outcome::Unchanged,
                false => Outcome::Object(Payload::Apply(apply).into(), comparison.into()),
            };
        }
        Ok(result)
    }

    async fn ask(&self, apply: &mut Apply, result: &mut DryRun) -> Result<Value, Error> {
        loop {
            match self
                .cluster
                .apply(self.target, &apply.manifest, self.params(apply))
                .await?
            {
                Applied::Stored(stored) => return Ok(stored),
                Applied::FieldConflict { .. } if apply.force => {
                    return Err(Error::conflict(&self.target.key.id()));
                }
                // The policy decides about the inventory's annotations, whoever wrote them.
                Applied::FieldConflict { fields, .. }
                    if fields.iter().all(|it| names_an_inventory(it)) => {}
                Applied::FieldConflict { message, .. } => {
                    result.objections.push(Reason::FieldConflict(message))
                }
            }
            apply.force = true;
        }
    }

    /// A dry run cannot follow another, and an apply cannot set `managedFields`. So the apply after
    /// a takeover is worked out here, and the server checks the result and fills in its defaults.
    async fn ask_after(
        &self,
        takeover: &Takeover,
        live: &Value,
        apply: &mut Apply,
        result: &mut DryRun,
    ) -> Result<Value, Error> {
        let merged = takeover.merge(live, &apply.manifest);
        let mut patch = Vec::new();
        patch_members("", live, &merged, &mut patch);
        let stored = self
            .cluster
            .patch(self.target, &patch.into(), self.params(apply))
            .await?;
        let conflicts = takeover.conflicts(&stored);
        if !apply.force && !conflicts.is_empty() {
            apply.force = true;
            let message = Vec::from_iter(conflicts.into_iter().flatten()).join("; ");
            let message = (!message.is_empty())
                .then(|| printable(&apply.secrets.scrub(&message)).into_owned());
            result.objections.extend(message.map(Reason::FieldConflict));
        }
        Ok(stored)
    }

    /// What the server would store, if it can tell yet and does not object.
    fn interpret(
        &self,
        response: Result<Value, Error>,
        result: &mut DryRun,
    ) -> Result<Option<Value>, Error> {
        let is_new = self.live.is_none();
        match response {
            Ok(stored) => return Ok(Some(stored)),
            Err(Error::Rejected { .. }) if self.awaits_definition => {}
            // A missing permission is found and reported by the access review.
            Err(Error::Forbidden { message }) if is_new && message.contains(" resource \"") => {}
            Err(Error::Forbidden { message } | Error::Server { code: 500, message }) if is_new => {
                result.refused_for_now = Some(message);
            }
            Err(Error::NotFound { .. }) if is_new => {
                result.refused_for_now = Some("something that it names does not exist".to_owned());
            }
            Err(Error::Rejected { message } | Error::Forbidden { message }) => {
                result.objections.push(Reason::Rejected(message));
            }
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    fn params<'a>(&'a self, apply: &'a Apply) -> ApplyParams<'a> {
        ApplyParams {
            field_manager: &self.options.field_manager,
            force: apply.force,
            dry_run: true,
            secrets: &apply.secrets,
        }
    }
}

/// A JSON patch of the members that differ. It leaves `resourceVersion` and `status` alone, which
/// may have moved since the read.
fn patch_members(path: &str, old: &Value, new: &Value, patch: &mut Vec<Value>) {
    let keys = [old, new]
        .into_iter()
        .filter_map(Value::as_object)
        .flat_map(|all| all.keys());
    for key in BTreeSet::from_iter(keys)
        .into_iter()
        .filter(|key| old[key] != new[key])
    {
        let path = format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"));
        match &new[key] {
            metadata if path == "/metadata" => patch_members(&path, &old[key], metadata, patch),
            Value::Null => patch.push(json!({"op": "remove", "path": path})),
            value => patch.push(json!({"op": "add", "path": path, "value": value})),
        }
    }
}

fn compare(
    live: Option<&Value>,
    stored: Option<Value>,
    manifest: &Value,
    manager: &str,
    takeover: Option<&Takeover>,
) -> Comparison {
    // A kind with no status subresource stores the manifest's.
    let view = |object: &Value| match manifest.get("status") {
        Some(_) => without_server_fields(object.clone()),
        None => as_manifest(object),
    };
    let before = live.map(view);
    Comparison {
        after: match (live, &stored, takeover) {
            (None, ..) => manifest.clone(),
            (Some(_), Some(stored), _) => view(stored),
            (Some(live), None, Some(takeover)) => view(&takeover.merge(live, manifest)),
            (Some(live), None, None) => view(&fields::estimate(live, manifest, manager)),
        },
        is_estimate: before.is_some() && stored.is_none(),
        before,
    }
}

fn names_an_inventory(field: &str) -> bool {
    let prefixes = [".metadata.annotations.", ".metadata.labels."];
    let mut keys = prefixes.iter().filter_map(|it| field.strip_prefix(it));
    keys.any(is_inventory_key)
}
