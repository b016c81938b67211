//! A namespace's ResourceQuotas, and whether something more fits under them.

mod growth;
mod shortfall;

use std::{collections::BTreeMap, fmt};

use cozystack_schema::{Quantity, printable};
use cozystack_validate::{AllocationRatios, Footprint, Resources};
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::growth::SpecChange;
pub(super) use self::growth::findings;
use self::shortfall::Demand;
pub(super) use self::shortfall::readable;
pub use self::shortfall::{QuotaExceeded, Shortfall};
use super::reader::Reader;
use crate::Error;

/// What a tenant's chart makes of its `resourceQuotas`. A LimitRange comes with it.
const TENANT_QUOTA: &str = "tenant-quota";
/// What is left of a budget that tenants share. Its hard limits move with the others' use.
const SHARED_QUOTA: &str = "tenant-quota-allocated";

/// What a namespace may use, and how much of that is left. Made by
/// [`Namespace::quota`](crate::Namespace::quota).
///
/// A namespace can have several ResourceQuotas, and a pod must fit under each. The display and
/// [`headroom`](Self::headroom) give the tightest for each resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quota {
    /// Every limit of every ResourceQuota, sorted by resource and then the tightest first.
    pub limits: Vec<QuotaLimit>,
}

/// One ResourceQuota's limit on one resource.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct QuotaLimit {
    /// The resource, in Kubernetes' words: `limits.cpu`, `requests.storage`, `pods`.
    pub resource: String,
    /// The ResourceQuota's name.
    pub quota: String,
    /// The most that the namespace may use.
    pub hard: Quantity,
    /// What it uses now.
    pub used: Quantity,
    /// The difference, or zero if it uses more than it may.
    pub left: Quantity,
}

impl Quota {
    /// Whether no quota bounds the namespace.
    pub fn is_unlimited(&self) -> bool {
        self.limits.is_empty()
    }

    /// How much more of a resource, such as `limits.memory`, fits. `None` means no limit.
    pub fn headroom(&self, resource: &str) -> Option<&Quantity> {
        let tightest = self.limits.iter().find(|limit| limit.resource == resource);
        tightest.map(|limit| &limit.left)
    }

    /// The platform's allocation ratios, for [`Footprint::with_ratios`], as far as the quota shows
    /// them. For a resource that it does not bound, the ratio is the default.
    pub fn ratios(&self) -> AllocationRatios {
        let hard = |resource: String| self.own_limit(&resource)?.hard.to_f64();
        let ratio = |resource: &str| {
            let ratio = hard(format!("limits.{resource}"))? / hard(format!("requests.{resource}"))?;
            // The request was rounded when it was stored.
            Some((ratio * 100.0).round() / 100.0).filter(|ratio| ratio.is_normal() && *ratio > 0.0)
        };
        let default = AllocationRatios::default();
        AllocationRatios::new(
            ratio("cpu").unwrap_or(default.cpu),
            ratio("memory").unwrap_or(default.memory),
        )
    }

    /// Checks that a new application fits. Worker pools count at their least size.
    ///
    /// CPU and memory requests are compared only if the footprint was made with this quota's
    /// [`ratios`](Self::ratios). Limits always are.
    ///
    /// # Errors
    ///
    /// [`QuotaExceeded`] names each resource that is short, and by how much.
    pub fn check(&self, footprint: &Footprint) -> Result<(), QuotaExceeded> {
        let mut needed = self.counted(footprint);
        if footprint.ratios() != self.ratios() {
            (needed.cpu_request_milli, needed.memory_request_bytes) = (0, 0);
        }
        self.check_growth(&needed)
    }

    /// Checks that these amounts fit on top of what is used now: the sum of several footprints,
    /// or the difference between two. An amount that shrinks always fits.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check).
    pub fn check_growth(&self, growth: &Resources) -> Result<(), QuotaExceeded> {
        let shortfalls = self.shortfalls(|amount_in| Demand::new_of(amount_in(growth)));
        if shortfalls.is_empty() {
            return Ok(());
        }
        Err(QuotaExceeded { shortfalls })
    }

