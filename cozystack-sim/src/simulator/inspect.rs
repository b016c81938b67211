use std::time::SystemTime;

use cozystack_schema::Catalog;
use serde_json::Value;

use super::Simulator;
use crate::{Fault, Personality, Request, lock::locked, state::labels::NO_DELETE_LABEL};

/// Looking behind the API.
impl Simulator {
    /// The spec that is really stored, with no default filled in. It is null if none was sent.
    pub fn stored(&self, kind: &str, namespace: &str, name: &str) -> Option<Value> {
        let state = &self.0.api().state;
        let key = state.locate(kind, namespace, name).ok()?;
        Some(state.releases[&key].values.clone())
    }

    /// What Helm runs for the stored spec: that spec over today's chart defaults.
    pub fn effective(&self, kind: &str, namespace: &str, name: &str) -> Option<Value> {
        let stored = self.stored(kind, namespace, name)?;
        Some(self.catalog().get(kind)?.effective(&stored))
    }

    /// Every application, as `Redis tenant-acme/cache`, sorted. Terminating ones count. The root
    /// Tenant and the modules that a Tenant brings do not.
    pub fn applications(&self) -> Vec<String> {
        let state = &self.0.api().state;
        let mut all: Vec<_> = (state.releases.values())
            .filter(|it| it.is_application() && !it.is_module)
            .filter(|it| !it.labels.contains_key(NO_DELETE_LABEL))
            .map(|each| format!("{} {}/{}", each.kind, each.key.namespace, each.name))
            .collect();
        all.sort();
        all
    }

    /// Every request since the start or the last [`clear_requests`](Self::clear_requests), in the
    /// order in which they were sent.
    pub fn requests(&self) -> Vec<Request> {
        locked(&self.0.log).requests().to_vec()
    }

    /// Those of [`requests`](Self::requests) that [ask for a change](Request::is_write).
    pub fn writes(&self) -> Vec<Request> {
        let mut requests = self.requests();
        requests.retain(Request::is_write);
        requests
    }

    /// Empties the request log.
    pub fn clear_requests(&self) {
        locked(&self.0.log).clear();
    }

    /// All that would have harmed a real platform so far.
    pub fn faults(&self) -> Vec<Fault> {
        self.0.api().state.faults.clone()
    }

    /// The catalog that is served now.
    pub fn catalog(&self) -> Catalog {
        self.0.api().state.catalog.clone()
    }

    /// The server that is played.
    pub fn personality(&self) -> Personality {
        self.0.api().state.settings.personality
    }

    /// The simulated clock's time.
    pub fn now(&self) -> SystemTime {
        let state = &self.0.api().state;
        state.clock.wall(state.now).into()
    }
}
