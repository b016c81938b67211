use crate::upgrade::{
    chart_change::{ChartChange, SINCE_1_7},
    note::Topic,
};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    versions: SINCE_1_7,
    applies: |spec| spec["external"] == true && spec["tls"]["issuer"].is_null(),
    topic: Topic::Caution,
    path: &["spec", "tls", "issuer"],
    message: "an external instance gets a new CA; set this to `operator` to keep the old one",
}];
