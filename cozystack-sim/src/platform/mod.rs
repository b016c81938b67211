//! What runs behind the API: Flux, the charts and the backup controller.

mod backups;
pub(crate) mod foundation;
mod monitors;
mod reconcile;
pub(crate) mod release;
mod status;
pub(crate) mod tenancy;
mod verdict;
mod writes;
