use cozystack_schema::Release;

use crate::upgrade::{chart_change::ChartChange, note::Topic};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    since: Release::V1_7,
    applies: |_| true,
    topic: Topic::Caution,
    path: &[],
    message: "the upgrade restarts the brokers and moves them from ZooKeeper to KRaft, which cannot be undone",
}];
