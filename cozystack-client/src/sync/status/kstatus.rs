//! The readiness of an ordinary object, by the conventions of kstatus. Unlike kstatus, it never
//! counts what has failed as ready.

use serde_json::Value;

use super::state::State;
use crate::sync::{key::Key, live::is_terminating};

/// `Err` is the first thing that keeps an object from being ready.
type Check = Result<(), State>;

pub(super) fn compute(key: &Key, object: &Value) -> State {
    let status = Status(object);
    let check = status.any_kind().and_then(|()| match key.group_kind() {
        ("apps", "Deployment") => status.deployment(),
        ("apps", "StatefulSet") => status.stateful_set(),
        ("apps", "DaemonSet") => status.daemon_set(),
        ("apps", "ReplicaSet") => status.replicas(&["availableReplicas", "readyReplicas"]),
        ("batch", "Job") => status.job(),
        ("", "Pod") => status.pod(),
        ("", "PersistentVolumeClaim") => status.phase_is("Bound"),
        ("backups.cozystack.io", "BackupJob" | "RestoreJob") => status.phase_is("Succeeded"),
        ("backups.cozystack.io", "Backup") => status.phase_is("Ready"),
        ("cdi.kubevirt.io", "DataVolume") if status.awaits_a_consumer() => Ok(()),
        ("snapshot.storage.k8s.io", "VolumeSnapshot") => {
            pending_unless(status.get("readyToUse") == true, "it is not ready to use")
        }
        ("apiregistration.k8s.io", "APIService") => {
            pending_unless(status.holding("Available").is_some(), "it is not available")
        }
        ("", "Service") => status.service(),
        _ if key.is_crd() => status.crd(),
        _ => status.ready_condition(),
    });
    check.err().unwrap_or(State::Ready)
}

fn pending_unless(holds: bool, state: &str) -> Check {
    match holds {
        true => Ok(()),
        false => Err(State::Pending(state.to_owned())),
    }
}

fn describe(condition: &Value) -> String {
    let text = |field: &str| condition[field].as_str().filter(|text| !text.is_empty());
    let state = format!(
        "{} is {}",
        text("type").unwrap_or_default(),
        text("status").unwrap_or("Unknown")
    );
    let parts = [Some(state.as_str()), text("reason"), text("message")];
    Vec::from_iter(parts.into_iter().flatten()).join(": ")
}

fn failed_by(condition: Option<&Value>) -> Check {
    condition.map_or(Ok(()), |it| Err(State::Failed(describe(it))))
}

struct Status<'a>(&'a Value);

