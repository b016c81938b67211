use crate::upgrade::{
    chart_change::{ChartChange, SINCE_1_7},
    note::Topic,
};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    versions: SINCE_1_7,
    applies: |_| true,
    topic: Topic::Caution,
    path: &[],
    message: "the upgrade restarts the brokers and moves them from ZooKeeper to KRaft, which cannot be undone",
}];
