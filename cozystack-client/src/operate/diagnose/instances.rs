//! How many instances are up. The platform calls an application ready with one of three.

use cozystack_models::platform::WorkloadMonitor;

use super::surroundings::Surroundings;
use crate::{
    diagnosis::{Cause, CauseKind},
    operate::{pod::Pod, reader::label},
};

/// The instances that one WorkloadMonitor counts.
pub(super) struct Instances {
    /// The monitor's word for them, such as `sentinel`.
    role: String,
    up: i64,
    wanted: i64,
    /// The pods that exist and are not ready, each with its last warning.
    starting: Vec<(String, Option<String>)>,
}

pub(super) fn count(around: &Surroundings) -> Vec<Instances> {
    let of_monitor = |monitor: &WorkloadMonitor| {
        let spec = &monitor.spec;
        let is_selected = |pod: &&Pod| {
            let mut selector = spec
                .selector
                .get()
                .into_iter()
                .flat_map(|labels| labels.iter());
            selector.all(|(key, value)| label(&pod.metadata, key) == Some(value))
        };
        let is_starting = |pod: &&Pod| {
            !(pod.is_ready() || pod.has_ended() || pod.is_terminating() || pod.belongs_to_job())
        };
        let status = monitor.status.get();
        let up = status
            .and_then(|status| status.available_replicas.get())
            .copied()
            .unwrap_or(0);
        let asked = spec
            .replicas
            .get()
            .or(spec.min_replicas.get())
            .copied()
            .unwrap_or(0);
        let starting: Vec<_> = (around.pods.iter().filter(is_selected).filter(is_starting))
            .map(|pod| {
                (
                    pod.name().to_owned(),
                    around.warning_about("Pod", pod.name()),
                )
            })
            .collect();
        // Some monitors state the replicas of one shard, and count the pods of all.
        let existing = up.saturating_add(starting.len().try_into().unwrap_or(i64::MAX));
        Instances {
            role: spec.type_.get().cloned().unwrap_or_default(),
            up,
            wanted: if asked == 0 { 0 } else { asked.max(existing) },
            starting,
        }
    };
    around.monitors.iter().map(of_monitor).collect()
}

/// Such as `1 of 3 instances is up`, unless all are.
pub(super) fn summary(all: &[Instances]) -> Option<String> {
    let sum = |of: fn(&Instances) -> i64| all.iter().map(of).fold(0, i64::saturating_add);
    let (up, wanted) = (
        sum(|each| each.up.min(each.wanted)),
        sum(|each| each.wanted),
    );
    (up < wanted).then(|| share(up, wanted, ""))
}

impl Instances {
    pub(super) fn are_wanted(&self) -> bool {
        self.wanted > 0
    }

    /// Whether some pods were never made.
    pub(super) fn lacks_pods(&self) -> bool {
        usize::try_from(self.wanted.saturating_sub(self.up))
            .is_ok_and(|down| down > self.starting.len())
    }

    pub(super) fn cause(&self) -> Option<Cause> {
        let detail = match self.starting.first() {
            Some((pod, Some(warning))) => format!("pod {pod} is not ready: {warning}"),
            Some((pod, None)) => format!("pod {pod} is not ready"),
            None => "the rest have no pod yet".to_owned(),
        };
        (self.up < self.wanted).then(|| {
            Cause::new(
                CauseKind::FewerInstances,
                format!("{}; {detail}", share(self.up, self.wanted, &self.role)),
                "Mend any cause above. If there is none, wait: instances often start one after another.",
            )
        })
    }
}

fn share(up: i64, wanted: i64, role: &str) -> String {
    let noun = if wanted == 1 { "instance" } else { "instances" };
    let verb = if up == 1 || wanted == 1 { "is" } else { "are" };
    let subject = format!("{role} {noun}");
    format!("{up} of {wanted} {} {verb} up", subject.trim_start())
}
