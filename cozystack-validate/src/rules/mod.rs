//! The built-in rules, as tables: each row is an id, a summary and the code that judges.
//!
//! `api` holds what the server refuses, `kinds` a file for each kind's chart, `workers` what node
//! groups and pools share, and `relations` the rules across objects.

mod amounts;
mod api;
mod app;
mod builtin;
mod kinds;
mod listing;
mod node;
mod other_releases;
mod pasting;
mod relations;
mod remarks;
mod shapes;
mod subject;
mod syntax;
mod trace;
mod workers;

use cozystack_schema::Release;

pub use self::listing::{RuleInfo, rules};
use self::{
    app::App,
    builtin::{Builtin, Table},
    node::Node,
};
pub(crate) use self::{
    builtin::Section,
    other_releases::unknown_kind,
    relations::{Neighbours, outline, related_kinds},
    subject::Subject,
};

/// What every table of a chart's rules is written with.
mod prelude {
    pub(super) use super::{
        App, Node,
        builtin::{Builtin, ONLY_1_6, SINCE_1_7, error, warning},
        pasting::{Spot::*, pasted},
        shapes::{flat, needed},
    };
}

const OBJECT_TABLES: &[&[Table]] = &[api::TABLES, kinds::TABLES, workers::TABLES];

pub(crate) fn of_one_object(kind: &str, release: Release) -> Vec<Section> {
    let tables = OBJECT_TABLES.iter().copied().flatten();
    tables.filter_map(|t| t.section(kind, release)).collect()
}

pub(crate) fn across_objects(kind: &str, release: Release) -> Vec<Section> {
    let tables = relations::TABLES.iter();
    tables.filter_map(|t| t.section(kind, release)).collect()
}
