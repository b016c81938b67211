//! The walks over a schema and a JSON value. Each file adds its methods to `Definition`.

mod cursor;
mod diff;
mod expand;
mod flatten;
mod helm;
mod import;
mod mark_tree;
mod mask;
mod pins;
mod scrub;
pub(crate) mod serve;

pub use diff::Change;
pub(crate) use helm::chart_defaults;
pub(crate) use mark_tree::MarkTree;
pub use mask::{MASK, MASK_CHANGED, names_a_secret};
pub use scrub::Scrubber;
