//! The built-in rules, as tables: each row is an id, a summary and the code that judges.

mod api;
mod app;
mod builtin;
mod listing;
mod node;
mod other_releases;
mod relations;
mod remarks;
mod subject;
mod syntax;

use cozystack_schema::Release;

pub use self::listing::{RuleInfo, rules};
use self::{app::App, builtin::Table, node::Node};
pub(crate) use self::{
    builtin::Builtin,
    other_releases::unknown_kind,
    relations::{Neighbours, outline, related_kinds},
    subject::Subject,
};

const OBJECT_TABLES: &[&[Table]] = &[api::TABLES];

pub(crate) fn of_one_object(kind: &str, release: Release) -> Vec<&'static Builtin> {
    select(OBJECT_TABLES.iter().copied().flatten(), kind, release)
}

pub(crate) fn across_objects(kind: &str, release: Release) -> Vec<&'static Builtin> {
    select(relations::TABLES.iter(), kind, release)
}

fn select(
    tables: impl Iterator<Item = &'static Table>,
    kind: &str,
    release: Release,
) -> Vec<&'static Builtin> {
    let of_kind = tables.filter(|Table(kinds, _)| kinds.is_empty() || kinds.contains(&kind));
    of_kind
        .flat_map(|table| table.1)
        .filter(|rule| rule.releases.contains(&release))
        .collect()
}