    pub(crate) async fn read(reader: Reader<'_>) -> Result<Self, Error> {
        let resource = ["v1", "ResourceQuota", "resourcequotas"];
        let quotas: Vec<Value> = reader.list(resource, &[]).await?;
        // A scope picks pods by what no spec tells, such as their priority class.
        let is_scoped = |quota: &Value| {
            quota["spec"]["scopes"][0].is_string() || quota["spec"]["scopeSelector"].is_object()
        };
        let mut limits = Vec::new();
        for quota in quotas.iter().filter(|quota| !is_scoped(quota)) {
            let name = quota["metadata"]["name"].as_str().unwrap_or_default();
            for (resource, hard) in quota["spec"]["hard"].as_object().into_iter().flatten() {
                let used = Quantity::from_json(&quota["status"]["used"][resource]);
                let limit = |hard| QuotaLimit::new(resource, name, hard, used.unwrap_or_default());
                limits.extend(Quantity::from_json(hard).and_then(limit));
            }
        }
        Ok(Self::of(limits))
    }

    /// The quota as it will be once the tenant has these limits.
    pub(super) fn with_hard_limits(self, hard: BTreeMap<String, Quantity>) -> Self {
        let planned = hard.into_iter().filter_map(|(resource, hard)| {
            let now = self.limits.iter().find(|limit| limit.resource == resource);
            let used = now.map(|now| now.used.clone()).unwrap_or_default();
            QuotaLimit::new(&resource, TENANT_QUOTA, hard, used)
        });
        let is_foreign =
            |limit: &&QuotaLimit| ![TENANT_QUOTA, SHARED_QUOTA].contains(&&*limit.quota);
        let foreign = self.limits.iter().filter(is_foreign).cloned();
        Self::of(planned.chain(foreign).collect())
    }

    /// The footprint, with what the LimitRange gives to containers that state no limits.
    fn counted(&self, footprint: &Footprint) -> Resources {
        let mut defaults = Resources::default();
        if self.limits.iter().any(|limit| limit.quota == TENANT_QUOTA) {
            (defaults.cpu_limit_milli, defaults.cpu_request_milli) = (250, 25);
            (defaults.memory_limit_bytes, defaults.memory_request_bytes) = (128 << 20, 128 << 20);
        }
        let containers = (footprint.parts().iter())
            .map(|part| part.count.saturating_mul(part.containers_without_limits))
            .fold(0, i64::saturating_add);
        footprint.total() + &(&defaults * containers)
    }

    /// The worst shortfall of each resource. `demand` gets what reads that resource's amount.
    fn shortfalls(&self, demand: impl Fn(&dyn Fn(&Resources) -> i64) -> Demand) -> Vec<Shortfall> {
        let mut found = Vec::new();
        for limits in self.limits.chunk_by(|a, b| a.resource == b.resource) {
            let demand = demand(&|resources| shortfall::amount(resources, &limits[0].resource));
            let short =
                |limit: &QuotaLimit| Shortfall::of(limit, demand, limit.quota != SHARED_QUOTA);
            let all = limits.iter().filter_map(short);
            found.extend(all.min_by_key(|shortfall| !shortfall.exceeds_hard_limit));
        }
        shortfall::without_repeats(found)
    }

    fn own_limit(&self, resource: &str) -> Option<&QuotaLimit> {
        (self.limits.iter()).find(|limit| limit.quota == TENANT_QUOTA && limit.resource == resource)
    }

    fn of(mut limits: Vec<QuotaLimit>) -> Self {
        limits.sort_by_cached_key(|limit| {
            let left = limit.left.to_millis().unwrap_or(i64::MAX);
            (limit.resource.clone(), left)
        });
        Self { limits }
    }
}

impl QuotaLimit {
    fn new(resource: &str, quota: &str, hard: Quantity, used: Quantity) -> Option<Self> {
        let left = hard.checked_sub(&used)?;
        Some(Self {
            resource: resource.to_owned(),
            quota: quota.to_owned(),
            left: if left.is_negative() {
                Quantity::default()
            } else {
                left
            },
            hard,
            used,
        })
    }
}

impl fmt::Display for QuotaLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, hard] =
            [&self.left, &self.hard].map(|amount| shortfall::readable(&self.resource, amount));
        let (resource, quota) = (printable(&self.resource), printable(&self.quota));
        write!(f, "{resource}: {left} of {hard} left ({quota})")
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unlimited() {
            return f.write_str("no quota");
        }
        let by_resource = self.limits.chunk_by(|a, b| a.resource == b.resource);
        let lines: Vec<_> = by_resource.map(|limits| limits[0].to_string()).collect();
        f.write_str(&lines.join("\n"))
    }
}
