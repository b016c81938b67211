//! WorkloadMonitors that a test makes, and the `WorkloadsReady` that follows from them.

use serde_json::Value;

use super::status::{Report, WORKLOADS_READY};
use crate::{
    api::view::{KIND_LABEL, NAME_LABEL},
    store::{Key, WORKLOAD_MONITORS, text},
    world::World,
};

fn application_of(monitor: &Value) -> [&str; 2] {
    [KIND_LABEL, NAME_LABEL].map(|label| text(&monitor["metadata"]["labels"][label]))
}

impl World {
    /// What an application's monitors say together, if it has any.
    pub(super) fn monitored(&self, kind: &str, namespace: &str, name: &str) -> Option<Report> {
        let monitors = self.store.scan(WORKLOAD_MONITORS, namespace, None);
        let states = monitors
            .filter(|monitor| application_of(monitor) == [kind, name])
            .map(|monitor| monitor["status"]["operational"].as_bool());
        let worst = states.min_by_key(|state| match state {
            Some(false) => 0,
            None => 1,
            Some(true) => 2,
        });
        worst.map(Report::of_workloads)
    }

    /// Does nothing unless the object, just written or removed, is an application's monitor.
    pub(crate) fn follow_monitor(&mut self, table: &str, object: &Value) {
        if table != WORKLOAD_MONITORS {
            return;
        }
        let ([kind, name], namespace) = (application_of(object), Key::of(object).namespace);
        let Ok(key) = self.locate(kind, &namespace, name) else {
            return;
        };
        let report = self.monitored(kind, &namespace, name);
        self.edit(&key, |release, now| {
            release.workloads_set_by_hand = true;
            match report {
                Some(report) => release.status.set(WORKLOADS_READY, &report, now),
                None => release.status.remove(WORKLOADS_READY),
            }
        });
    }
}
