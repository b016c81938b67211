//! What stops a restore before its job is made.

use cozystack_models::platform::{Backup, backup::BackupPhase};
use cozystack_schema::Definition;
use serde_json::Value;

use super::kinds;
use crate::{Error, ObjectId, Refusal};

/// The strategy of virtual machines and their disks. It restores Kubernetes objects and volumes
/// under their old names, the application's own HelmRelease among them.
const VELERO: &str = "Velero";

/// `target` is the application's spec, unless it does not exist.
pub(super) fn check(
    app: &ObjectId,
    definition: &Definition,
    target: Option<&Value>,
    backup: &Backup,
) -> Result<(), Error> {
    let name = backup.metadata.name.as_deref().unwrap_or_default();
    let unusable = |why: String| Err(Error::Argument(format!("the Backup {name:?} {why}")));
    let source = backup.spec.application_ref.get();
    if let Some(kind) = source
        .and_then(|of| of.kind.get())
        .filter(|kind| **kind != app.kind)
    {
        return unusable(format!(
            "is of a {kind:?}, and cannot be restored into a {:?}",
            app.kind
        ));
    }
    if backup.status.get().and_then(|status| status.phase.get()) == Some(&BackupPhase::FAILED) {
        return unusable("has failed; choose another".to_owned());
    }
    let strategy = backup.spec.strategy_ref.get();
    if strategy.and_then(|strategy| strategy.kind.as_deref()) == Some(VELERO) {
        return match source
            .and_then(|of| of.name.get())
            .filter(|source| **source != app.name)
        {
            Some(source) => unusable(format!(
                "was made by Velero, which restores it in this namespace only under the name {source:?}; for a copy, create a RestoreJob with `options.targetNamespace`"
            )),
            None => Ok(()),
        };
    }
    let target = target.ok_or_else(|| Error::not_found(app))?;
    match kinds::why_restore_destroys(app, definition, target, backup) {
        Some(why) => Err(Error::refused(app, Refusal::DestructiveRestore(why))),
        None => Ok(()),
    }
}
