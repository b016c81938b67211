//! What a chart's operator runs.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use super::resources::Resources;
use crate::Trouble;

/// Bounds what is made once for each pod, since nothing bounds `replicas`.
pub(crate) const MAX_PODS: u64 = 100;

/// Pods of one sort, and the WorkloadMonitor that watches them.
#[derive(Clone)]
pub(crate) struct Component {
    pub(crate) monitor: String,
    /// The monitor's `type`.
    pub(crate) role: &'static str,
    pub(crate) replicas: u64,
    pub(crate) min_replicas: u64,
    /// The kind and name of the object that makes the pods, which are named after it.
    pub(crate) controller: (&'static str, String),
    pub(crate) first_ordinal: u64,
    /// One pod's limits and requests.
    pub(crate) resources: Resources,
    /// Each pod's own, or the component's only one if it has no pods.
    pub(crate) volume: Option<Volume>,
    /// The claims of other applications that each pod mounts.
    pub(crate) mounts: Vec<String>,
    pub(crate) has_bucket: bool,
}

#[derive(Clone)]
pub(crate) struct Volume {
    /// In thousandths of a byte.
    pub(crate) size: i128,
    pub(crate) class: String,
}

/// A pod or a claim that the quotas have let in.
#[derive(Clone)]
pub(crate) struct Admitted {
    pub(crate) charge: Resources,
    pub(crate) ready_at: Duration,
}

/// A KubeVirt VirtualMachine.
#[derive(Clone, Default)]
pub(crate) struct Machine {
    pub(crate) run_strategy: String,
    pub(crate) is_running: bool,
    /// How often it has been started. Each start has a pod of another name.
    pub(crate) boots: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Workloads {
    pub(crate) components: Vec<Component>,
    pub(crate) machine: Option<Machine>,
    /// By the name of its Workload.
    pub(crate) admitted: BTreeMap<String, Admitted>,
    /// What the chart's own objects add to the namespace's use.
    pub(crate) counted: Resources,
    /// The table and name of each object that is there for the components.
    pub(crate) objects: BTreeSet<(&'static str, String)>,
    /// When the next look at them is due.
    pub(crate) next_sync: Option<Duration>,
}

impl Workloads {
    /// The place of the first component that can be in this trouble.
    pub(crate) fn component_for(&self, trouble: Trouble) -> Option<usize> {
        self.components.iter().position(|it| match trouble {
            Trouble::UnboundVolume => it.volume.is_some(),
            Trouble::FewerInstances => it.replicas > 1,
            _ => it.replicas > 0,
        })
    }
}
