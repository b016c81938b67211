use cozystack_schema::{PlatformVersion, Release};
use serde_json::Value;

use crate::upgrade::{
    chart_change::{ChartChange, SINCE_1_7, SINCE_1_7_2},
    note::Topic,
};

pub(super) const CHANGES: &[ChartChange] = &[
    ChartChange {
        versions: SINCE_1_7,
        applies: |spec| spec["external"] == true && spec["tls"]["required"].is_null(),
        topic: Topic::Caution,
        path: &["spec", "tls", "required"],
        message: "an external instance now refuses plaintext, from inside the cluster too; set this to false to allow it",
    },
    ChartChange {
        versions: SINCE_1_7_2.backported_to(PlatformVersion::exact(Release::V1_6, 6)),
        applies: has_five_field_schedule,
        topic: Topic::Caution,
        path: &["spec", "backup", "schedule"],
        message: "five fields now begin with the minute, and no longer the second, so backups run at other times",
    },
];

fn has_five_field_schedule(spec: &Value) -> bool {
    let backup = &spec["backup"];
    let schedule = backup["schedule"].as_str().unwrap_or_default();
    backup["enabled"] == true
        && backup["useSystemBucket"] != true
        && schedule.split_whitespace().count() == 5
}
