//! The two shapes of generated type. Paths are spelled in full, since a field or a type of a
//! third-party kind may have any name.

/// A struct of `Field`s. After each field stand its key, its setter and, for a list, its item type.
/// A key whose shape differs between releases has two fields, which `reshaped` pairs.
/// `spec_of` names the `Embedded` of the kind whose whole spec the struct is.
#[doc(hidden)]
#[macro_export]
macro_rules! __block {
    ($(#[$doc:meta])* pub struct $name:ident { $(
        $(#[$field_doc:meta])*
        pub $field:ident: Field<$type:ty> = ($key:literal, $setter:ident $(, [$item:ty])?),
    )* } $(reshaped $shared_key:literal = ($first:ident, $second:ident);)* $(spec_of $embedded:ident;)?) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $crate::Field<$type>,)*
            /// The members that have no field here.
            pub unknown: $crate::UnknownKeys,
        }

        impl $name {
            $($crate::__setter!($setter, $field, $type $(, $item)?);)*
        }

        impl $crate::wire::Wire for $name {
            const EXPECTED: &'static str = "an object";

            #[inline]
            fn schema() -> $crate::wire::serde_json::Value {
                $crate::wire::block_schema([
                    $(($key, <$crate::Field<$type> as $crate::wire::Wire>::schema()),)*
                    $(($shared_key, <$crate::Field<$crate::wire::serde_json::Value> as $crate::wire::Wire>::schema()),)*
                ])
            }

            $(fn spec_of() -> ::core::option::Option<&'static $crate::wire::Embedded> {
                ::core::option::Option::Some(&$embedded)
            })?

            #[allow(unreachable_patterns)]
            fn set_from_object<'de, A_: $crate::wire::serde::de::MapAccess<'de>>(
                field: &mut $crate::Field<Self>,
                access: A_,
                trace: &mut $crate::wire::Trace,
            ) -> ::core::result::Result<(), A_::Error> {
                let block = $crate::wire::emptied(field);
                $crate::wire::decode_block(access, trace, |key, access, _trace| match key {
                    $($shared_key => $crate::wire::decode_either(&mut block.$first, &mut block.$second, access, _trace),)*
                    $($key => $crate::wire::decode_member(&mut block.$field, access, _trace),)*
                    _ => access.next_value().map(|value| drop(block.unknown.insert(key.into(), value))),
                })
            }
        }

        impl $crate::wire::serde::Serialize for $name {
            fn serialize<S_: $crate::wire::serde::Serializer>(
                &self,
                serializer: S_,
            ) -> ::core::result::Result<S_::Ok, S_::Error> {
                let mut map = serializer.serialize_map(::core::option::Option::None)?;
                $($crate::wire::encode_member(&mut map, $key, &self.$field)?;)*
                $crate::wire::encode_unknown(&mut map, &self.unknown, &[$(($key, &self.$field),)*])?;
                $crate::wire::serde::ser::SerializeMap::end(map)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::wire::debug_block(
                    f,
                    stringify!($name),
                    &[$((stringify!($field), &self.$field),)*],
                    &self.unknown,
                )
            }
        }

        $crate::__through_wire!($name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __setter {
    ($setter:ident, $field:ident, $type:ty) => {
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        #[must_use]
        pub fn $setter(mut self, value: impl ::core::convert::Into<$type>) -> Self {
            self.$field.set(value);
            self
        }
    };
    ($setter:ident, $field:ident, $type:ty, $item:ty) => {
        #[doc = concat!("Sets `", stringify!($field), "` to these items.")]
        #[must_use]
        pub fn $setter(
            mut self,
            items: impl ::core::iter::IntoIterator<Item = impl ::core::convert::Into<$item>>,
        ) -> Self {
            let items: ::std::vec::Vec<$item> = items.into_iter().map(|item| item.into()).collect();
            self.$field.set(items);
            self
        }
    };
}

/// A string with a constant for each value that a schema lists.
#[doc(hidden)]
#[macro_export]
macro_rules! __open_enum {
    ($(#[$doc:meta])* pub struct $name:ident { $(
        $(#[$value_doc:meta])* const $constant:ident = $value:literal;
    )* }) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name(::std::borrow::Cow<'static, str>);

        impl $name {
            $($(#[$value_doc])* pub const $constant: Self = Self(::std::borrow::Cow::Borrowed($value));)*

            /// The value as it is written.
            #[inline]
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl ::core::convert::From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                Self(::std::borrow::Cow::Owned(text.into()))
            }
        }

        impl ::core::convert::From<&::std::string::String> for $name {
            #[inline]
            fn from(text: &::std::string::String) -> Self {
                text.as_str().into()
            }
        }

        impl ::core::convert::From<::std::string::String> for $name {
            #[inline]
            fn from(text: ::std::string::String) -> Self {
                Self(text.into())
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }

        impl $crate::wire::Wire for $name {
            const EXPECTED: &'static str = "a string";

            #[inline]
            fn schema() -> $crate::wire::serde_json::Value {
                <::std::string::String as $crate::wire::Wire>::schema()
            }

            #[inline]
            fn from_text(text: &str) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(match text {
                    $($value => Self::$constant,)*
                    _ => text.into(),
                })
            }
        }

        impl $crate::wire::serde::Serialize for $name {
            fn serialize<S_: $crate::wire::serde::Serializer>(
                &self,
                serializer: S_,
            ) -> ::core::result::Result<S_::Ok, S_::Error> {
                serializer.serialize_str(&self.0)
            }
        }

        $crate::__through_wire!($name);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __through_wire {
    ($name:ident $(<$inner:ident>)?) => {
        impl<'de $(, $inner: $crate::wire::Wire)?> $crate::wire::serde::Deserialize<'de> for $name $(<$inner>)? {
            fn deserialize<D_: $crate::wire::serde::Deserializer<'de>>(
                deserializer: D_,
            ) -> ::core::result::Result<Self, D_::Error> {
                $crate::wire::deserialize(deserializer)
            }
        }

        impl $(<$inner: $crate::wire::Wire>)? $crate::wire::schemars::JsonSchema for $name $(<$inner>)? {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            #[inline]
            fn json_schema(
                _: &mut $crate::wire::schemars::SchemaGenerator,
            ) -> $crate::wire::schemars::Schema {
                $crate::wire::json_schema::<Self>()
            }
        }
    };
}
