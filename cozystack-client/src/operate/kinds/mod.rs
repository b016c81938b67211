//! The registry of kinds that operating treats specially.

mod postgres;
mod tenant;
pub(super) mod vm_instance;

use cozystack_models::{Spec, kinds::VMInstanceSpec};
use cozystack_schema::{Catalog, Definition};
use cozystack_validate::Finding;
use serde_json::Value;

pub(super) use self::{postgres::release_of_instance_job, tenant::planned_quota};
use super::{quota::SpecChange, reader::Reader};
use crate::{Error, ObjectId, diagnosis::Cause};

/// Why an application runs nothing, where that is on purpose.
pub(super) enum Stop {
    Seen(Cause),
    /// It holds only if nothing else explains the missing pod.
    Guessed(Cause),
}

pub(super) async fn live_finding(
    reader: Reader<'_>,
    catalog: &Catalog,
    change: SpecChange<'_>,
) -> Result<Option<Finding>, Error> {
    match (change.old, change.new, catalog.get(VMInstanceSpec::KIND)) {
        (Some(old), Some(new), Some(definition)) if new.kind == definition.kind() => {
            vm_instance::boots_halted(reader, definition, old, new).await
        }
        _ => Ok(None),
    }
}

pub(super) async fn stop_of(
    reader: Reader<'_>,
    definition: &Definition,
    app: &ObjectId,
    spec: &Value,
) -> Result<Option<Stop>, Error> {
    if app.kind != VMInstanceSpec::KIND {
        return Ok(None);
    }
    let machine = vm_instance::Machine::new(reader, definition, &app.name);
    Ok(match machine.stop_cause(spec).await? {
        Some((cause, true)) => Some(Stop::Seen(cause)),
        Some((cause, false)) => Some(Stop::Guessed(cause)),
        None => None,
    })
}
