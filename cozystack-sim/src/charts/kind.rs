//! What the platform does differently for one kind.

use cozystack_schema::{Definition, Schema};
use serde_json::Value;

use super::chart::Chart;
use crate::{
    Role,
    cause::Cause,
    state::{State, object::Key, release::HelmRelease},
};

type OptionItems = fn(&HelmRelease) -> Vec<Value>;

pub(crate) struct Kind {
    pub(crate) name: &'static str,
    /// The dashboard's name for it, where that is not the kind, and its category there.
    pub(crate) title: Option<&'static str>,
    pub(crate) category: &'static str,
    /// Makes the chart's objects.
    pub(crate) render: fn(&mut Chart),
    /// Why the chart fails on its values, given what it looks up.
    pub(crate) check: fn(&State, &HelmRelease) -> Result<(), String>,
    /// The applications that the validator must see beside this one.
    pub(crate) related: fn(&State, &HelmRelease) -> Vec<Key>,
    /// What the API server checks in a spec before it stores it.
    pub(crate) admit: fn(&State, &Definition, &HelmRelease) -> Result<(), Cause>,
    /// The paths in a spec of retired fields that later servers warn about.
    pub(crate) retired: fn(&Schema, &Value) -> Vec<String>,
    /// The weakest role that may get one of its tenant secrets as a plain Secret, by name.
    pub(crate) secret_reader: fn(&str) -> Option<Role>,
    /// Likewise for a ConfigMap, if the name is that of one of its own.
    pub(crate) config_map_reader: fn(&State, &str) -> Option<Role>,
    /// The kind of its strategy in the default backup class.
    pub(crate) backup_strategy: Option<&'static str>,
    /// The applications that are backed up with this one.
    pub(crate) parts: fn(&State, &HelmRelease) -> Vec<Key>,
    /// The Option that lists something of each application, and its items for one.
    pub(crate) option: Option<(&'static str, OptionItems)>,
    /// The names of the HelmReleases that the chart makes and waits for.
    pub(crate) inner_releases: &'static [&'static str],
    /// The tenant's module that it does not work without.
    pub(crate) needs_module: Option<&'static str>,
    /// The run strategy that these values give its VirtualMachine, if it has one.
    pub(crate) run_strategy: fn(&Value) -> Option<&str>,
    pub(crate) timeout_minutes: u64,
    pub(crate) monitored: bool,
    pub(crate) makes_namespace: bool,
}

impl Kind {
    /// A kind with nothing peculiar, as every third-party kind is.
    pub(super) const PLAIN: Self = Self {
        name: "",
        title: None,
        category: "PaaS",
        render: |_| {},
        check: |_, _| Ok(()),
        related: |_, _| Vec::new(),
        admit: |_, _, _| Ok(()),
        retired: |_, _| Vec::new(),
        secret_reader: |_| Some(Role::Use),
        config_map_reader: |_, _| None,
        backup_strategy: None,
        parts: |_, _| Vec::new(),
        option: None,
        inner_releases: &[],
        needs_module: None,
        run_strategy: |_| None,
        timeout_minutes: 10,
        monitored: true,
        makes_namespace: false,
    };

    pub(crate) fn makes_releases(&self) -> bool {
        self.makes_namespace || !self.inner_releases.is_empty()
    }
}

/// From 1.7 on, a database's users take no password from the spec.
pub(super) fn retired_passwords(schema: &Schema, spec: &Value) -> Vec<String> {
    let user = schema.property("users").and_then(Schema::entries);
    let retired = user.is_some_and(|user| user.property("password").is_none());
    (spec["users"].as_object().into_iter().flatten())
        .filter(|(_, user)| retired && user.get("password").is_some())
        .map(|(name, _)| format!("users.{name}.password"))
        .collect()
}
