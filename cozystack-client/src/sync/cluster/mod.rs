//! The requests that both reading and executing make.

mod access;
mod apply;
mod discovery;
mod handle;
mod namespaces;
mod objects;

pub(crate) use self::{
    access::Need,
    apply::{Applied, ApplyParams},
    discovery::Discovery,
    handle::Cluster,
    namespaces::{Namespaces, Presence},
    objects::Found,
};
