use crate::upgrade::{
    chart_change::{ChartChange, SINCE_1_7, SINCE_1_7_2},
    note::Topic,
};

pub(super) const WORKERS_ROLL: &str =
    "the upgrade replaces every worker once, and what is on their own disks is lost";

pub(super) const CHANGES: &[ChartChange] = &[
    ChartChange {
        versions: SINCE_1_7,
        applies: |_| true,
        topic: Topic::Rolls,
        path: &[],
        message: WORKERS_ROLL,
    },
    ChartChange {
        versions: SINCE_1_7_2,
        applies: |spec| spec["maxUnavailable"].is_null() && spec["gpus"][0].is_null(),
        topic: Topic::Caution,
        path: &["spec", "maxUnavailable"],
        message: "a rollout now waits for a new worker before it removes an old one; set this to 1 to roll as before",
    },
];
