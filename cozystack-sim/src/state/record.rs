//! What Helm has installed. It outlives a HelmRelease that goes without an uninstall.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{object::Key, release::HelmRelease, workload::Workloads};

/// A database's users, each with its password.
pub(crate) type Accounts = BTreeMap<String, String>;

#[derive(Clone)]
pub(crate) struct HelmRecord {
    pub(crate) key: Key,
    pub(crate) kind: String,
    pub(crate) name: String,
    /// That of the HelmRelease that first installed it. Generated credentials derive from it.
    pub(crate) uid: String,
    /// The newest revision, and the values that it applied.
    pub(crate) revision: u32,
    pub(crate) values: Value,
    /// The table and name of each object that the chart made.
    pub(crate) objects: Vec<(&'static str, String)>,
    pub(crate) children: Vec<Key>,
    /// What the database accepts, whatever its Secret says.
    pub(crate) accounts: Accounts,
    /// Whether a restore has deleted the workload, which the next upgrade makes again.
    pub(crate) purged: bool,
    pub(crate) workloads: Workloads,
}

impl HelmRecord {
    /// The record before its first revision.
    pub(crate) fn new(release: &HelmRelease) -> Self {
        Self {
            key: release.key.clone(),
            kind: release.kind.clone(),
            name: release.name.clone(),
            uid: release.uid.clone(),
            revision: 0,
            values: Value::Null,
            objects: Vec::new(),
            children: Vec::new(),
            accounts: Accounts::new(),
            purged: false,
            workloads: Workloads::default(),
        }
    }
}

/// What a Backup holds.
#[derive(Clone)]
pub(crate) struct BackupContents {
    /// The application's HelmRelease, then those that are saved with it.
    pub(crate) releases: Vec<HelmRelease>,
    pub(crate) accounts: Accounts,
}
