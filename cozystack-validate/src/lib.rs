//! Finds what Cozystack would refuse or silently ignore, before the write.

mod impact;

pub use impact::{Effect, Impact, Loss};
