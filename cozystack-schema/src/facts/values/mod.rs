//! The overlay's section `values`.

mod condition;

use serde::Deserialize;

pub use self::condition::{Condition, ConditionError, is_truthy};

/// The overlay's section `values`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ValueFacts {}
