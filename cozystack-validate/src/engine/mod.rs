//! What the built-in rules are written with, and what runs them. It knows no kind.

pub(crate) mod amounts;
mod assertions;
mod context;
pub(crate) mod interpolation;
mod neighbours;
mod node;
pub(crate) mod patches;
pub(crate) mod recorder;
mod rule;
mod run;
mod subject;
pub(crate) mod syntax;
mod trace;

pub(crate) use self::{
    context::Context,
    neighbours::{Index, Neighbours},
    node::Node,
    rule::{BuiltinRule, KindRules, RuleSet, Section},
    run::run,
    subject::Subject,
    trace::VersionedFinding,
};