impl Status<'_> {
    fn get(&self, field: &str) -> &Value {
        &self.0["status"][field]
    }

    fn count(&self, field: &str) -> i64 {
        self.get(field).as_i64().unwrap_or_default()
    }

    fn condition(&self, kind: &str) -> Option<&Value> {
        let all = self.get("conditions").as_array()?;
        all.iter().find(|condition| condition["type"] == kind)
    }

    fn holding(&self, kind: &str) -> Option<&Value> {
        self.condition(kind).filter(|it| it["status"] == "True")
    }

    fn any_kind(&self) -> Check {
        pending_unless(!is_terminating(self.0), "it is being deleted")?;
        let (seen, latest) = (
            self.get("observedGeneration"),
            &self.0["metadata"]["generation"],
        );
        let is_seen = seen
            .as_i64()
            .zip(latest.as_i64())
            .is_none_or(|(a, b)| a == b);
        pending_unless(is_seen, "its controller has not seen this change yet")?;
        if let Some(reconciling) = self.holding("Reconciling") {
            return Err(State::Pending(describe(reconciling)));
        }
        failed_by(self.holding("Stalled"))?;
        match self.get("phase").as_str() {
            Some(phase @ ("Failed" | "Lost")) => Err(State::Failed(self.describe_phase(phase))),
            _ => Ok(()),
        }
    }

    fn describe_phase(&self, phase: &str) -> String {
        let details = ["reason", "message"].map(|field| self.get(field).as_str());
        let parts = [phase].into_iter().chain(details.into_iter().flatten());
        format!("its phase is {}", Vec::from_iter(parts).join(": "))
    }

    fn phase_is(&self, wanted: &str) -> Check {
        let phase = self.get("phase").as_str().filter(|it| !it.is_empty());
        let phase = phase.unwrap_or("not set yet");
        pending_unless(phase == wanted, &self.describe_phase(phase))
    }

    fn awaits_a_consumer(&self) -> bool {
        matches!(
            self.get("phase").as_str(),
            Some("WaitForFirstConsumer" | "PendingPopulation")
        )
    }

    fn ready_condition(&self) -> Check {
        match self.condition("Ready") {
            Some(ready) => pending_unless(ready["status"] == "True", &describe(ready)),
            None => pending_unless(self.get("phase") != "Pending", "its phase is Pending"),
        }
    }

    fn wanted_replicas(&self) -> i64 {
        self.0["spec"]["replicas"].as_i64().unwrap_or(1)
    }

    fn reach(&self, fields: &[&str], wanted: i64) -> Check {
        fields.iter().try_for_each(|field| {
            let count = self.count(field);
            pending_unless(count >= wanted, &format!("{field} is {count} of {wanted}"))
        })
    }

    fn replicas(&self, fields: &[&str]) -> Check {
        self.reach(fields, self.wanted_replicas())?;
        let has_none_to_spare = self.count("replicas") <= self.wanted_replicas();
        pending_unless(has_none_to_spare, "old pods are still terminating")
    }

    fn deployment(&self) -> Check {
        let progress = self.condition("Progressing");
        failed_by(progress.filter(|it| it["reason"] == "ProgressDeadlineExceeded"))?;
        self.replicas(&[
            "replicas",
            "updatedReplicas",
            "availableReplicas",
            "readyReplicas",
        ])?;
        // With the largest deadline the controller sets no `Progressing` condition.
        let has_no_deadline = self.0["spec"]["progressDeadlineSeconds"] == i32::MAX;
        let is_rolled_out = progress.is_some_and(|it| it["reason"] == "NewReplicaSetAvailable");
        pending_unless(
            is_rolled_out || has_no_deadline,
            "its rollout has not finished",
        )?;
        pending_unless(self.holding("Available").is_some(), "it is not available")
    }

    fn stateful_set(&self) -> Check {
        let strategy = &self.0["spec"]["updateStrategy"];
        if strategy["type"] == "OnDelete" {
            return Ok(());
        }
        self.replicas(&["replicas", "readyReplicas"])?;
        if let Some(partition) = strategy["rollingUpdate"]["partition"].as_i64() {
            let updated = self.wanted_replicas().saturating_sub(partition);
            return self.reach(&["updatedReplicas"], updated);
        }
        self.reach(&["currentReplicas"], self.wanted_replicas())?;
        let is_rolled_out = self.get("currentRevision") == self.get("updateRevision");
        pending_unless(is_rolled_out, "its rollout has not finished")
    }

    fn daemon_set(&self) -> Check {
        let is_seen = self.get("observedGeneration").is_number();
        pending_unless(is_seen, "its controller has not seen it yet")?;
        let fields = [
            "currentNumberScheduled",
            "updatedNumberScheduled",
            "numberAvailable",
            "numberReady",
        ];
        self.reach(&fields, self.count("desiredNumberScheduled"))
    }

    /// A Job that runs counts as ready.
    fn job(&self) -> Check {
        failed_by(self.holding("Failed").or(self.holding("FailureTarget")))?;
        let has_begun = self.get("startTime").is_string() || self.holding("Complete").is_some();
        pending_unless(
            has_begun || self.0["spec"]["suspend"] == true,
            "it has not started",
        )
    }

    fn pod(&self) -> Check {
        let phase = self.get("phase").as_str().unwrap_or("Pending");
        if phase == "Succeeded" || self.holding("Ready").is_some() {
            return Ok(());
        }
        let lists =
            ["initContainerStatuses", "containerStatuses"].map(|it| self.get(it).as_array());
        let mut containers = lists.into_iter().flatten().flatten();
        if containers.any(|it| it["state"]["waiting"]["reason"] == "CrashLoopBackOff") {
            return Err(State::Failed("a container keeps crashing".to_owned()));
        }
        Err(State::Pending(format!("it is {phase}, and not ready")))
    }

    fn service(&self) -> Check {
        let spec = &self.0["spec"];
        let has_address = spec["clusterIP"].as_str().is_some_and(|ip| !ip.is_empty());
        pending_unless(
            spec["type"] != "LoadBalancer" || has_address,
            "it has no cluster IP",
        )
    }

    fn crd(&self) -> Check {
        failed_by(
            self.condition("NamesAccepted")
                .filter(|it| it["status"] == "False"),
        )?;
        pending_unless(
            self.holding("Established").is_some(),
            "it is not established",
        )
    }
}
