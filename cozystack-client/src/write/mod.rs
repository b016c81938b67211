//! A write of one application: planned with no I/O, sent, and confirmed.

mod confirm;
mod metadata;
mod plan;
mod preview;
mod send;
mod uninstall;

pub(crate) use metadata::{
    OWNING_INVENTORY, is_inventory_key, is_inventory_key as marks_an_inventory,
    remove_inventory_keys,
};
pub(crate) use plan::{Intent, WritePlan, as_written};
pub use preview::{Action, Preview};
pub(crate) use send::execute;
pub(crate) use uninstall::Uninstall;
