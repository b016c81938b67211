//! What was read about one kind.

use std::collections::BTreeMap;

use cozystack_schema::{Definition, Release};
use serde::{Deserialize, Serialize};

/// By kind.
pub(crate) type Sources = BTreeMap<String, Source>;

#[derive(Default)]
pub(crate) struct Source {
    /// Each line's definition, before the overlay's patches.
    pub(crate) lines: BTreeMap<Release, Definition>,
    pub(crate) endpoint: Option<Endpoint>,
}

/// Where the API serves a kind that has a CRD.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Endpoint {
    pub(crate) group: String,
    pub(crate) version: String,
    pub(crate) namespaced: bool,
}

/// Of two definitions of one kind in one line, the later counts.
pub(crate) fn add(
    sources: &mut Sources,
    line: Release,
    definition: Definition,
    endpoint: Option<Endpoint>,
) {
    let source = sources.entry(definition.kind().to_owned()).or_default();
    source.lines.insert(line, definition);
    source.endpoint = endpoint;
}
