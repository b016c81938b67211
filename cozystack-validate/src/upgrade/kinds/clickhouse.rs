use cozystack_schema::{PlatformVersion, Release, VersionRange};

use crate::upgrade::{chart_change::ChartChange, note::Topic};

pub(super) const CHANGES: &[ChartChange] = &[ChartChange {
    versions: VersionRange::since(PlatformVersion::exact(Release::V1_6, 6)),
    applies: |spec| {
        let backup = &spec["backup"];
        let is_scheduled = backup["schedule"]
            .as_str()
            .is_some_and(|schedule| !schedule.is_empty());
        backup["enabled"] == true && backup["useSystemBucket"] != true && is_scheduled
    },
    topic: Topic::Caution,
    path: &["spec", "backup", "cleanupStrategy"],
    message: "this had no effect until now; the next backup deletes the snapshots that it does not keep",
}];
