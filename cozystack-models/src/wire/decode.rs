//! Decoding that names the path of a wrong value and never quotes it, as serde's own errors do.

use std::{fmt, marker::PhantomData};

use cozystack_schema::{Path, Segment};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::embedded::Embedded;
use crate::{DecodeError, Field};

/// A type that can stand in a spec. It overrides the methods for the JSON values that it takes.
pub trait Wire: Sized + fmt::Debug {
    const EXPECTED: &'static str;

    /// A structural schema that keeps unknown keys and has no defaults.
    fn schema() -> Value;

    /// The kind whose whole spec this is.
    fn spec_of() -> Option<&'static Embedded> {
        None
    }

    /// `Debug` inside a block, which also masks what only its key marks as a secret.
    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }

    fn from_null() -> Option<Self> {
        None
    }

    fn from_bool(_: bool) -> Option<Self> {
        None
    }

    fn from_number(_: Number) -> Option<Self> {
        None
    }

    fn from_text(_: &str) -> Option<Self> {
        None
    }

    fn from_list<'de, A: SeqAccess<'de>>(_: A, trace: &mut Trace) -> Result<Self, A::Error> {
        Err(trace.mismatch(Self::EXPECTED, "a list"))
    }

    fn set_from_object<'de, A: MapAccess<'de>>(
        _: &mut Field<Self>,
        _: A,
        trace: &mut Trace,
    ) -> Result<(), A::Error> {
        Err(trace.mismatch(Self::EXPECTED, "an object"))
    }
}

/// Collects the path of a failure on the way out, so that success pays nothing for it.
#[derive(Debug, Default)]
pub struct Trace {
    mismatch: Option<(&'static str, &'static str)>,
    innermost_first: Vec<Segment>,
}

impl Trace {
    pub fn mismatch<E: de::Error>(&mut self, expected: &'static str, found: &'static str) -> E {
        self.mismatch = Some((expected, found));
        E::custom("wrong type")
    }

    pub(super) fn leaving(&mut self, segment: Segment) {
        self.innermost_first.push(segment);
    }

    fn into_error(self, base: Path) -> DecodeError {
        let (expected, found) = self
            .mismatch
            .unwrap_or(("JSON", "something too deep or too large"));
        let below: Path = self.innermost_first.into_iter().rev().collect();
        DecodeError::new(base.join(&below), expected, found)
    }
}

/// `Deserialize` for a generated type. The format's own errors pass through.
pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut trace = Trace::default();
    Seed::new(&mut trace)
        .deserialize(deserializer)
        .map_err(|error| match trace.mismatch {
            Some(_) => de::Error::custom(trace.into_error(Path::root())),
            None => error,
        })
}

#[inline]
pub(crate) fn decode_at<'de, T: Wire>(
    base: fn() -> Path,
    json: impl Deserializer<'de>,
) -> Result<T, DecodeError> {
    let mut trace = Trace::default();
    Seed::new(&mut trace)
        .deserialize(json)
        .map_err(|_| trace.into_error(base()))
}

#[inline]
pub fn decode_member<'de, T: Wire, A: MapAccess<'de>>(
    field: &mut Field<T>,
    access: &mut A,
    trace: &mut Trace,
) -> Result<(), A::Error> {
    access.next_value_seed(FieldSeed(trace, field))
}

/// Fills whichever of a reshaped key's two fields the value fits.
pub fn decode_either<'de, T: Wire, U: Wire, A: MapAccess<'de>>(
    first: &mut Field<T>,
    second: &mut Field<U>,
    access: &mut A,
    trace: &mut Trace,
) -> Result<(), A::Error> {
    let value: Value = access.next_value()?;
    match decode_at(Path::root, &value) {
        Ok(field) => *first = field,
        Err(_) => {
            *second = Seed::new(trace)
                .deserialize(&value)
                .map_err(de::Error::custom)?
        }
    }
    Ok(())
}

pub(crate) fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}

/// Decodes a value that stands in no field, such as a list's item.
pub(super) struct Seed<'t, T>(&'t mut Trace, PhantomData<T>);

impl<'t, T: Wire> Seed<'t, T> {
    pub(super) fn new(trace: &'t mut Trace) -> Self {
        Self(trace, PhantomData)
    }
}

impl<'de, T: Wire> DeserializeSeed<'de> for Seed<'_, T> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        let mut field = Field::Unset;
        deserializer.deserialize_any(FieldSeed(self.0, &mut field))?;
        match field {
            Field::Set(value) => Ok(value),
            _ => T::from_null().ok_or_else(|| self.0.mismatch(T::EXPECTED, "null")),
        }
    }
}

/// Decodes straight into a field, since a spec is large and each move of it is a copy.
struct FieldSeed<'t, T>(&'t mut Trace, &'t mut Field<T>);

impl<T: Wire> FieldSeed<'_, T> {
    #[inline]
    fn set<E: de::Error>(self, value: Option<T>, found: &'static str) -> Result<(), E> {
        *self.1 = Field::Set(value.ok_or_else(|| self.0.mismatch(T::EXPECTED, found))?);
        Ok(())
    }
}

impl<'de, T: Wire> DeserializeSeed<'de> for FieldSeed<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: Wire> Visitor<'de> for FieldSeed<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        *self.1 = Field::Null;
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.set(T::from_bool(value), "a boolean")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.set(T::from_number(value.into()), "a number")
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.set(T::from_number(value.into()), "a number")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // The server takes 2.0 for the integer 2.
        if value.fract() == 0.0 && value.abs() < i64::MAX as f64 {
            return self.visit_i64(value as i64);
        }
        self.set(
            Number::from_f64(value).and_then(T::from_number),
            "a fraction or a huge number",
        )
    }

    #[inline]
    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.set(T::from_text(value), "a string")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        *self.1 = Field::Set(T::from_list(access, self.0)?);
        Ok(())
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        T::set_from_object(self.1, access, self.0)
    }
}
