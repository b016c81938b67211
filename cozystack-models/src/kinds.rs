//! The typed kinds, each in a module with the types of its fields.
//!
//! A kind has every field that any built-in release serves, and each field's doc says which do.

use crate::Spec;
pub use crate::generated::*;

/// Code that [`for_each_kind`] runs with each kind's type.
pub trait KindVisitor {
    /// Called once for each kind. Its configuration is `App<S>`.
    fn visit<S: Spec>(&mut self);
}
