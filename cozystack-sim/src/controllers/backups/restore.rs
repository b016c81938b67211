//! What a RestoreJob asks for.

use serde_json::Value;

use crate::state::{
    State,
    object::{Key, text},
    record::BackupContents,
    tables::BACKUPS,
};

pub(super) struct Restore {
    pub(super) namespace: String,
    pub(super) backup: Value,
    /// A Backup that a test has seeded holds nothing.
    pub(super) contents: Option<BackupContents>,
    pub(super) kind: String,
    pub(super) target: String,
    pub(super) options: Value,
}

impl Restore {
    pub(super) fn read(state: &State, job: &Value) -> Result<Self, String> {
        let (namespace, spec) = (Key::of(job).namespace, &job["spec"]);
        let key = Key::new(&namespace, text(&spec["backupRef"]["name"]));
        let backup = state.store.get(BACKUPS, &key);
        let backup = backup.ok_or_else(|| format!("backup {namespace}/{} not found", key.name))?;
        let [kind, target] = ["kind", "name"].map(|field| {
            let given = spec["targetApplicationRef"][field]
                .as_str()
                .filter(|it| !it.is_empty());
            given
                .unwrap_or(text(&backup["spec"]["applicationRef"][field]))
                .to_owned()
        });
        Ok(Self {
            backup: backup.clone(),
            contents: state.backups.get(&key).cloned(),
            options: spec["options"].clone(),
            namespace,
            kind,
            target,
        })
    }

    pub(super) fn strategy(&self) -> &str {
        text(&self.backup["spec"]["strategyRef"]["kind"])
    }

    pub(super) fn source(&self, field: &str) -> &str {
        text(&self.backup["spec"]["applicationRef"][field])
    }

    pub(super) fn require_target(&self, state: &State) -> Result<Key, String> {
        require_application(state, &self.kind, &self.namespace, &self.target)
    }
}

pub(super) fn require_application(
    state: &State,
    kind: &str,
    namespace: &str,
    name: &str,
) -> Result<Key, String> {
    let found = state.locate(kind, namespace, name);
    found.map_err(|_| format!("application {kind} {namespace}/{name} not found"))
}
