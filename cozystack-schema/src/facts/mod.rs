//! What a kind's overlay states beyond its marks, so that generic code names no kind.

pub mod changes;
pub mod chart;
pub mod footprint;
pub mod values;

use serde::Deserialize;

/// The sections of one kind's overlay that are read at run time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KindFacts {
    /// How the chart reads its values.
    pub chart: chart::ChartFacts,
    /// What the chart makes of each value.
    pub values: values::ValueFacts,
    /// What a change of each field does.
    pub changes: changes::ChangeFacts,
    /// The parts that an application runs, if they can be told from its spec.
    pub footprint: Option<footprint::FootprintFacts>,
}
