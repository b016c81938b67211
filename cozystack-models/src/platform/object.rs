//! What the objects of all these groups have in common.

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde_json::Value;

use crate::{
    DecodeError, Field, Object, metadata,
    wire::{Wire, decode_at, kind_of},
};

/// A `kube::Resource`: metadata, a spec if it has one, other members, and unknown keys.
macro_rules! resource {
    (
        $(#[$doc:meta])* pub struct $name:ident { $(
            $(#[$field_doc:meta])* pub $field:ident: Field<$type:ty> = $key:literal,
        )* }
        $(spec = $spec:ty;)?
        api = ($group:literal, $version:literal, $kind:literal, $plural:literal, $scope:ident);
    ) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// The name, labels and annotations, and what the server adds.
            pub metadata: kube::core::ObjectMeta,
            $(
                /// The spec. An absent one decodes as empty.
                pub spec: $spec,
            )?
            $($(#[$field_doc])* pub $field: $crate::Field<$type>,)*
            /// The members that have no field here.
            pub unknown: $crate::UnknownKeys,
        }

        impl $name {
            /// An object with this name and nothing else set.
            pub fn new(name: impl Into<String>) -> Self {
                let mut object = Self::default();
                object.metadata.name = Some(name.into());
                object
            }

            /// Reads a whole object.
            ///
            /// # Errors
            ///
            /// It is of another kind or API version, or a value does not fit. The error names
            /// its path.
            #[inline]
            pub fn from_json(json: serde_json::Value) -> Result<Self, $crate::DecodeError> {
                let api_version = concat!($group, "/", $version);
                let mut members = $crate::platform::object::Members::of(json, api_version, $kind)?;
                Ok(Self {
                    metadata: members.take_metadata()?,
                    $(spec: members.take::<$spec>("spec")?.unwrap_or_default(),)?
                    $($field: members.take($key)?,)*
                    unknown: members.0.into(),
                })
            }
        }

        impl k8s_openapi::Resource for $name {
            const API_VERSION: &'static str = concat!($group, "/", $version);
            const GROUP: &'static str = $group;
            const KIND: &'static str = $kind;
            const VERSION: &'static str = $version;
            const URL_PATH_SEGMENT: &'static str = $plural;
            type Scope = k8s_openapi::$scope;
        }

        impl k8s_openapi::Metadata for $name {
            type Ty = kube::core::ObjectMeta;

            #[inline]
            fn metadata(&self) -> &Self::Ty {
                &self.metadata
            }

            #[inline]
            fn metadata_mut(&mut self) -> &mut Self::Ty {
                &mut self.metadata
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;

                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry("apiVersion", concat!($group, "/", $version))?;
                map.serialize_entry("kind", $kind)?;
                map.serialize_entry("metadata", &self.metadata)?;
                $(map.serialize_entry::<_, $spec>("spec", &self.spec)?;)?
                $($crate::wire::encode_member(&mut map, $key, &self.$field)?;)*
                $crate::wire::encode_unknown(&mut map, &self.unknown, &[$(($key, &self.$field),)*])?;
                map.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_json(serde::Deserialize::deserialize(deserializer)?)
                    .map_err(serde::de::Error::custom)
            }
        }

        impl std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut object = f.debug_struct(stringify!($name));
                object.field("metadata", &$crate::metadata::masked(&self.metadata));
                $(object.field("spec", &self.spec as &$spec);)?
                $crate::wire::debug_members(object, &[$((stringify!($field), &self.$field),)*], &self.unknown)
            }
        }
    };
}
pub(super) use resource;

/// The members of an object that are not decoded yet.
pub(super) struct Members(pub(super) Object);

impl Members {
    /// An item of a list may lack `apiVersion` and `kind`, but may not have others.
    pub(super) fn of(json: Value, api_version: &str, kind: &str) -> Result<Self, DecodeError> {
        let Value::Object(mut members) = json else {
            return Err(DecodeError::new(Path::root(), "an object", kind_of(&json)));
        };
        for (key, wanted) in [("apiVersion", api_version), ("kind", kind)] {
            if members.remove(key).is_some_and(|found| found != wanted) {
                return Err(DecodeError::new(Path::root().key(key), wanted, "another"));
            }
        }
        Ok(Self(members))
    }

    pub(super) fn take_metadata(&mut self) -> Result<ObjectMeta, DecodeError> {
        metadata::decode(&self.0.remove("metadata").unwrap_or_default())
    }

    pub(super) fn take<T: Wire>(&mut self, key: &str) -> Result<Field<T>, DecodeError> {
        let Some(value) = self.0.remove(key) else {
            return Ok(Field::Unset);
        };
        decode_at(Path::root, &value).map_err(|error| error.under(key))
    }
}
