//! The API server: from a request to its response, with no waiting.

pub(crate) mod access;
mod admission;
mod applications;
pub(crate) mod call;
pub(crate) mod caller;
mod discovery;
mod dispatch;
mod draft;
mod helm_releases;
mod objects;
mod patch;
mod policies;
mod power;
mod preconditions;
mod present;
mod read;
pub(crate) mod refusal;
pub(crate) mod resource;
pub(crate) mod response;
pub(crate) mod route;
mod selector;
mod stored_form;
mod syntax;
mod view;
mod watch;

use std::{
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use self::resource::Registry;
use crate::{controllers, lock::locked, state::State};

pub(crate) struct ApiServer {
    pub(crate) state: State,
    pub(crate) registry: Registry,
    pub(crate) watches_down_until: Duration,
}

impl ApiServer {
    pub(crate) fn new(state: State, mut registry: Registry) -> Self {
        registry.set_applications(&state.catalog);
        Self {
            state,
            registry,
            watches_down_until: Duration::ZERO,
        }
    }

    /// The server with its state as it is now.
    pub(crate) fn lock(shared: &Mutex<Self>) -> MutexGuard<'_, Self> {
        let mut server = locked(shared);
        controllers::catch_up(&mut server.state);
        server
    }
}
