//! What the other crates of Cozystack's SDK use. It is no API.

use crate::{Application, Definition, builtin::known};
pub use crate::{
    app::{Verdict, raw_status, scrub_status, set_verdict, verdict},
    builtin::{all_known, any_definition, former_kind},
    metadata::{LAST_APPLIED_ANNOTATION, LAST_WRITE_ANNOTATION, MANAGED_LABEL},
    platform::definitions::platform_definitions,
};

/// The definition with the marks, facts and doc lines that `K` was generated with.
pub fn with_marks_of<K: Application>(definition: Definition) -> Definition {
    match K::embedded() {
        Some(kind) if known(definition.kind()).is_none() => definition.with_overlay(kind.overlay),
        _ => definition,
    }
}
