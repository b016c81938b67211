use cozystack_schema::{Path, PlatformVersion, Release, VersionRange};
use serde_json::Value;

use super::{draft::Draft, note::Topic};

pub(super) const SINCE_1_7: VersionRange =
    VersionRange::since(PlatformVersion::line(Release::V1_7));
pub(super) const SINCE_1_7_2: VersionRange =
    VersionRange::since(PlatformVersion::exact(Release::V1_7, 2));

/// A change in a chart that no schema shows.
pub(super) struct ChartChange {
    /// The versions that have it.
    pub(super) versions: VersionRange,
    pub(super) applies: fn(&Value) -> bool,
    pub(super) topic: Topic,
    pub(super) path: &'static [&'static str],
    pub(super) message: &'static str,
}

impl ChartChange {
    pub(super) fn note(&self, draft: &mut Draft) {
        if (self.applies)(&draft.app.spec) {
            let path = self.path.iter().copied().fold(Path::root(), Path::key);
            draft.note(self.topic, path, self.message);
        }
    }
}
