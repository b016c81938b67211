//! Taking a backup.

use serde_json::{Value, json};

use super::{cnpg, restore};
use crate::{
    charts,
    controllers::options::BACKUP_CLASS,
    state::{
        State,
        object::{Key, text},
        record::BackupContents,
        tables::BACKUPS,
    },
};

pub(crate) fn strategy_for(kind: &str) -> Value {
    let strategy = charts::of(kind).backup_strategy.unwrap_or("Job");
    let name = format!("{BACKUP_CLASS}-{}", strategy.to_lowercase());
    json!({"apiGroup": "strategy.backups.cozystack.io", "kind": strategy, "name": name})
}

/// Gives the job's last status.
pub(super) fn back_up(state: &mut State, job: &Value) -> Result<Value, String> {
    let Key { namespace, name } = Key::of(job);
    let application = &job["spec"]["applicationRef"];
    let [kind, source] = [&application["kind"], &application["name"]].map(text);
    let key = restore::require_application(state, kind, &namespace, source)?;
    let release = &state.releases[&key];
    let mut backup = json!({
        "apiVersion": job["apiVersion"], "kind": "Backup",
        "metadata": {"name": name, "namespace": namespace},
        "spec": {
            "applicationRef": application, "strategyRef": strategy_for(kind),
            "takenAt": state.timestamp(),
        },
        "status": {"phase": "Ready", "artifact": {"uri": format!("s3://backups/{namespace}/{name}")}},
    });
    if let Some(plan) = job["spec"].get("planRef") {
        backup["spec"]["planRef"] = plan.clone();
    }
    if backup["spec"]["strategyRef"]["kind"] == "CNPG" {
        json_patch::merge(&mut backup, &cnpg::describe(release));
    }
    let parts = (charts::of(kind).parts)(state, release);
    let releases = [&key]
        .into_iter()
        .chain(&parts)
        .map(|it| state.releases[it].clone());
    let contents = BackupContents {
        releases: releases.collect(),
        accounts: (state.records.get(&key).map(|it| it.accounts.clone())).unwrap_or_default(),
    };
    state.backups.insert(Key::of(&backup), contents);
    state.upsert(BACKUPS, backup);
    Ok(json!({"phase": "Succeeded", "backupRef": {"name": name}}))
}
