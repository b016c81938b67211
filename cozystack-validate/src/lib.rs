//! Finds what Cozystack would refuse or silently ignore, before the write.
//!
//! Cozystack's API stores nearly any spec, and a bad one fails minutes later in a Helm release, or
//! never. A [`Validator`] gives that verdict offline, as [`Findings`]. [`rules()`] lists what it
//! looks for. Most programs reach this crate as `cozystack::validate`.

mod checker;
mod common;
mod custom;
mod editor;
mod engine;
mod facts;
mod finding;
mod findings;
mod footprint;
mod impact;
mod instance_types;
mod kept;
mod kinds;
mod lint;
mod listing;
mod policy;
mod rule_ids;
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
pub use footprint::{AllocationRatios, Footprint, FootprintError, FootprintPart, Resources};
pub use impact::{Effect, Impact, Loss};
pub use lint::{
    Colour, Document, InvalidGlob, LintOptions, ManifestError, Manifests, ReadError, Report,
    Repository,
};
pub use listing::{RuleInfo, rules};
pub use policy::UnknownRule;
pub use rule_ids::ALLOW_ANNOTATION;
pub use upgrade::{Conversion, Downgrade, Topic, Upgrade, UpgradeNote, UpgradeReport};
pub use validator::Validator;

#[doc(hidden)]
pub mod __private {
    pub use crate::engine::recorder::record_reads;
}
