//! The overlay's section `footprint`.

use serde::Deserialize;

/// The overlay's section `footprint`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct FootprintFacts {}
