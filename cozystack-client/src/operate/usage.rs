//! What each application uses now, from the platform's Workload objects.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use cozystack_models::platform::{Workload, WorkloadMonitor};
use cozystack_schema::{Quantity, printable};
use futures::try_join;
use serde::Serialize;

use super::reader::{Reader, application_of, label};
use crate::{
    Error, ObjectId,
    diagnosis::{WorkloadKind, WorkloadState},
};

/// What a namespace's applications use now. Made by [`Namespace::usage`](crate::Namespace::usage).
///
/// It displays one application a line. The platform keeps no history.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// Each application that has a WorkloadMonitor, sorted by kind and name.
    pub applications: Vec<ApplicationUsage>,
    /// The sum over all Workloads, also those that belong to no application.
    pub total: UsedResources,
}

/// What one application uses now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ApplicationUsage {
    /// The application.
    pub object: ObjectId,
    /// The sum over its workloads.
    pub used: UsedResources,
    /// Its pods, volumes, load balancers and buckets.
    pub workloads: Vec<WorkloadState>,
}

/// What some workloads hold. CPU and memory are what pods request, not their limits or their load.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UsedResources {
    /// Pods, ready or not.
    pub pods: i64,
    /// CPU requests, in millicores.
    pub cpu_request_milli: i64,
    /// Memory requests.
    pub memory_request_bytes: i64,
    /// The capacity of all bound volumes.
    pub storage_bytes: i64,
    /// The same by storage class.
    pub storage_by_class: BTreeMap<String, i64>,
    /// The addresses of load balancers.
    pub external_addresses: i64,
    /// The size of the objects in buckets. The platform reports it only where monitoring runs.
    pub object_storage_bytes: Option<i64>,
    /// Everything else, such as GPUs, under the platform's own keys.
    pub other: BTreeMap<String, Quantity>,
}

impl Usage {
    /// One application's share. `None` if it does not exist or has no WorkloadMonitor.
    pub fn of(&self, kind: &str, name: &str) -> Option<&ApplicationUsage> {
        (self.applications.iter()).find(|app| app.object.kind == kind && app.object.name == name)
    }

    pub(crate) async fn read(reader: Reader<'_>) -> Result<Self, Error> {
        let (monitors, workloads) = try_join!(reader.monitors(), reader.workloads())?;
        let mut by_application: BTreeMap<_, Vec<_>> = (monitors.iter())
            .filter_map(|monitor| Some((application_of(&monitor.metadata)?, Vec::new())))
            .collect();
        let mut total = UsedResources::default();
        for (app, workload) in attribute(&monitors, &workloads) {
            total.add(&workload);
            if let Some(app) = app {
                by_application.entry(app).or_default().push(workload);
            }
        }
        let summed = |(object, workloads): (_, Vec<_>)| {
            let mut used = UsedResources::default();
            workloads.iter().for_each(|workload| used.add(workload));
            ApplicationUsage {
                object,
                used,
                workloads,
            }
        };
        Ok(Self {
            applications: by_application.into_iter().map(summed).collect(),
            total,
        })
    }
}

/// Each Workload with its application. It has the labels of its pod or claim, but a bucket claim
/// names no application, so that is found through the monitor.
pub(super) fn attribute(
    monitors: &[WorkloadMonitor],
    workloads: &[Workload],
) -> Vec<(Option<ObjectId>, WorkloadState)> {
    let by_name: HashMap<_, _> = (monitors.iter())
        .filter_map(|monitor| Some((monitor.metadata.name.as_deref()?, &monitor.metadata)))
        .collect();
    let owner = |workload: &Workload| {
        application_of(&workload.metadata).or_else(|| {
            let monitor = label(&workload.metadata, "workloads.cozystack.io/monitor")?;
            application_of(by_name.get(monitor)?)
        })
    };
    (workloads.iter())
        .map(|workload| (owner(workload), WorkloadState::of(workload)))
        .collect()
}

impl UsedResources {
    fn add(&mut self, workload: &WorkloadState) {
        let add = |sum: &mut i64, more: Option<i64>| *sum = sum.saturating_add(more.unwrap_or(0));
        self.pods += i64::from(workload.kind == WorkloadKind::Pod);
        for (key, amount) in &workload.resources {
            let whole = amount.to_bytes();
            if key == "cpu" {
                add(&mut self.cpu_request_milli, amount.to_millis());
            } else if key == "memory" {
                add(&mut self.memory_request_bytes, whole);
            } else if key == "s3-storage-bytes" {
                add(self.object_storage_bytes.get_or_insert(0), whole);
            } else if key.ends_with(".ipaddresspool.metallb.io/requests.ipaddresses") {
                add(&mut self.external_addresses, whole);
            } else if let Some(class) =
                key.strip_suffix(".storageclass.storage.k8s.io/requests.storage")
            {
                add(&mut self.storage_bytes, whole);
                add(
                    self.storage_by_class.entry(class.to_owned()).or_default(),
                    whole,
                );
            } else {
                let sum = self.other.entry(key.clone()).or_default();
                *sum = sum.checked_add(amount).unwrap_or_else(|| sum.clone());
            }
        }
    }
}

impl fmt::Display for UsedResources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |count: i64, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        let mut parts = vec![counted(self.pods, "pod", "pods")];
        if self.pods > 0 {
            let cpu = Quantity::from_millis(self.cpu_request_milli);
            let memory = Quantity::from_bytes(self.memory_request_bytes);
            parts.push(format!("CPU {cpu} and memory {memory} requested"));
        }
        for (class, bytes) in &self.storage_by_class {
            let size = Quantity::from_bytes(*bytes);
            parts.push(format!("storage {size} ({})", printable(class)));
        }
        if let Some(bytes) = self.object_storage_bytes {
            parts.push(format!("objects {}", Quantity::from_bytes(bytes)));
        }
        if self.external_addresses > 0 {
            parts.push(counted(
                self.external_addresses,
                "external address",
                "external addresses",
            ));
        }
        f.write_str(&parts.join(", "))
    }
}

impl fmt::Display for ApplicationUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.object, self.used)
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.applications
            .iter()
            .try_for_each(|app| writeln!(f, "{app}"))?;
        write!(f, "total: {}", self.total)
    }
}
