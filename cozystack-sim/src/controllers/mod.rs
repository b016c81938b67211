//! What runs behind the API: Flux, the charts' operators and the backup controller.

pub(crate) mod backups;
pub(crate) mod flux;
pub(crate) mod monitors;
pub(crate) mod namespaces;
pub(crate) mod options;
pub(crate) mod outputs;
pub(crate) mod platform;
pub(crate) mod publish;
pub(crate) mod verdict;

use crate::state::State;

/// Runs every task that is due, each at its own moment, so that the outcome does not depend on when
/// somebody looks.
pub(crate) fn catch_up(state: &mut State) {
    let present = state.clock.now().max(state.now);
    while let Some(task) = state.pop_due(present) {
        task(state);
    }
    state.now = present;
}
