//! Where a set's members are recorded, and which objects an inventory may write and delete.

mod config_map;
mod entries;
mod identity;
mod labels;
mod lease;
mod policy;

pub(crate) use self::{
    config_map::{ConfigMapStore, Locking},
    entries::{Entries, fit_in_a_config_map},
    identity::{MEMBER, MEMBER_LABEL, old_membership},
    labels::LabelStore,
    lease::LEASE,
    policy::Ownership,
};
pub use self::{identity::Inventory, policy::Policy};
