//! The overlay's section `footprint`: what an application runs, in terms of its spec.

mod term;

use serde::Deserialize;

use super::values::Condition;
use crate::{PathPattern, Quantity, VersionRange};
pub use term::{Found, Scope, Term, collections, fields};

/// The overlay's section `footprint`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FootprintFacts {
    /// Why the spec does not tell the footprint. The first that yields a text counts.
    pub undecidable: Term,
    /// What the chart creates.
    pub parts: Vec<Part>,
    /// What the parts leave out, beyond what every footprint does.
    pub not_counted: Vec<String>,
}

/// A set of equal replicas.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Part {
    /// What a user calls it.
    pub name: String,
    /// One part for each entry or item here. Its paths' `*` and `[]` stand for that one.
    #[serde(default)]
    pub for_each: PathPattern,
    /// It exists only while this holds.
    #[serde(default)]
    pub when: Condition,
    /// It exists only on these versions.
    #[serde(default)]
    pub versions: VersionRange,
    /// How many replicas it has. The default is 1.
    pub count: Option<Term>,
    /// How many an autoscaler may make. The default is `count`.
    pub max_count: Option<Term>,
    /// A factor on both counts, such as the number of shards.
    pub times: Option<Term>,
    /// The containers of each replica's pod.
    #[serde(default)]
    pub containers: Vec<Container>,
    /// The virtual machine that each replica is.
    pub machine: Option<Machine>,
    /// The volumes of each replica.
    #[serde(default)]
    pub volumes: Vec<Volume>,
    /// Each replica is, or has, a Service of type LoadBalancer.
    #[serde(default)]
    pub load_balancer: bool,
}

/// One container. With no member set, it has no limits.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Container {
    /// It exists only while this holds.
    pub when: Condition,
    /// The name of the preset that gives what `resources` leaves out.
    pub preset: Option<Term>,
    /// A block with the limits `cpu` and `memory`. The platform's ratios give the requests.
    pub resources: Term,
    /// Limits that the chart fixes.
    pub limits: Amounts,
    /// Requests that the chart fixes. One that is missing equals its limit.
    pub requests: Amounts,
}

/// A fixed amount of CPU and of memory.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Amounts {
    /// In cores.
    pub cpu: Option<Quantity>,
    /// In bytes.
    pub memory: Option<Quantity>,
}

/// A guest's size: `cpu`, `sockets` and `memory` if all that are stated have a value, and else
/// that of the instance type.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Machine {
    /// The name of an instance type.
    pub instance_type: Term,
    /// The cores of each socket.
    pub cpu: Term,
    /// The default is 1.
    pub sockets: Option<Term>,
    /// The guest's memory.
    pub memory: Term,
}

/// One volume claim.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volume {
    /// It exists only while this holds.
    #[serde(default)]
    pub when: Condition,
    /// Its capacity.
    pub size: Term,
    /// Its storage class. With no value it has the cluster's default.
    #[serde(default)]
    pub class: Term,
}

impl FootprintFacts {
    /// Every path that these facts name, so that a misspelt one can be found.
    pub fn paths(&self) -> Vec<&PathPattern> {
        let (mut paths, mut terms) = (Vec::new(), vec![&self.undecidable]);
        for part in &self.parts {
            paths.extend(part.when.paths().chain([&part.for_each]));
            terms.extend(
                [&part.count, &part.max_count, &part.times]
                    .into_iter()
                    .flatten(),
            );
            for container in &part.containers {
                paths.extend(container.when.paths());
                terms.extend(container.preset.iter().chain([&container.resources]));
            }
            if let Some(Machine {
                instance_type,
                cpu,
                sockets,
                memory,
            }) = &part.machine
            {
                terms.extend(sockets.iter().chain([instance_type, cpu, memory]));
            }
            for volume in &part.volumes {
                paths.extend(volume.when.paths());
                terms.extend([&volume.size, &volume.class]);
            }
        }
        paths.extend(terms.into_iter().flat_map(Term::paths));
        paths
    }
}
