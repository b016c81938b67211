use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::Value;

use crate::wire::Key;

/// The text of a JSON value, taken without parsing it where the format allows.
///
/// `serde_json::value::RawValue` fails behind anything that buffers, such as a tagged enum or
/// `#[serde(flatten)]`, and in YAML. This asks for the same shortcut, and goes through a `Value`
/// if the deserializer does not know it.
pub(crate) struct RawJson<'a>(pub(crate) Cow<'a, str>);

impl<'de> Deserialize<'de> for RawJson<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct("$serde_json::private::RawValue", RawJsonVisitor)
    }
}

struct RawJsonVisitor;

impl<'de> Visitor<'de> for RawJsonVisitor {
    type Value = RawJson<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut shortcut: A) -> Result<RawJson<'de>, A::Error> {
        shortcut.next_key::<IgnoredAny>()?;
        shortcut.next_value().map(|Key(text)| RawJson(text))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        inner: D,
    ) -> Result<RawJson<'de>, D::Error> {
        Ok(RawJson(Value::deserialize(inner)?.to_string().into()))
    }
}
