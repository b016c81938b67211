//! What the other modules convert with.

use cozystack::{
    DynamicApp, Release, catalog,
    validate::{Conversion, Topic, Upgrade},
};
use serde_json::Value;

pub(crate) fn app(kind: &str, name: &str, spec: Value) -> DynamicApp {
    DynamicApp::new(kind, name).with_spec(spec)
}

pub(crate) fn upgrade(from: Release, to: Release) -> Upgrade {
    Upgrade::new(catalog::builtin(from), catalog::builtin(to)).unwrap()
}

pub(crate) fn to_1_7(applications: &[DynamicApp]) -> Conversion {
    upgrade(Release::V1_6, Release::V1_7).convert(applications)
}

/// Each note on a topic, as `name path`.
pub(crate) fn noted(conversion: &Conversion, topic: Topic) -> Vec<String> {
    let notes = conversion.report().about(topic);
    notes
        .map(|note| format!("{} {}", note.name, note.path).trim_end().to_owned())
        .collect()
}
