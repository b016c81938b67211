//! What operators, Kubernetes and the platform's monitor make of a chart's components.

mod admission;
mod objects;
mod pods;
pub(crate) mod sync;
