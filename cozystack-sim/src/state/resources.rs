//! Amounts of the resources that a quota bounds.

use std::collections::BTreeMap;

use cozystack_schema::Quantity;
use serde_json::{Map, Value};

/// By the resource's name in a ResourceQuota, in thousandths of its unit.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Resources(pub(crate) BTreeMap<String, i128>);

pub(crate) const DEFAULT_STORAGE_CLASS: &str = "replicated";

pub(crate) const ONE: i128 = 1000;
pub(crate) const MEBIBYTE: i128 = ONE << 20;

/// An amount in thousandths, unless the value is no quantity.
pub(crate) fn amount_of(quantity: &Value) -> Option<i128> {
    let amount = Quantity::from_json(quantity)?.to_f64()?;
    Some(i128::from(amount as i64) * ONE + (amount.fract() * 1e3).round() as i128)
}

/// An amount in Kubernetes' canonical spelling.
pub(crate) fn spell(resource: &str, amount: i128) -> String {
    if amount % ONE != 0 {
        return format!("{amount}m");
    }
    let is_bytes = resource.ends_with("memory") || resource.ends_with("storage");
    let mut spelled = (amount / ONE, "");
    for suffix in ["Ki", "Mi", "Gi", "Ti"] {
        if is_bytes && spelled.0 != 0 && spelled.0 % 1024 == 0 {
            spelled = (spelled.0 / 1024, suffix);
        }
    }
    format!("{}{}", spelled.0, spelled.1)
}

impl Resources {
    pub(crate) fn get(&self, resource: &str) -> i128 {
        self.0.get(resource).copied().unwrap_or(0)
    }

    #[must_use]
    pub(crate) fn with(mut self, resource: &str, amount: i128) -> Self {
        self.0.insert(resource.to_owned(), amount);
        self
    }

    /// Sets a limit, and the request that the platform's default allocation ratios give.
    #[must_use]
    pub(crate) fn with_limit(self, resource: &str, limit: i128) -> Self {
        let request = match resource {
            "cpu" => limit / 10,
            "ephemeral-storage" => limit / 40 / ONE * ONE,
            _ => limit,
        };
        (self.with(&format!("limits.{resource}"), limit))
            .with(&format!("requests.{resource}"), request)
    }

    pub(crate) fn add(&mut self, other: &Self, times: i128) {
        for (resource, amount) in &other.0 {
            *self.0.entry(resource.clone()).or_default() += amount * times;
        }
    }

    /// Those whose name has the prefix, without it.
    pub(crate) fn to_json(&self, prefix: &str) -> Value {
        let entry = |(name, amount): (&String, &i128)| {
            Some((
                name.strip_prefix(prefix)?.to_owned(),
                spell(name, *amount).into(),
            ))
        };
        self.0
            .iter()
            .filter_map(entry)
            .collect::<Map<_, _>>()
            .into()
    }
}
