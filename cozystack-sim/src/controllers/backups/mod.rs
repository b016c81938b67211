//! The backup controller: jobs go from `Pending` through `Running` to their end.

mod cnpg;
pub(crate) mod jobs;
mod restore;

pub(super) mod take;
mod velero;
