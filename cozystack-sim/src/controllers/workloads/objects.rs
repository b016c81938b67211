//! The pods, Workloads and monitors that stand for what was admitted.

use serde_json::{Value, json};

use super::{
    admission::{self, Instance},
    pods::{self, PodState},
};
use crate::{
    Trouble,
    state::{
        State,
        labels::lineage_labels,
        object::text,
        record::HelmRecord,
        tables::{PODS, VIRTUAL_MACHINES, WORKLOAD_MONITORS, WORKLOADS},
        workload::{Component, Machine},
    },
};

/// An Event's source, the kind and name of its subject, its reason and its message.
pub(super) type Warning = (&'static str, (&'static str, String), &'static str, String);

pub(super) struct Objects<'a> {
    state: &'a State,
    record: &'a HelmRecord,
    /// Each with its table.
    pub(super) made: Vec<(&'static str, Value)>,
    pub(super) warnings: Vec<Warning>,
}

impl<'a> Objects<'a> {
    pub(super) fn of(state: &'a State, record: &'a HelmRecord) -> Self {
        let mut objects = Self {
            state,
            record,
            made: Vec::new(),
            warnings: Vec::new(),
        };
        let (components, trouble) = (&record.workloads.components, state.trouble_of(&record.key));
        let troubled = trouble.and_then(|trouble| record.workloads.component_for(trouble));
        for (index, component) in components.iter().enumerate() {
            objects.component(component, trouble.filter(|_| troubled == Some(index)));
        }
        if let Some(main) = components.first() {
            objects.load_balancers(main);
        }
        if let Some(machine) = &record.workloads.machine {
            objects.machine(machine, trouble);
        }
        objects
    }

    fn labels(&self, component: &Component) -> Value {
        let mut labels = lineage_labels(&self.record.kind, &self.record.name);
        json_patch::merge(&mut labels, &self.selector(component));
        labels
    }

    fn selector(&self, component: &Component) -> Value {
        json!({
            "app.kubernetes.io/instance": self.record.key.name,
            "app.kubernetes.io/component": component.role,
        })
    }

    fn add(&mut self, table: &'static str, name: &str, labels: Value, mut object: Value) {
        object["metadata"] =
            json!({"name": name, "namespace": self.record.key.namespace, "labels": labels});
        self.made.push((table, object));
    }

    fn workload(&mut self, component: &Component, name: &str, resources: Value, operational: bool) {
        // The lineage webhook does not label bucket claims.
        let mut labels = match name.starts_with("bucket-") {
            true => self.selector(component),
            false => self.labels(component),
        };
        labels["workloads.cozystack.io/monitor"] = component.monitor.as_str().into();
        let workload = json!({
            "apiVersion": "cozystack.io/v1alpha1", "kind": "Workload",
            "status": {
                "kind": self.record.kind.to_lowercase(), "type": component.role,
                "resources": resources, "operational": operational,
            },
        });
        self.add(WORKLOADS, name, labels, workload);
    }

    fn component(&mut self, component: &Component, trouble: Option<Trouble>) {
        let (mut observed, mut available) = (0_u64, 0_u64);
        for instance in admission::instances(self.record, component) {
            if let Some(claim) = &instance.claim {
                self.claim(component, claim, trouble != Some(Trouble::UnboundVolume));
            }
            let trouble = trouble.filter(|it| *it != Trouble::FewerInstances || observed > 0);
            if let Some(state) = self.pod(component, &instance, trouble) {
                observed += 1;
                available += u64::from(state == PodState::Ready);
            }
        }
        if component.has_bucket {
            let is_provisioned =
                self.state.trouble_of(&self.record.key) != Some(Trouble::MissingModule);
            let name = format!("bucket-{}", self.record.key.name);
            self.workload(component, &name, json!({}), is_provisioned);
        }
        let monitor = json!({
            "apiVersion": "cozystack.io/v1alpha1", "kind": "WorkloadMonitor",
            "spec": {
                "kind": self.record.kind.to_lowercase(), "type": component.role,
                "selector": self.selector(component),
                "replicas": component.replicas, "minReplicas": component.min_replicas,
            },
            "status": {
                "observedReplicas": observed, "availableReplicas": available,
                "operational": available >= component.min_replicas,
            },
        });
        self.add(
            WORKLOAD_MONITORS,
            &component.monitor,
            self.labels(component),
            monitor,
        );
    }

