//! The overlay's section `chart`: what a kind's templates need of a spec in order to render.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::Condition;
use crate::{Quantity, VersionRange};

/// What a kind's templates need of a spec.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChartFacts {
    /// Where the chart renders, if it is built on the platform's library chart.
    pub renders_in: Option<RendersIn>,
    /// The keys that the templates cannot do without, so that a null must not remove them.
    pub required: Vec<Fields>,
    /// The blocks of resources, which take `cpu` and `memory` and no `limits` or `requests`.
    pub resource_blocks: Vec<Fields>,
    /// The texts that the templates interpolate into YAML without escaping them.
    pub interpolated: Vec<Fields>,
    /// The counts of members that elect a leader by majority, and so should be odd.
    pub quorums: Vec<Fields>,
    /// The components that do not start with little memory. Each path is a block that has
    /// `resources` and `resourcesPreset`, and the empty one is the spec.
    pub memory: Vec<Fields>,
    /// The tenant's modules that only a part of the application needs, by name. The path is the
    /// field that turns that part on, and the empty one stands for the whole application.
    pub modules: BTreeMap<String, Fields>,
}

/// The namespaces in which a chart renders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RendersIn {
    /// Only those of tenants.
    Tenant,
    /// All, though elsewhere it gets none of the platform's values.
    AnyNamespace,
}

/// Some fields of a spec, and when a fact holds for them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Fields {
    /// Patterns of plain keys, `*` and `[]`, counted from the spec.
    pub paths: Vec<String>,
    /// The specs for which it holds.
    #[serde(default)]
    pub when: Condition,
    /// The releases on which it holds.
    #[serde(default)]
    pub releases: VersionRange,
    /// For interpolated texts: each position in which they land.
    #[serde(default)]
    pub at: Vec<YamlPosition>,
    /// For interpolated texts: whether they are the keys of the entries, and not the values.
    #[serde(default)]
    pub keys: bool,
    /// For memory: the most that is still too little.
    #[serde(default)]
    pub needs_more_than: Option<Quantity>,
}

/// Where in a line of YAML a chart interpolates a text.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum YamlPosition {
    /// `key: TEXT`
    Plain,
    /// `key: TEXT/more`
    PlainStart,
    /// `key: TEXT-more` or `key: TEXT:more`
    NameStart,
    /// `key: more/TEXT/more`
    PlainMiddle,
    /// `key: more/TEXT`
    PlainEnd,
    /// `- TEXT`
    Item,
    /// `- more=TEXT`
    ItemEnd,
    /// `TEXT: value`
    Key,
    /// `TEXT/more: value`
    KeyStart,
    /// `more/TEXT/more: value`
    KeyMiddle,
    /// `key: "TEXT"`
    Quoted,
    /// Inside a line of a block of text.
    Block,
    /// At the end of such a line.
    BlockEnd,
    /// As a whole block, with each line indented.
    Indented,
    /// Like `Indented`, and then run as a template and read as YAML.
    Document,
}
