use crate::upgrade::{
    chart_change::{ChartChange, SINCE_1_7},
    note::Topic,
};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    versions: SINCE_1_7,
    applies: |spec| {
        let is_given = |key| !spec["resources"][key].is_null();
        spec["instanceType"] != "" && ["cpu", "sockets", "memory"].into_iter().all(is_given)
    },
    topic: Topic::Caution,
    path: &["spec", "resources"],
    message: "with cpu, sockets and memory all set, these now size the VM in place of `instanceType`",
}];