    fn claim(&mut self, component: &Component, claim: &str, is_bound: bool) {
        let name = format!("pvc-{claim}");
        let admitted = self.record.workloads.admitted.get(&name);
        let Some((admitted, volume)) = admitted.zip(component.volume.as_ref()) else {
            return;
        };
        let mut capacity = json!({});
        if is_bound {
            let resource = format!(
                "{}.storageclass.storage.k8s.io/requests.storage",
                volume.class
            );
            capacity[resource] = admitted.charge.to_json("requests.")["storage"].take();
        } else {
            let subject = ("PersistentVolumeClaim", claim.to_owned());
            let message = format!(
                "failed to provision volume with StorageClass {:?}",
                volume.class
            );
            (self.warnings).push((
                "linstor.csi.linbit.com",
                subject,
                "ProvisioningFailed",
                message,
            ));
        }
        self.workload(component, &name, capacity, is_bound);
    }

    fn pod(
        &mut self,
        component: &Component,
        instance: &Instance,
        trouble: Option<Trouble>,
    ) -> Option<PodState> {
        let name = instance.pod.as_ref()?;
        let workload = format!("pod-{name}");
        let admitted = self.record.workloads.admitted.get(&workload)?;
        let state = match trouble {
            Some(Trouble::Unschedulable) => PodState::Unschedulable,
            Some(Trouble::UnboundVolume) => PodState::WaitsForVolume,
            Some(Trouble::Crashing) => PodState::Crashing,
            Some(Trouble::ImagePull) => PodState::ImagePull,
            Some(Trouble::FewerInstances) => PodState::Unready,
            _ if self.state.now < admitted.ready_at => PodState::Starting,
            _ => PodState::Ready,
        };
        if let Some((source, reason, message)) = state.warning() {
            self.warnings
                .push((source, ("Pod", name.clone()), reason, message));
        }
        let claims: Vec<_> = instance.claim.iter().chain(&component.mounts).collect();
        let pod = pods::pod(component.role, &admitted.charge, &claims, state);
        self.add(PODS, name, self.labels(component), pod);
        let requests = admitted.charge.to_json("requests.");
        self.workload(component, &workload, requests, state == PodState::Ready);
        Some(state)
    }

    fn load_balancers(&mut self, component: &Component) {
        for service in self.state.load_balancers_of(self.record) {
            let has_address = service["status"]["loadBalancer"].get("ingress").is_some();
            let count = u8::from(has_address).to_string();
            let addresses = json!({"default.ipaddresspool.metallb.io/requests.ipaddresses": count});
            let name = format!("svc-{}", text(&service["metadata"]["name"]));
            self.workload(component, &name, addresses, has_address);
        }
    }

    fn machine(&mut self, machine: &Machine, trouble: Option<Trouble>) {
        let is_launcher = |(table, _): &&(&str, Value)| *table == PODS;
        let pod = self
            .made
            .iter()
            .find(is_launcher)
            .map(|(_, pod)| &pod["status"]);
        let is_ready = pod.is_some_and(|it| it["containerStatuses"][0]["ready"] == true);
        let printable = match trouble {
            _ if !machine.is_running => "Stopped",
            _ if is_ready || self.record.workloads.components.is_empty() => "Running",
            Some(Trouble::Unschedulable) => "ErrorUnschedulable",
            Some(Trouble::Crashing) => "CrashLoopBackOff",
            Some(Trouble::ImagePull) => "ImagePullBackOff",
            _ => "Starting",
        };
        let object = json!({
            "apiVersion": "kubevirt.io/v1", "kind": "VirtualMachine",
            "spec": {"runStrategy": machine.run_strategy},
            "status": {"printableStatus": printable, "ready": printable == "Running"},
        });
        let name = &self.record.key.name;
        self.add(
            VIRTUAL_MACHINES,
            name,
            json!({"app.kubernetes.io/instance": name}),
            object,
        );
    }
}
