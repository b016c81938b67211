//! Ordinary objects are compared by a dry run of server-side apply.

use serde_json::Value;

use super::{
    outcome::{Apply, Comparison, DryRun, IF_ABSENT, Outcome, Payload},
    owned_fields,
};
use crate::{
    Error,
    sync::{
        blocker::Reason,
        cluster::{Applied, ApplyParams, Cluster},
        live::{as_manifest, without_server_fields},
        mask,
        options::Options,
        resource::Target,
    },
    write::marks_an_inventory,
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
        if live.is_some_and(|live| owned_fields::match_exactly(&manifest, live, manager)) {
            return Ok(Outcome::Unchanged.into());
        }
        let mut apply = Apply {
            secrets: mask::scrubber(&self.target.key, live.into_iter().chain([&manifest])),
            version: live.map_or(IF_ABSENT.into(), |it| {
                it["metadata"]["resourceVersion"].clone()
            }),
            manifest,
            force: self.options.force_conflicts,
        };
        let mut result = DryRun::from(Outcome::Unknown);
        let stored = match self.can_ask {
            true => self.ask(&mut apply, &mut result).await?,
            false => None,
        };
        if live.is_none() || stored.is_some() || result.objections.is_empty() {
            let comparison = compare(live, stored, &apply.manifest);
            result.outcome = match comparison.before.as_ref() == Some(&comparison.after) {
                true => Outcome::Unchanged,
                false => Outcome::Object(Payload::Apply(apply).into(), comparison.into()),
            };
        }
        Ok(result)
    }

    /// What the server would store, if it can tell yet and does not object.
    async fn ask(&self, apply: &mut Apply, result: &mut DryRun) -> Result<Option<Value>, Error> {
        let mut response = self.send(apply).await;
        if let Ok(Applied::FieldConflict { message, fields }) = response {
            // The policy decides about the inventory's annotations, whoever wrote them.
            if !fields.iter().all(|field| names_an_inventory(field)) {
                result.objections.push(Reason::FieldConflict(message));
            }
            apply.force = true;
            response = self.send(apply).await;
        }
        let is_new = self.live.is_none();
        match response {
            Ok(Applied::Stored(stored)) => return Ok(Some(stored)),
            Ok(Applied::FieldConflict { .. }) => {
                return Err(Error::conflict(&self.target.key.id()));
            }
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

    async fn send(&self, apply: &Apply) -> Result<Applied, Error> {
        let params = ApplyParams {
            field_manager: &self.options.field_manager,
            force: apply.force,
            dry_run: true,
            secrets: &apply.secrets,
        };
        self.cluster
            .apply(self.target, &apply.manifest, params)
            .await
    }
}

fn compare(live: Option<&Value>, stored: Option<Value>, manifest: &Value) -> Comparison {
    // A kind with no status subresource stores the manifest's.
    let view = |object: &Value| match manifest.get("status") {
        Some(_) => without_server_fields(object.clone()),
        None => as_manifest(object),
    };
    let before = live.map(view);
    Comparison {
        after: match (&before, &stored) {
            (None, _) => manifest.clone(),
            (Some(_), Some(stored)) => view(stored),
            (Some(before), None) => overlaid(before.clone(), manifest),
        },
        is_estimate: before.is_some() && stored.is_none(),
        before,
    }
}

fn names_an_inventory(field: &str) -> bool {
    let prefixes = [".metadata.annotations.", ".metadata.labels."];
    let mut keys = prefixes.iter().filter_map(|it| field.strip_prefix(it));
    keys.any(marks_an_inventory)
}

fn overlaid(under: Value, over: &Value) -> Value {
    let (Value::Object(mut members), Value::Object(over)) = (under, over) else {
        return over.clone();
    };
    for (key, value) in over {
        let under = members.remove(key).unwrap_or_default();
        members.insert(key.clone(), overlaid(under, value));
    }
    members.into()
}
