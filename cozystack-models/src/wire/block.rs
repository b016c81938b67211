//! The parts of a generated struct's impls that are the same for every struct.

use std::{borrow::Cow, fmt};

use cozystack_schema::Segment;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{MapAccess, Visitor},
    ser::SerializeMap,
};
use serde_json::{Value, json};

use super::decode::{Trace, Wire};
use crate::{Field, Object, UnknownKeys};

/// A string that is borrowed where the format allows. serde's own way to do that is not inlined.
pub(crate) struct Key<'a>(pub(crate) Cow<'a, str>);

impl<'de> Deserialize<'de> for Key<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(KeyVisitor)
    }
}

struct KeyVisitor;

impl<'de> Visitor<'de> for KeyVisitor {
    type Value = Key<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Key<'de>, E> {
        Ok(Key(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Key<'de>, E> {
        Ok(Key(text.to_owned().into()))
    }
}

/// The field's value, set to an empty one. Of two members with one key, the later counts alone.
#[inline]
pub fn emptied<T: Default>(field: &mut Field<T>) -> &mut T {
    field.unset();
    field.edit()
}

#[inline]
pub fn decode_block<'de, A: MapAccess<'de>>(
    mut access: A,
    trace: &mut Trace,
    mut member: impl FnMut(&str, &mut A, &mut Trace) -> Result<(), A::Error>,
) -> Result<(), A::Error> {
    while let Some(Key(key)) = access.next_key()? {
        member(&key, &mut access, trace)
            .inspect_err(|_| trace.leaving(Segment::Key(key.to_string())))?;
    }
    Ok(())
}

pub fn encode_member<M: SerializeMap, T: Serialize>(
    map: &mut M,
    key: &str,
    field: &Field<T>,
) -> Result<(), M::Error> {
    if field.is_unset() {
        Ok(())
    } else {
        map.serialize_entry(key, field)
    }
}

pub fn encode_unknown<M: SerializeMap>(
    map: &mut M,
    unknown: &UnknownKeys,
    members: &[(&str, &dyn Member)],
) -> Result<(), M::Error> {
    let is_written = |key: &str| {
        members
            .iter()
            .any(|(known, field)| *known == key && field.is_present())
    };
    let mut rest = unknown.iter().filter(|(key, _)| !is_written(key));
    rest.try_for_each(|(key, value)| map.serialize_entry(key, value))
}

/// A field of any type.
pub trait Member {
    fn is_present(&self) -> bool;

    fn show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl<T: Wire> Member for Field<T> {
    fn is_present(&self) -> bool {
        !self.is_unset()
    }

    fn show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug(f)
    }
}

pub fn debug_block(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    members: &[(&str, &dyn Member)],
    unknown: &UnknownKeys,
) -> fmt::Result {
    debug_members(f.debug_struct(name), members, unknown)
}

/// Leaves out the unset fields, which are most of them.
pub(crate) fn debug_members(
    mut block: fmt::DebugStruct<'_, '_>,
    members: &[(&str, &dyn Member)],
    unknown: &UnknownKeys,
) -> fmt::Result {
    for (name, field) in members.iter().filter(|(_, field)| field.is_present()) {
        block.field(name, &fmt::from_fn(|f| field.show(f)));
    }
    if !unknown.is_empty() {
        block.field("unknown", unknown);
    }
    block.finish()
}

pub fn block_schema<const N: usize>(members: [(&str, Value); N]) -> Value {
    let properties: Object = members
        .into_iter()
        .map(|(key, node)| (key.to_owned(), node))
        .collect();
    json!({"type": "object", "properties": properties, "x-kubernetes-preserve-unknown-fields": true})
}
