use std::{
    collections::BTreeMap,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Mul, Sub},
};

use cozystack_schema::{Quantity, printable};
use serde::Serialize;

/// Amounts of what a quota counts. They are signed, so a difference is one too.
///
/// Arithmetic saturates. It displays as one line without its zeros, and `{:+}` signs each amount.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Resources {
    /// CPU limits, in millicores.
    pub cpu_limit_milli: i64,
    /// CPU requests, in millicores.
    pub cpu_request_milli: i64,
    /// Memory limits.
    pub memory_limit_bytes: i64,
    /// Memory requests.
    pub memory_request_bytes: i64,
    /// The capacity of all volume claims.
    pub storage_bytes: i64,
    /// The same by storage class, with `""` for claims that name none.
    pub storage_by_class: BTreeMap<String, i64>,
    /// Services of type LoadBalancer.
    pub load_balancers: i64,
    /// Pods, one for each virtual machine included.
    pub pods: i64,
    /// Volume claims.
    pub volumes: i64,
}

impl Resources {
    /// Whether every amount is zero.
    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn is_saturated(&self) -> bool {
        let largest = [
            self.cpu_limit_milli.max(self.cpu_request_milli),
            self.memory_limit_bytes.max(self.memory_request_bytes),
            self.storage_bytes.max(self.volumes).max(self.pods),
        ];
        largest.contains(&i64::MAX)
    }

    fn zip(&self, other: &Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        let of = |side: &Self, class: &str| side.storage_by_class.get(class).copied().unwrap_or(0);
        let classes = (self.storage_by_class.keys()).chain(other.storage_by_class.keys());
        Self {
            cpu_limit_milli: combine(self.cpu_limit_milli, other.cpu_limit_milli),
            cpu_request_milli: combine(self.cpu_request_milli, other.cpu_request_milli),
            memory_limit_bytes: combine(self.memory_limit_bytes, other.memory_limit_bytes),
            memory_request_bytes: combine(self.memory_request_bytes, other.memory_request_bytes),
            storage_bytes: combine(self.storage_bytes, other.storage_bytes),
            storage_by_class: classes
                .map(|class| (class.clone(), combine(of(self, class), of(other, class))))
                .filter(|(_, bytes)| *bytes != 0)
                .collect(),
            load_balancers: combine(self.load_balancers, other.load_balancers),
            pods: combine(self.pods, other.pods),
            volumes: combine(self.volumes, other.volumes),
        }
    }

    /// The amounts that are not zero, in words.
    pub(super) fn amounts(&self, is_signed: bool) -> String {
        let show = |amount: i64, unit: fn(i64) -> Quantity| {
            let sign = if is_signed && amount > 0 { "+" } else { "" };
            format!("{sign}{}", unit(amount))
        };
        let [millis, bytes]: [fn(i64) -> Quantity; 2] =
            [Quantity::from_millis, Quantity::from_bytes];
        let cpu = (self.cpu_limit_milli, self.cpu_request_milli);
        let memory = (self.memory_limit_bytes, self.memory_request_bytes);
        let mut words = Vec::new();
        for (name, amounts, unit) in [("CPU", cpu, millis), ("memory", memory, bytes)] {
            let (limit, request) = (show(amounts.0, unit), show(amounts.1, unit));
            match amounts {
                (0, 0) => {}
                _ if limit == request => words.push(format!("{name} {limit}")),
                _ => words.push(format!("{name} {limit} ({request} requested)")),
            }
        }
        for (class, size) in &self.storage_by_class {
            words.push(match class.as_str() {
                "" => format!("storage {}", show(*size, bytes)),
                _ => format!("storage {} ({})", show(*size, bytes), printable(class)),
            });
        }
        if self.load_balancers != 0 {
            let count = show(self.load_balancers, Quantity::from);
            let plural = if matches!(self.load_balancers, -1 | 1) {
                ""
            } else {
                "s"
            };
            words.push(format!("{count} load balancer{plural}"));
        }
        words.join(", ")
    }
}

impl Add for &Resources {
    type Output = Resources;

    fn add(self, other: Self) -> Resources {
        self.zip(other, i64::saturating_add)
    }
}

impl Sub for &Resources {
    type Output = Resources;

    fn sub(self, other: Self) -> Resources {
        self.zip(other, i64::saturating_sub)
    }
}

impl Mul<i64> for &Resources {
    type Output = Resources;

    fn mul(self, count: i64) -> Resources {
        self.zip(self, |amount, _| amount.saturating_mul(count))
    }
}

impl AddAssign<&Self> for Resources {
    fn add_assign(&mut self, other: &Self) {
        *self = &*self + other;
    }
}

impl<'a> Sum<&'a Self> for Resources {
    fn sum<I: Iterator<Item = &'a Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, each| &sum + each)
    }
}

impl Sum for Resources {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, each| &sum + &each)
    }
}

impl fmt::Display for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amounts(f.sign_plus()).as_str() {
            "" => f.write_str("no CPU, memory or storage"),
            amounts => f.write_str(amounts),
        }
    }
}
