//! The overlay's section `changes`.

use serde::Deserialize;

/// The overlay's section `changes`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ChangeFacts {}
