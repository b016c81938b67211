//! An object's `managedFields`: which manager owns which field.

mod exact;
mod merge;
mod set;
mod takeover;

pub(crate) use self::{
    exact::match_exactly,
    merge::estimate,
    set::{applied_by, is_intact},
    takeover::Takeover,
};
