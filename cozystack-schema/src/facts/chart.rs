//! The overlay's section `chart`.

use serde::Deserialize;

/// The overlay's section `chart`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChartFacts {}
