//! The CNPG strategy. Its restore deletes the target's database, and has the chart make it again
//! from the backup.

use std::time::Duration;

use serde_json::{Value, json};

use super::restore::Restore;
use crate::{
    controllers::{releases, workloads::sync},
    state::{
        State,
        labels::KEY_PREFIX,
        object::{Key, text},
        release::HelmRelease,
    },
};

const SERVER_NAME: &str = "cnpg.io/server-name";
const DESTINATION: &str = "cnpg.io/destination-path";
const ENDPOINT: &str = "cnpg.io/endpoint-url";
const DEADLINE_SECONDS: u64 = 1800;

/// What this strategy adds to a Backup.
pub(super) fn describe(source: &HelmRelease) -> Value {
    let (namespace, name) = (&source.key.namespace, &source.name);
    json!({
        "spec": {"driverMetadata": {
            SERVER_NAME: format!("{namespace}-{name}"),
            DESTINATION: format!("s3://backups/{namespace}/{name}/"),
            ENDPOINT: "https://s3.example.org",
        }},
        "status": {"underlyingResources": {
            "apiVersion": "backups.cozystack.io/v1alpha1", "kind": "CNPGBackupSnapshot",
            "users": source.values["users"], "databases": source.values["databases"],
        }},
    })
}

fn target(state: &State, restore: &Restore) -> Result<Key, String> {
    if restore.kind != restore.source("kind") {
        return Err(format!(
            "the CNPG driver cannot restore into a {}",
            restore.kind
        ));
    }
    restore.require_target(state)
}

/// Suspends the target's HelmRelease, rewrites its spec and deletes its database.
pub(super) fn purge(state: &mut State, restore: &Restore) {
    let (Ok(key), Some(contents)) = (target(state, restore), &restore.contents) else {
        return;
    };
    let (mut draft, catalog) = (state.releases[&key].clone(), state.catalog.clone());
    let Some(definition) = catalog.get(&draft.kind) else {
        return;
    };
    // The controller sends a PATCH to the application, which stores every default.
    draft.values = definition.serve(&draft.values);
    let driver = &restore.backup["spec"]["driverMetadata"];
    let source = &restore.backup["status"]["underlyingResources"];
    let recovery_time = text(&restore.options["recoveryTime"]);
    for patch in [
        json!({"users": null, "databases": null, "backup": {"s3CredentialsSecret": null, "endpointCA": null}}),
        json!({
            "users": source["users"], "databases": source["databases"],
            "bootstrap": {
                "enabled": true, "oldName": driver[SERVER_NAME], "serverName": driver[SERVER_NAME],
                "recoveryTime": recovery_time,
            },
            "backup": {
                "destinationPath": driver[DESTINATION], "endpointURL": driver[ENDPOINT],
                "s3AccessKey": null, "s3SecretKey": null,
                "s3CredentialsSecret": {"name": "cozy-backups-creds"},
            },
        }),
    ] {
        json_patch::merge(&mut draft.values, &patch);
    }
    draft.labels.retain(|key, _| key.starts_with(KEY_PREFIX));
    draft
        .annotations
        .retain(|key, _| key.starts_with(KEY_PREFIX));
    releases::patch(state, &key, |release| release.suspend = true);
    releases::write(state, draft);
    // Before v1.6.5 that write ends the suspension, until the controller's next look.
    releases::patch(state, &key, |release| release.suspend = true);
    if let Some(record) = state.records.get_mut(&key) {
        record.purged = true;
        record.accounts = contents.accounts.clone();
    }
    sync::sync_workloads(state, &key);
}

/// Resumes the HelmRelease. Returns whether the chart has made the database again.
pub(super) fn recover(
    state: &mut State,
    restore: &Restore,
    elapsed: Duration,
) -> Result<bool, String> {
    let key = target(state, restore)?;
    releases::patch(state, &key, |release| release.suspend = false);
    if state.records.get(&key).is_some_and(|it| !it.purged) {
        return Ok(true);
    }
    let given = restore.options["restoreTimeoutSeconds"].as_u64();
    let deadline = given.filter(|it| *it > 0).unwrap_or(DEADLINE_SECONDS);
    match elapsed > Duration::from_secs(deadline) {
        true => Err(format!(
            "the target was not healthy within the deadline of {deadline}s"
        )),
        false => Ok(false),
    }
}
