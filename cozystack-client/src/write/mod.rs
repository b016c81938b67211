//! A write of one application: planned with no I/O, then carried out.

mod carry_out;
mod metadata;
mod plan;
mod preview;
mod settle;

pub(crate) use metadata::{OWNING_INVENTORY, marks_an_inventory, remove_inventory_marks};
pub(crate) use plan::{Intent, WritePlan, as_written};
pub use preview::{Action, Preview};
