//! What runs behind the API: Flux, the charts and the backup controller.

mod backups;
pub(crate) mod foundation;
mod reconcile;
pub(crate) mod release;
mod status;
pub(crate) mod tenancy;
pub(crate) mod verdict;
mod writes;
