use cozystack_schema::Catalog;
use serde_json::Value;

use super::Simulator;
use crate::{
    Error,
    controllers::{self, flux::instant, monitors, platform},
    defaults,
    state::{State, object::Key},
};

/// Changing the platform.
impl Simulator {
    /// Creates or replaces an object of any served kind, as another tool did a while ago: if the
    /// installer runs, an application has its outcome and outputs at once. Any other object keeps
    /// the `status` that it is given. The default namespace is `tenant-acme`.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the kind is not served, the namespace does not exist, or the API server
    /// would refuse the object's name or metadata.
    pub fn seed(&self, object: Value) -> Result<(), Error> {
        let mut api = self.0.api();
        let seeded = api.seed(object);
        controllers::catch_up(&mut api.state);
        seeded.map_err(|refusal| Error::Refused(refusal.message))
    }

    /// Moves a default, such as a pool's `talos.version`, as a new chart would.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] if the catalog lacks the kind, and [`Error::NoField`] if its schema
    /// lacks the path.
    pub fn set_default(
        &self,
        kind: &str,
        path: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let catalog = self.catalog();
        let moved = defaults::moved(catalog.require(kind)?, path, &value.into());
        let moved = moved.ok_or_else(|| Error::NoField {
            kind: kind.to_owned(),
            path: path.to_owned(),
        })?;
        self.set_catalog(catalog.with([moved]));
        Ok(())
    }

    /// Upgrades the platform. Stored specs and conditions stay as they are, and so does the
    /// personality unless the catalog is of another exact patch. Open watches end, since a real
    /// server restarts.
    pub fn set_catalog(&self, catalog: Catalog) {
        let mut api = self.0.api();
        api.registry.set_applications(&catalog);
        platform::upgrade(&mut api.state, catalog);
    }

    /// Ends an attempt on the stored spec by hand. A success makes the application's outputs.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] or [`Error::NoApplication`] if the application does not exist.
    pub fn set_ready(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        ready: bool,
    ) -> Result<(), Error> {
        self.drive(kind, namespace, name, |state, key| {
            instant::conclude_by_hand(state, key, ready);
        })
    }

    /// Sets `WorkloadsReady`. The installer leaves it alone from then on.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] or [`Error::NoApplication`] if the application does not exist.
    pub fn set_workloads_ready(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        ready: bool,
    ) -> Result<(), Error> {
        self.drive(kind, namespace, name, |state, key| {
            monitors::set_by_hand(state, key, ready);
        })
    }

    /// Shows exactly the `version` and `conditions` of this status, and stops any attempt that is
    /// under way. Each call is one watch event, so a recorded trace can be played.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownKind`] or [`Error::NoApplication`] if the application does not exist, and
    /// [`Error::Refused`] if this is not an application's status.
    pub fn set_status(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        status: Value,
    ) -> Result<(), Error> {
        let status = serde_json::from_value(status)
            .map_err(|error| Error::Refused(format!("not an application's status: {error}")))?;
        self.drive(kind, namespace, name, |state, key| {
            instant::set_status(state, key, status);
        })
    }

    pub(super) fn drive(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        step: impl FnOnce(&mut State, &Key),
    ) -> Result<(), Error> {
        self.change(|state| {
            let key = state.locate(kind, namespace, name)?;
            step(state, &key);
            Ok(())
        })
    }
}
