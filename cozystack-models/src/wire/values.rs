//! [`Wire`] for everything that is not generated.

use std::fmt;

use cozystack_schema::{
    __private::{MASK, hints_at_a_secret},
    Segment,
};
use serde::{
    Deserialize,
    de::{
        MapAccess, SeqAccess,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};
use serde_json::{Number, Value, json};

use super::{
    block::{decode_block, emptied},
    decode::{Seed, Trace, Wire, decode_member},
    embedded::blank_definition,
};
use crate::{Field, IntOrString, Map, Object, Quantity, Sensitive};

crate::__through_wire!(IntOrString);
crate::__through_wire!(Map<T>);
crate::__through_wire!(Sensitive<T>);

/// For `Debug`: JSON on one line, safe on a terminal.
pub(crate) fn as_json(json: Value) -> impl fmt::Debug {
    fmt::from_fn(move |f| f.write_str(&cozystack_schema::printable(&json.to_string())))
}

macro_rules! scalar {
    ($type:ty, $expected:literal, $schema:tt, $(fn $method:ident($input:ident: $of:ty) $body:block)*) => {
        impl Wire for $type {
            const EXPECTED: &'static str = $expected;

            fn schema() -> Value {
                json!($schema)
            }

            $(#[inline] fn $method($input: $of) -> Option<Self> $body)*
        }
    };
}

scalar!(bool, "a boolean", {"type": "boolean"}, fn from_bool(value: bool) { Some(value) });
scalar!(i64, "an integer", {"type": "integer"}, fn from_number(number: Number) { number.as_i64() });
scalar!(f64, "a number", {"type": "number"}, fn from_number(number: Number) { number.as_f64() });
scalar!(String, "a string", {"type": "string"}, fn from_text(text: &str) { Some(text.to_owned()) });
scalar!(Quantity, "a quantity", {"x-kubernetes-int-or-string": true},
    fn from_number(number: Number) { Some(number.into()) }
    fn from_text(text: &str) { Some(text.into()) }
);
scalar!(IntOrString, "an integer or a string", {"x-kubernetes-int-or-string": true},
    fn from_number(number: Number) { number.as_i64().map(Self::Int) }
    fn from_text(text: &str) { Some(text.into()) }
);

/// The methods of a type that holds a `T`, and takes whatever `T` takes but null.
macro_rules! wrapping {
    ($wrap:expr) => {
        const EXPECTED: &'static str = T::EXPECTED;

        fn from_bool(value: bool) -> Option<Self> {
            T::from_bool(value).map($wrap)
        }

        fn from_number(number: Number) -> Option<Self> {
            T::from_number(number).map($wrap)
        }

        fn from_text(text: &str) -> Option<Self> {
            T::from_text(text).map($wrap)
        }

        fn from_list<'de, A: SeqAccess<'de>>(
            access: A,
            trace: &mut Trace,
        ) -> Result<Self, A::Error> {
            T::from_list(access, trace).map($wrap)
        }

        fn set_from_object<'de, A: MapAccess<'de>>(
            field: &mut Field<Self>,
            access: A,
            trace: &mut Trace,
        ) -> Result<(), A::Error> {
            let mut inner = Field::Unset;
            T::set_from_object(&mut inner, access, trace)?;
            *field = inner.map($wrap);
            Ok(())
        }
    };
}

impl<T: Wire> Wire for Field<T> {
    wrapping!(Self::Set);

    fn schema() -> Value {
        let mut schema = T::schema();
        schema["nullable"] = true.into();
        schema
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(value) => value.debug(f),
            Self::Unset | Self::Null => f.write_str("Null"),
        }
    }

    fn from_null() -> Option<Self> {
        Some(Self::Null)
    }
}

impl<T: Wire> Wire for Sensitive<T> {
    wrapping!(Self::from);

    fn schema() -> Value {
        T::schema()
    }
}

impl<T: Wire> Wire for Vec<T> {
    const EXPECTED: &'static str = "a list";

    fn schema() -> Value {
        json!({"type": "array", "items": T::schema()})
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.iter().map(|item| fmt::from_fn(|f| item.debug(f)));
        f.debug_list().entries(items).finish()
    }

    fn from_list<'de, A: SeqAccess<'de>>(
        mut access: A,
        trace: &mut Trace,
    ) -> Result<Self, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access
            .next_element_seed(Seed::new(trace))
            .inspect_err(|_| trace.leaving(Segment::Index(items.len())))?
        {
            items.push(item);
        }
        Ok(items)
    }
}

impl<T: Wire> Wire for Map<T> {
    const EXPECTED: &'static str = "an object";

    fn schema() -> Value {
        json!({"type": "object", "additionalProperties": Field::<T>::schema()})
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for (key, entry) in &self.0 {
            if hints_at_a_secret(key) {
                map.entry(key, &format_args!("{MASK}"));
            } else {
                map.entry(key, &fmt::from_fn(|f| entry.debug(f)));
            }
        }
        map.finish()
    }

    fn set_from_object<'de, A: MapAccess<'de>>(
        field: &mut Field<Self>,
        access: A,
        trace: &mut Trace,
    ) -> Result<(), A::Error> {
        let map = emptied(field);
        decode_block(access, trace, |key, access, trace| {
            decode_member(map.0.entry(key.to_owned()).or_default(), access, trace)
        })
    }
}

impl Wire for Object {
    const EXPECTED: &'static str = "an object";

    fn schema() -> Value {
        json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true})
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.clone()).debug(f)
    }

    fn set_from_object<'de, A: MapAccess<'de>>(
        field: &mut Field<Self>,
        access: A,
        _: &mut Trace,
    ) -> Result<(), A::Error> {
        *field = Field::Set(Self::deserialize(MapAccessDeserializer::new(access))?);
        Ok(())
    }
}

impl Wire for Value {
    const EXPECTED: &'static str = "any value";

    fn schema() -> Value {
        json!({"x-kubernetes-preserve-unknown-fields": true})
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let masked = blank_definition("").mask(self);
        write!(f, "{:?}", as_json(masked))
    }

    fn from_null() -> Option<Self> {
        Some(Self::Null)
    }

    fn from_bool(value: bool) -> Option<Self> {
        Some(value.into())
    }

    fn from_number(number: Number) -> Option<Self> {
        Some(number.into())
    }

    fn from_text(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn from_list<'de, A: SeqAccess<'de>>(access: A, _: &mut Trace) -> Result<Self, A::Error> {
        Self::deserialize(SeqAccessDeserializer::new(access))
    }

    fn set_from_object<'de, A: MapAccess<'de>>(
        field: &mut Field<Self>,
        access: A,
        _: &mut Trace,
    ) -> Result<(), A::Error> {
        *field = Field::Set(Self::deserialize(MapAccessDeserializer::new(access))?);
        Ok(())
    }
}
