use cozystack_schema::Path;
use serde_json::json;

use crate::upgrade::{draft::Draft, note::Topic};

/// The limit that was built into the 1.6 chart.
const VOLUME_MB: u32 = 1000;

/// Existing instances keep their volume size, since a lower one can stop writes.
pub(super) fn migrate(draft: &mut Draft) {
    let field = Path::root().key("master").key("volumeSizeLimitMB");
    let spec = &mut draft.app.spec;
    let own = field.get(spec).and_then(|limit| limit.as_f64());
    if own.is_some_and(|limit| limit.fract() == 0.0 && (1.0..=30_000.0).contains(&limit)) {
        return;
    }
    if let Some(master) = spec.get_mut("master").filter(|master| master.is_null()) {
        *master = json!({});
    }
    if field.set(spec, VOLUME_MB.into()) {
        let message = format!(
            "set to {VOLUME_MB}, the limit until now; the lower default can stop writes to existing buckets"
        );
        draft.note(Topic::Migrated, Path::spec().join(&field), message);
    }
}
