//! The pin audit. A read cannot show a pin, so it looks at the Helm releases behind the API.

use std::fmt;

use cozystack_schema::{Definition, Path, printable};
use serde::Serialize;
use serde_json::Value;

use crate::{Error, ObjectId};

/// A stored field that only repeats today's default, and will not follow it when it moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pin {
    /// The application.
    pub object: ObjectId,
    /// The field.
    pub path: Path,
    /// Its value, masked if it is a secret.
    pub value: Value,
}

/// The pins, and the values that only look like pins: Helm fills no default into a list item or a
/// map entry, so removing one there would change what runs.
pub(crate) fn split_pins(definition: &Definition, stored: &Value) -> (Vec<Path>, Vec<Path>) {
    let helm_fills = |path: &Path| {
        path.within_spec()
            .is_some_and(|path| path.get(definition.chart_defaults()).is_some())
    };
    definition.pins(stored).into_iter().partition(helm_fills)
}

pub(crate) fn pins_of(definition: &Definition, object: &ObjectId, stored: &Value) -> Vec<Pin> {
    let masked = definition.mask(stored);
    let pin = |path: Path| {
        let value = path.within_spec().and_then(|path| path.get(&masked));
        Pin {
            object: object.clone(),
            value: value.cloned().unwrap_or_default(),
            path,
        }
    };
    split_pins(definition, stored)
        .0
        .into_iter()
        .map(pin)
        .collect()
}

pub(crate) fn needs_an_operator(error: Error) -> Error {
    match error {
        Error::Forbidden { message } => Error::Forbidden {
            message: format!(
                "only the HelmRelease shows what is stored, and reading it takes a platform operator's permissions: {message}"
            ),
        },
        other => other,
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} is pinned to {}",
            self.object,
            self.path,
            printable(&self.value.to_string())
        )
    }
}
