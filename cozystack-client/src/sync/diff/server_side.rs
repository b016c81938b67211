//! Ordinary objects are compared by a dry run of server-side apply.

use serde_json::Value;

use super::{Object, Outcome, Verdict, as_manifest, owned_fields, without_server_fields};
use crate::{
    Action, Error,
    sync::{
        Change, Reason, Syncer,
        apply::{Apply, Attempt, Payload},
        mask,
        wait::State,
    },
    write::marks_an_inventory,
};

const ESTIMATED: &str =
    "the server can judge it only after an earlier step, so this diff is an estimate";

pub(super) async fn compare(syncer: &Syncer, object: Object) -> Result<Verdict, Error> {
    let Object {
        target,
        manifest,
        live,
        is_served,
        awaits_definition,
    } = object;
    let mut verdict = Verdict {
        target,
        outcome: Outcome::Unknown,
        objections: Vec::new(),
        refused_for_now: None,
        awaits_definition,
    };
    let key = verdict.target.key.clone();
    if let Some(live) = &live
        && owned_fields::match_exactly(&manifest, live, &syncer.options.field_manager)
    {
        verdict.outcome = Outcome::Unchanged(State::of_object(&key, live));
        return Ok(verdict);
    }
    let mut apply = Apply::new(
        &key,
        manifest,
        live.as_ref(),
        syncer.options.force_conflicts,
    );
    let stored = match is_served {
        true => dry_run(syncer, &mut verdict, &mut apply, live.is_some()).await?,
        false => None,
    };
    let change = match &live {
        None => {
            let diff = mask::diff(&key, None, Some(&apply.manifest));
            Change::new(Action::Create, &verdict.target, diff)
        }
        Some(_) if stored.is_none() && !verdict.objections.is_empty() => return Ok(verdict),
        Some(live) => {
            // A kind with no status subresource stores the manifest's.
            let view = |object: &Value| match apply.manifest.get("status") {
                Some(_) => without_server_fields(object.clone()),
                None => as_manifest(object),
            };
            let before = view(live);
            let after = match &stored {
                Some(stored) => view(stored),
                None => overlaid(before.clone(), &apply.manifest),
            };
            if before == after {
                verdict.outcome = Outcome::Unchanged(State::of_object(&key, live));
                return Ok(verdict);
            }
            let diff = mask::diff(&key, Some(&before), Some(&after));
            Change {
                notes: Vec::from_iter(stored.is_none().then(|| ESTIMATED.to_owned())),
                ..Change::new(Action::Update, &verdict.target, diff)
            }
        }
    };
    verdict.outcome = Outcome::Changed(change.into(), Payload::Apply(apply.into()));
    Ok(verdict)
}

/// What the server would store, if it can tell yet and does not object.
async fn dry_run(
    syncer: &Syncer,
    verdict: &mut Verdict,
    apply: &mut Apply,
    exists: bool,
) -> Result<Option<Value>, Error> {
    let mut attempt = apply.dry_run(syncer, &verdict.target).await;
    if let Ok(Attempt::FieldConflict { message, fields }) = attempt {
        // The policy decides about the marks, whoever wrote them.
        if !fields.iter().all(|field| is_mark(field)) {
            verdict.objections.push(Reason::FieldConflict(message));
        }
        apply.force = true;
        attempt = apply.dry_run(syncer, &verdict.target).await;
    }
    match attempt {
        Ok(Attempt::Stored(stored)) => return Ok(Some(stored)),
        Ok(Attempt::FieldConflict { .. }) => return Err(Error::conflict(&verdict.target.key.id())),
        Err(Error::Rejected { .. }) if verdict.awaits_definition => {}
        // A missing permission is found and reported by the access review.
        Err(Error::Forbidden { message }) if !exists && message.contains(" resource \"") => {}
        Err(Error::Forbidden { message } | Error::Server { code: 500, message }) if !exists => {
            verdict.refused_for_now = Some(message);
        }
        Err(Error::NotFound { .. }) if !exists => {
            verdict.refused_for_now = Some("something that it names does not exist".to_owned());
        }
        Err(Error::Rejected { message } | Error::Forbidden { message }) => {
            verdict.objections.push(Reason::Rejected(message));
        }
        Err(error) => return Err(error),
    }
    Ok(None)
}

fn is_mark(field: &str) -> bool {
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
