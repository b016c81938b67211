use serde_json::Value;

use super::Simulator;
use crate::{
    Error, Trouble,
    controllers::{quotas, troubles, workloads::sync},
};

/// Quotas, pods and machines.
impl Simulator {
    /// Gives a tenant's namespace a quota, as its Tenant's `resourceQuotas` would: for example
    /// `{"cpu": 4, "memory": "8Gi", "storage": "20Gi"}`. An empty map removes it. Pods that run
    /// already stay.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the namespace does not exist, or this is no map of quantities.
    pub fn set_quota(&self, namespace: &str, quota: Value) -> Result<(), Error> {
        let hard = quotas::hard_limits(&quota);
        let hard = hard.ok_or_else(|| Error::Refused("a quota is a map of quantities".into()))?;
        self.change(|state| {
            if !state.has_namespace(namespace) {
                return Err(Error::Refused(format!(
                    "there is no namespace {namespace:?}"
                )));
            }
            quotas::declare(state, namespace, hard);
            let keys: Vec<_> = state
                .releases_in(namespace)
                .map(|it| it.key.clone())
                .collect();
            keys.iter().for_each(|key| sync::sync_workloads(state, key));
            Ok(())
        })
    }

    /// Puts an application in trouble, in place of any that it was in.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] or [`Error::NoApplication`] if it does not exist, and
    /// [`Error::Refused`] if it has nothing that could be in that trouble.
    pub fn set_trouble(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        trouble: Trouble,
    ) -> Result<(), Error> {
        self.change(|state| {
            let key = state.locate(kind, namespace, name)?;
            troubles::begin(state, &key, trouble).map_err(|why| {
                Error::Refused(format!(
                    "the trouble {trouble:?} for {kind} {namespace}/{name}, since {why}"
                ))
            })
        })
    }

    /// Undoes [`set_trouble`](Self::set_trouble). The application recovers at the installer's pace.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] or [`Error::NoApplication`] if it does not exist.
    pub fn clear_trouble(&self, kind: &str, namespace: &str, name: &str) -> Result<(), Error> {
        self.drive(kind, namespace, name, troubles::end)
    }

    /// Whether a VMInstance's machine is switched on, if it is installed.
    pub fn is_vm_running(&self, namespace: &str, name: &str) -> Option<bool> {
        let state = &self.0.api().state;
        let mut records = state.records_named(namespace, name);
        records.find_map(|it| Some(it.workloads.machine.as_ref()?.is_running))
    }
}
