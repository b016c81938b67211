use cozystack_schema::Release;

use crate::upgrade::{chart_change::ChartChange, note::Topic};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    since: Release::V1_7,
    applies: |spec| spec["external"] == true && spec["tls"]["required"].is_null(),
    topic: Topic::Caution,
    path: &["spec", "tls", "required"],
    message: "an external instance now refuses plaintext, from inside the cluster too; set this to false to allow it",
}];
