use std::fmt;

use cozystack_schema::{Quantity, printable};
use cozystack_validate::Resources;
use serde::Serialize;

use super::QuotaLimit;

const STORAGE_OF_CLASS: &str = ".storageclass.storage.k8s.io/requests.storage";

/// Something does not fit under a namespace's [`Quota`](super::Quota).
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("over quota: {}", Vec::from_iter(.shortfalls.iter().map(Shortfall::to_string)).join("; "))]
#[non_exhaustive]
pub struct QuotaExceeded {
    /// Each resource that is short. A request is left out where its limit is short too.
    pub shortfalls: Vec<Shortfall>,
}

/// One resource of which too little is left.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Shortfall {
    /// The limit that is in the way.
    #[serde(flatten)]
    pub limit: QuotaLimit,
    /// What is needed on top of today's use, or in all if that exceeds the hard limit.
    pub needed: Quantity,
    /// How much is missing.
    pub short: Quantity,
    /// Whether it would not fit even if nothing else ran in the namespace.
    pub exceeds_hard_limit: bool,
}

/// What is asked of one resource, in millicores, bytes or pieces.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) growth: i64,
    /// What the applications that grow need in all.
    pub(super) total: i64,
}

impl Demand {
    pub(super) fn new_of(amount: i64) -> Self {
        Self {
            growth: amount,
            total: amount,
        }
    }
}

impl Shortfall {
    pub(super) fn of(
        limit: &QuotaLimit,
        demand: Demand,
        is_hard_limit_fixed: bool,
    ) -> Option<Self> {
        let unit = Unit::of(&limit.resource);
        let past_headroom = demand.growth.saturating_sub(unit.count(&limit.left)?);
        let past_limit = demand.total.saturating_sub(unit.count(&limit.hard)?);
        let exceeds_hard_limit = is_hard_limit_fixed && past_limit > 0;
        let (needed, short) = match exceeds_hard_limit {
            true => (demand.total, past_limit.max(past_headroom)),
            false => (demand.growth, past_headroom),
        };
        (demand.growth > 0 && short > 0).then(|| Self {
            limit: limit.clone(),
            needed: unit.quantity(needed),
            short: unit.quantity(short),
            exceeds_hard_limit,
        })
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            limit,
            needed,
            short,
            ..
        } = self;
        let [left, hard] =
            [&limit.left, &limit.hard].map(|amount| readable(&limit.resource, amount));
        let (resource, quota) = (printable(&limit.resource), printable(&limit.quota));
        let how = if self.exceeds_hard_limit {
            "in all"
        } else {
            "more"
        };
        write!(
            f,
            "{resource} is {short} short: it needs {needed} {how}, and {quota} has {left} of {hard} left"
        )
    }
}

/// A quota's request follows from its limit, so one shortfall of the two says it all.
pub(super) fn without_repeats(shortfalls: Vec<Shortfall>) -> Vec<Shortfall> {
    let is_repeat = |request: &Shortfall| {
        let resource = request.limit.resource.strip_prefix("requests.");
        shortfalls.iter().any(|other| {
            resource.is_some()
                && other.limit.resource.strip_prefix("limits.") == resource
                && other.exceeds_hard_limit >= request.exceeds_hard_limit
        })
    };
    shortfalls
        .iter()
        .filter(|each| !is_repeat(each))
        .cloned()
        .collect()
}

/// How much of a quota's resource these hold. It is zero for one that footprints do not count.
pub(super) fn amount(resources: &Resources, resource: &str) -> i64 {
    match resource {
        "limits.cpu" => resources.cpu_limit_milli,
        "requests.cpu" | "cpu" => resources.cpu_request_milli,
        "limits.memory" => resources.memory_limit_bytes,
        "requests.memory" | "memory" => resources.memory_request_bytes,
        "requests.storage" => resources.storage_bytes,
        "services.loadbalancers" => resources.load_balancers,
        "pods" | "count/pods" => resources.pods,
        "persistentvolumeclaims" | "count/persistentvolumeclaims" => resources.volumes,
        other => (other.strip_suffix(STORAGE_OF_CLASS))
            .and_then(|class| resources.storage_by_class.get(class).copied())
            .unwrap_or(0),
    }
}

/// The amount as people write it: the server says `17179869184` or `4000m` for `16Gi` and `4`.
pub(in crate::operate) fn readable(resource: &str, amount: &Quantity) -> Quantity {
    let unit = Unit::of(resource);
    unit.count(amount)
        .map_or_else(|| amount.clone(), |count| unit.quantity(count))
}

#[derive(Clone, Copy)]
enum Unit {
    Millicores,
    Bytes,
    Pieces,
}

impl Unit {
    fn of(resource: &str) -> Self {
        if resource.ends_with("cpu") {
            Self::Millicores
        } else if ["memory", "storage"]
            .iter()
            .any(|end| resource.ends_with(end))
        {
            Self::Bytes
        } else {
            Self::Pieces
        }
    }

    fn count(self, amount: &Quantity) -> Option<i64> {
        match self {
            Self::Millicores => amount.to_millis(),
            Self::Bytes | Self::Pieces => amount.to_bytes(),
        }
    }

    fn quantity(self, count: i64) -> Quantity {
        match self {
            Self::Millicores => Quantity::from_millis(count),
            Self::Bytes => Quantity::from_bytes(count),
            Self::Pieces => count.into(),
        }
    }
}
