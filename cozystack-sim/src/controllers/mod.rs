//! What runs behind the API: Flux, the charts' operators and the backup controller.

pub(crate) mod backups;
mod definitions;
pub(crate) mod events;
pub(crate) mod flux;
pub(crate) mod machines;
pub(crate) mod monitors;
mod namespaces;
pub(crate) mod options;
mod outputs;
pub(crate) mod platform;
mod publish;
pub(crate) mod quotas;
pub(crate) mod releases;
pub(crate) mod troubles;
pub(crate) mod workloads;

use self::flux::workers;
use crate::state::State;

/// Runs every task that is due, each at its own moment, so that the outcome does not depend on when
/// somebody looks.
pub(crate) fn catch_up(state: &mut State) {
    let present = state.clock.now().max(state.now);
    workers::run(state);
    while let Some(task) = state.pop_due(present) {
        task(state);
        workers::run(state);
    }
    state.now = present;
}
