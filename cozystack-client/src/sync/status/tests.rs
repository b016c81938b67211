use serde_json::json;

use super::kstatus::compute;
use crate::sync::key::Key;

#[test]
fn each_kind_is_ready_by_its_own_status() {
    let conditions = |kind, status| json!({"conditions": [{"type": kind, "status": status}]});
    let rolled_out = |updated| {
        json!({
            "replicas": 1, "updatedReplicas": updated, "availableReplicas": 1, "readyReplicas": 1,
            "conditions": [
                {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"},
                {"type": "Available", "status": "True"},
            ],
        })
    };
    let stuck =
        json!({"conditions": [{"type": "Progressing", "reason": "ProgressDeadlineExceeded"}]});
    let revisions = |next| {
        json!({
            "replicas": 1, "readyReplicas": 1, "currentReplicas": 1,
            "currentRevision": "a", "updateRevision": next,
        })
    };
    let crashing =
        json!({"containerStatuses": [{"state": {"waiting": {"reason": "CrashLoopBackOff"}}}]});
    let daemons = |wanted| json!({"observedGeneration": 2, "desiredNumberScheduled": wanted});
    let (phase, backups) = (|phase| json!({"phase": phase}), "backups.cozystack.io");
    for (group, kind, status, expected) in [
        ("", "ConfigMap", json!(null), "Ready"),
        (
            "x.io",
            "Widget",
            json!({"observedGeneration": 1}),
            "Pending",
        ),
        ("x.io", "Widget", conditions("Ready", "False"), "Pending"),
        ("x.io", "Widget", conditions("Ready", "True"), "Ready"),
        (
            "x.io",
            "Widget",
            conditions("Reconciling", "True"),
            "Pending",
        ),
        ("x.io", "Widget", conditions("Stalled", "True"), "Failed"),
        ("x.io", "Widget", json!({"conditions": "odd"}), "Ready"),
        ("apps", "Deployment", json!({}), "Pending"),
        ("apps", "Deployment", rolled_out(0), "Pending"),
        ("apps", "Deployment", rolled_out(1), "Ready"),
        ("apps", "Deployment", stuck, "Failed"),
        ("apps", "StatefulSet", revisions("b"), "Pending"),
        ("apps", "StatefulSet", revisions("a"), "Ready"),
        ("apps", "DaemonSet", json!({}), "Pending"),
        ("apps", "DaemonSet", daemons(1), "Pending"),
        ("apps", "DaemonSet", daemons(0), "Ready"),
        ("batch", "Job", json!({}), "Pending"),
        ("batch", "Job", conditions("Complete", "True"), "Ready"),
        ("batch", "Job", conditions("Failed", "True"), "Failed"),
        ("", "Pod", json!({"phase": "Running"}), "Pending"),
        ("", "Pod", conditions("Ready", "True"), "Ready"),
        ("", "Pod", crashing, "Failed"),
        ("", "Pod", phase("Failed"), "Failed"),
        ("", "Pod", phase("Succeeded"), "Ready"),
        ("", "PersistentVolumeClaim", phase("Lost"), "Failed"),
        ("x.io", "Widget", phase("Failed"), "Failed"),
        ("x.io", "Widget", phase("Pending"), "Pending"),
        (backups, "BackupJob", json!(null), "Pending"),
        (backups, "BackupJob", phase("Running"), "Pending"),
        (backups, "BackupJob", phase("Succeeded"), "Ready"),
        (backups, "RestoreJob", phase("Failed"), "Failed"),
        (backups, "Backup", phase("Ready"), "Ready"),
        (backups, "Plan", json!(null), "Ready"),
        (
            "cdi.kubevirt.io",
            "DataVolume",
            phase("WaitForFirstConsumer"),
            "Ready",
        ),
        (
            "snapshot.storage.k8s.io",
            "VolumeSnapshot",
            json!(null),
            "Pending",
        ),
        (
            "apiregistration.k8s.io",
            "APIService",
            conditions("Available", "False"),
            "Pending",
        ),
        (
            "",
            "PersistentVolumeClaim",
            json!({"phase": "Pending"}),
            "Pending",
        ),
        (
            "",
            "PersistentVolumeClaim",
            json!({"phase": "Bound"}),
            "Ready",
        ),
    ] {
        let object = json!({"metadata": {"generation": 2}, "status": status});
        let state = format!("{:?}", compute(&Key::new(group, kind, "a", "b"), &object));
        assert!(state.starts_with(expected), "{kind} {status}: {state}");
    }
}
