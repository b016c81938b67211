//! Finds what Cozystack would refuse or silently ignore, before the write.
//!
//! Cozystack's API stores nearly any spec, and a bad one fails minutes later in a Helm release, or
//! never. A [`Validator`] gives that verdict offline, as [`Findings`]. [`rules()`] lists what it
//! looks for. Most programs reach this crate as `cozystack::validate`.

mod custom;
mod editor;
mod facts;
mod finding;
mod findings;
mod footprint;
mod impact;
mod kept;
mod lint;
mod policy;
mod prepared;
mod rules;
mod schema;
mod spelling;
#[cfg(feature = "proptest")]
pub mod strategy;
mod upgrade;
mod validator;
mod yaml;

pub use custom::{Candidate, Rule};
pub use editor::manifest_schema;
pub use facts::ClusterFacts;
pub use finding::{Finding, Location, Severity};
pub use findings::Findings;
pub use footprint::*;
pub use impact::*;
pub use lint::*;
pub use rules::{RuleInfo, rules};
pub use upgrade::*;
pub use validator::Validator;
