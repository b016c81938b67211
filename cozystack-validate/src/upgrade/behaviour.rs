//! Changes in the charts that no schema shows.

use cozystack_schema::{Release, Segment};
use serde_json::Value;

use super::{Topic, Upgrade, draft::Draft};

pub(super) const WORKERS_ROLL: &str =
    "the upgrade replaces every worker once, and what is on their own disks is lost";

struct Change {
    since: Release,
    kind: &'static str,
    applies: fn(&Value) -> bool,
    topic: Topic,
    path: &'static [&'static str],
    message: &'static str,
}

const CHANGES: &[Change] = &[
    Change {
        since: Release::V1_7,
        kind: "Kafka",
        applies: |_| true,
        topic: Topic::Caution,
        path: &[],
        message: "the upgrade restarts the brokers and moves them from ZooKeeper to KRaft, which cannot be undone",
    },
    Change {
        since: Release::V1_7,
        kind: "KubernetesNodes",
        applies: |_| true,
        topic: Topic::Rolls,
        path: &[],
        message: WORKERS_ROLL,
    },
    Change {
        since: Release::V1_7,
        kind: "OpenSearch",
        applies: |spec| spec["external"] == true && spec["tls"]["issuer"].is_null(),
        topic: Topic::Caution,
        path: &["spec", "tls", "issuer"],
        message: "an external instance gets a new CA; set this to `operator` to keep the old one",
    },
    Change {
        since: Release::V1_7,
        kind: "Postgres",
        applies: |spec| spec["external"] == true && spec["tls"]["required"].is_null(),
        topic: Topic::Caution,
        path: &["spec", "tls", "required"],
        message: "an external instance now refuses plaintext, from inside the cluster too; set this to false to allow it",
    },
    Change {
        since: Release::V1_7,
        kind: "VMInstance",
        applies: |spec| {
            let is_given = |key| !spec["resources"][key].is_null();
            spec["instanceType"] != "" && ["cpu", "sockets", "memory"].into_iter().all(is_given)
        },
        topic: Topic::Caution,
        path: &["spec", "resources"],
        message: "with cpu, sockets and memory all set, these now size the VM in place of `instanceType`",
    },
    Change {
        since: Release::Next,
        kind: "KubernetesNodes",
        applies: |spec| spec["maxUnavailable"].is_null() && spec["gpus"][0].is_null(),
        topic: Topic::Caution,
        path: &["spec", "maxUnavailable"],
        message: "a rollout now waits for a new worker before it removes an old one; set this to 1 to roll as before",
    },
];

pub(super) fn note_changes(upgrade: &Upgrade, draft: &mut Draft) {
    for change in CHANGES {
        if change.kind == draft.app.kind
            && upgrade.passes(change.since)
            && (change.applies)(&draft.app.spec)
        {
            let path = change
                .path
                .iter()
                .map(|key| Segment::Key((*key).to_owned()))
                .collect();
            draft.note(change.topic, path, change.message);
        }
    }
}
