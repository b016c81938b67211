//! `Definition` and all its methods, most of which walk its schema beside a JSON value.

mod cursor;
mod definition;
mod diff;
mod expand;
mod fields;
mod flatten;
mod helm;
mod import;
mod manifest;
mod mark_tree;
mod mask;
mod pins;
mod scrub;
mod serve;

pub use definition::{Definition, Overlay};
pub use diff::Change;
pub use fields::{FieldInfo, FieldType};
pub use mask::{MASK, MASK_CHANGED};
pub use scrub::Scrubber;
