use cozystack_schema::{Path, Release};
use serde_json::Value;

use super::{draft::Draft, note::Topic};

/// A change in a chart that no schema shows.
pub(super) struct ChartChange {
    pub(super) since: Release,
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
