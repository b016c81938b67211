//! A pod's status in each state that it can be in.

use serde_json::{Value, json};

use crate::state::resources::Resources;

const IMAGE: &str = "registry.example.org/simulated:1";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PodState {
    Ready,
    /// It runs, and fails its readiness probe.
    Unready,
    Starting,
    Unschedulable,
    WaitsForVolume,
    Crashing,
    ImagePull,
}

impl PodState {
    /// The source, reason and message of the Warning that a pod in this state gets.
    pub(super) fn warning(self) -> Option<(&'static str, &'static str, String)> {
        let unscheduled = |why| {
            (
                "default-scheduler",
                "FailedScheduling",
                format!("0/3 nodes are available: {why}."),
            )
        };
        Some(match self {
            Self::Ready | Self::Unready | Self::Starting => return None,
            Self::Unschedulable => unscheduled("3 Insufficient memory"),
            Self::WaitsForVolume => unscheduled("pod has unbound immediate PersistentVolumeClaims"),
            Self::Crashing => (
                "kubelet",
                "BackOff",
                "Back-off restarting failed container".to_owned(),
            ),
            Self::ImagePull => (
                "kubelet",
                "Failed",
                format!("Failed to pull image {IMAGE:?}: not found"),
            ),
        })
    }

    fn status(self, container: &str) -> Value {
        let message = self.warning().map(|(_, _, message)| message);
        let waiting = |reason| json!({"waiting": {"reason": reason, "message": message}});
        let (phase, state) = match self {
            Self::Unschedulable | Self::WaitsForVolume => {
                let condition = json!({
                    "type": "PodScheduled", "status": "False", "reason": "Unschedulable",
                    "message": message,
                });
                return json!({"phase": "Pending", "conditions": [condition]});
            }
            Self::Ready | Self::Unready => ("Running", json!({"running": {}})),
            Self::Starting => (
                "Pending",
                json!({"waiting": {"reason": "ContainerCreating"}}),
            ),
            Self::Crashing => ("Running", waiting("CrashLoopBackOff")),
            Self::ImagePull => ("Pending", waiting("ImagePullBackOff")),
        };
        let mut container = json!({
            "name": container, "image": IMAGE, "imageID": "", "ready": self == Self::Ready,
            "restartCount": 0, "state": state,
        });
        if self == Self::Crashing {
            container["restartCount"] = 5.into();
            container["lastState"] = json!({"terminated": {"exitCode": 1, "reason": "Error"}});
        }
        let ready = if self == Self::Ready { "True" } else { "False" };
        json!({
            "phase": phase, "containerStatuses": [container],
            "conditions": [{"type": "Ready", "status": ready}, {"type": "PodScheduled", "status": "True"}],
        })
    }
}

/// A pod without its metadata.
pub(super) fn pod(role: &str, size: &Resources, claims: &[&String], state: PodState) -> Value {
    let resources =
        json!({"limits": size.to_json("limits."), "requests": size.to_json("requests.")});
    let volume = |claim| json!({"name": claim, "persistentVolumeClaim": {"claimName": claim}});
    json!({
        "apiVersion": "v1", "kind": "Pod",
        "spec": {
            "containers": [{"name": role, "image": IMAGE, "resources": resources}],
            "volumes": claims.iter().map(volume).collect::<Vec<_>>(),
        },
        "status": state.status(role),
    })
}
