use cozystack_schema::Release;

use crate::upgrade::{chart_change::ChartChange, note::Topic};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    since: Release::V1_7,
    applies: |spec| spec["external"] == true && spec["tls"]["issuer"].is_null(),
    topic: Topic::Caution,
    path: &["spec", "tls", "issuer"],
    message: "an external instance gets a new CA; set this to `operator` to keep the old one",
}];
