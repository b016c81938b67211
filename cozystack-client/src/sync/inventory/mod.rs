//! Where a set's members are recorded, and which objects an inventory may write and delete.

mod config_map;
mod entries;
mod identity;
mod labels;
mod policy;
mod retention;

pub(crate) use self::{
    config_map::ConfigMapStore, labels::LabelStore, policy::Ownership, retention::reason_to_retain,
};
pub use self::{identity::Inventory, policy::Policy};
