//! The overlay's section `values`.

use serde::Deserialize;

/// The overlay's section `values`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ValueFacts {}
