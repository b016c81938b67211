//! A write of one application: planned with no I/O, sent, and confirmed.

mod delete;
mod document;
mod draft;
mod execute;
mod merge;
mod metadata;
mod original;
mod plan;
mod preview;
mod send;
mod uninstall;
mod update;

pub(crate) use delete::send_delete;
pub(crate) use execute::execute;
pub(crate) use metadata::{OWNING_INVENTORY, is_inventory_key, remove_inventory_keys};
pub(crate) use original::{Original, as_written, configuration};
pub(crate) use plan::{Intent, WritePlan};
pub use preview::{Action, Preview};
pub(crate) use uninstall::Uninstall;
