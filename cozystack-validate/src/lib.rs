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
mod impact;
mod kept;
mod manifest;
mod policy;
mod prepared;
mod rules;
mod schema;
mod spelling;
mod upgrade;
mod validator;

pub use custom::{Candidate, Rule};
pub use editor::manifest_schema;
pub use facts::ClusterFacts;
pub use finding::{Finding, Location, Severity};
pub use findings::Findings;
pub use impact::{Effect, Impact, Loss};
pub use manifest::{Colour, Document, LintOptions, ManifestError, Manifests, ReadError, Report};
pub use rules::{RuleInfo, rules};
pub use upgrade::{Conversion, Downgrade, Topic, Upgrade, UpgradeNote, UpgradeReport};
pub use validator::Validator;
