use cozystack_models::platform::Backup;
use cozystack_schema::Definition;
use serde_json::Value;

/// The driver deletes the database and its volumes first, and then turns `bootstrap.enabled` on.
pub(super) fn why_restore_destroys(
    name: &str,
    definition: &Definition,
    spec: &Value,
    backup: &Backup,
) -> Option<&'static str> {
    if spec["backup"]["useSystemBucket"] == true {
        return Some(
            "a restore would delete its database and never bring it back, since the chart refuses to recover beside `backup.useSystemBucket`; turn that off first, or restore into another Postgres",
        );
    }
    // Without `newServerName`, the chart archives under its Helm release's name.
    let bootstrap = definition.schema().property("bootstrap");
    let archives_anew = bootstrap.is_some_and(|fields| fields.property("newServerName").is_some());
    let archive =
        (backup.spec.driver_metadata.get()).and_then(|all| all.get("cnpg.io/server-name"));
    let is_own_archive = !archives_anew && archive == Some(&definition.release_name(name));
    (is_own_archive && spec["backup"]["enabled"] == true).then_some(
        "a restore would delete its database, and the new one would not start, since it would write to the archive that it recovers from; turn `backup.enabled` off first, or restore into another Postgres",
    )
}
