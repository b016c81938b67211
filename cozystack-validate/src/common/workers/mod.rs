//! The rules of a group of workers: a pool, or an entry of `nodeGroups`.

mod group;
pub(crate) mod kubelet;
pub(crate) mod pod;
mod reservations;

pub(crate) use self::group::*;
