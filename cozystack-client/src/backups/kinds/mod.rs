//! The registry of kinds whose restore can destroy its target.

mod postgres;

use cozystack_models::{Spec, kinds::PostgresSpec, platform::Backup};
use cozystack_schema::Definition;
use serde_json::Value;

use crate::ObjectId;

/// Why the restore would delete the target's data and then never finish, and what to do.
pub(super) fn why_restore_destroys(
    app: &ObjectId,
    definition: &Definition,
    spec: &Value,
    backup: &Backup,
) -> Option<String> {
    match app.kind.as_str() {
        PostgresSpec::KIND => postgres::why_restore_destroys(&app.name, definition, spec, backup),
        _ => None,
    }
    .map(str::to_owned)
}
