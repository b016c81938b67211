use std::fmt;

use cozystack_schema::printable;
use serde::Serialize;

use super::resources::Resources;

/// A set of equal replicas in a [`Footprint`](crate::Footprint).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FootprintPart {
    /// What it is, such as `brokers` or `workers md0`. The wording may change between versions.
    pub name: String,
    /// How many replicas it has, or has at least.
    pub count: i64,
    /// How many an autoscaler may make. For most parts this is `count`.
    pub max_count: i64,
    /// What one replica takes.
    #[serde(flatten)]
    pub each: Resources,
    /// How many containers of one replica lack a CPU or memory limit, which counts as 0.
    pub containers_without_limits: i64,
}

impl fmt::Display for FootprintPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.name), self.count)?;
        if self.max_count != self.count {
            write!(f, " to {}", self.max_count)?;
        }
        match (self.each.amounts(false), self.containers_without_limits) {
            (amounts, 0) => write!(f, " × {amounts}"),
            (amounts, _) if amounts.is_empty() => write!(f, " × no limits"),
            (amounts, unlimited) => {
                write!(f, " × {amounts}, containers without limits: {unlimited}")
            }
        }
    }
}
