//! What a quota has refused. The object was never made, so only its controller's Event tells.

use std::{collections::HashSet, sync::LazyLock};

use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::{Catalog, Quantity};
use cozystack_validate::Footprint;
use regex::Regex;

use super::surroundings::Surroundings;
use crate::{
    Error, Readiness,
    diagnosis::{Cause, CauseKind},
    operate::{
        quota::{Quota, readable},
        reader::{Reader, or_nothing},
    },
};

const ADVICE: &str = "Make the application smaller, free some of the quota, or have it raised.";

/// The words of Kubernetes' ResourceQuota admission.
static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(\w+)s "([^"]+)" is forbidden: exceeded quota: ([^,]+), requested: (\S+), used: (\S+), limited: ([\w./=,-]*\w)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub(super) fn reported(readiness: &Readiness, around: &Surroundings) -> Vec<Cause> {
    let failure = match readiness {
        Readiness::Failed(ready) => Some(ready.message.as_str()),
        _ => None,
    };
    let of_parts =
        (around.events.iter()).filter(|event| event.helm_release() != Some(&around.release));
    // A controller tries again with a new pod name each time.
    let mut controllers = HashSet::new();
    let newest = of_parts.filter(|event| {
        event.message().contains("exceeded quota: ") && controllers.insert(event.involved("name"))
    });
    let messages = failure
        .into_iter()
        .chain(newest.map(|event| event.message()));
    let mut causes: Vec<_> = messages
        .filter_map(explain)
        .map(|message| {
            Cause::new(
                CauseKind::QuotaRefusal,
                around.secrets.scrub(&message),
                ADVICE,
            )
        })
        .collect();
    causes.dedup();
    causes
}

/// Some operators make pods themselves and report no refusal, and Events expire.
pub(super) async fn inferred(
    reader: Reader<'_>,
    catalog: &Catalog,
    live: &Observed<DynamicApp>,
) -> Result<Option<Cause>, Error> {
    let quota = or_nothing(Quota::read(reader).await)?;
    let Ok(footprint) = Footprint::with_ratios(catalog, &live.import_exact()?, quota.ratios())
    else {
        return Ok(None);
    };
    let pods = footprint
        .parts()
        .iter()
        .filter(|part| part.count > 0 && part.each.pods > 0);
    let mut refusals = Vec::new();
    for part in pods {
        match quota.check_growth(&part.each) {
            Ok(()) => return Ok(None),
            Err(refusal) => refusals.push(refusal),
        }
    }
    Ok(refusals.first().map(|refusal| {
        let message = format!("one more instance would be {refusal}");
        Cause::new(CauseKind::QuotaRefusal, message, ADVICE)
    }))
}

fn explain(message: &str) -> Option<String> {
    let Some(found) = REFUSAL.captures(message) else {
        let (_, rest) = message.split_once("exceeded quota: ")?;
        return Some(format!("a part was refused by {}", rest.lines().next()?));
    };
    let (_, [kind, name, quota, requested, used, limited]) = found.extract();
    let amount = |list: &str, resource: &str| {
        let pair = list
            .split(',')
            .find_map(|pair| pair.strip_prefix(resource)?.strip_prefix('='));
        pair?.parse::<Quantity>().ok()
    };
    let shortage = |pair: &str| {
        let (resource, _) = pair.split_once('=')?;
        let is_repeat = |rest| amount(requested, &format!("limits.{rest}")).is_some();
        if resource.strip_prefix("requests.").is_some_and(is_repeat) {
            return None;
        }
        let left = amount(limited, resource)?.checked_sub(&amount(used, resource)?)?;
        let left = if left.is_negative() {
            Quantity::default()
        } else {
            left
        };
        let [needed, left] =
            [amount(requested, resource)?, left].map(|each| readable(resource, &each));
        Some(format!("{resource} needs {needed}, and {left} is left"))
    };
    let kind = if kind == "persistentvolumeclaim" {
        "volume"
    } else {
        kind
    };
    let shortages: Vec<_> = requested.split(',').filter_map(shortage).collect();
    Some(format!(
        "{kind} {name} was refused by {quota}: {}",
        shortages.join("; ")
    ))
}
