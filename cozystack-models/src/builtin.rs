//! Looks up the built-in kinds by name.

use crate::{
    Definition,
    generated::KINDS,
    wire::{Embedded, blank_definition},
};

pub(crate) fn known(kind: &str) -> Option<&'static Embedded> {
    KINDS.iter().copied().find(|known| known.names[0] == kind)
}

/// The newest definition of every built-in kind.
pub fn all_known() -> impl Iterator<Item = &'static Definition> {
    KINDS.iter().map(|kind| kind.newest())
}

/// The newest built-in definition of a kind, or else one with an empty schema. It serves to mask a
/// spec, or to ask a kind's facts, when no catalog is at hand.
pub fn any_definition(kind: &str) -> Definition {
    known(kind).map_or_else(|| blank_definition(kind), |kind| kind.newest().clone())
}

/// What to use instead of a kind that was renamed or removed.
pub fn former_kind(kind: &str) -> Option<&'static str> {
    all_known().find_map(|known| Some(known.facts().former_kinds.get(kind)?.as_str()))
}
