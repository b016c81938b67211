mod map;

use std::{borrow::Cow, fmt, marker::PhantomData, mem, ops::Deref};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

pub use self::map::Map;

/// A spec field: unset, null, or set.
///
/// Unset follows the platform's default. `0`, `false`, `""`, `[]` and `{}` are set values. Null
/// makes Helm delete the default, which is rarely wanted, so only [`Field::Null`] itself makes one.
///
/// ```
/// use cozystack::{Field, kinds::KubernetesNodes};
///
/// let mut pool = KubernetesNodes::pool("prod", "gpu")?;
/// pool.spec.max_replicas.set(5);
/// pool.spec.roles.push("gpu");
/// pool.spec.talos.edit().version.set("v1.13.6"); // keeps the rest of `talos`
/// pool.spec.min_replicas = None.into();
///
/// assert_eq!(pool.spec.max_replicas.get(), Some(&5));
/// assert_eq!(pool.spec.min_replicas, Field::Unset);
/// # Ok::<(), cozystack::names::NameError>(())
/// ```
///
/// In a struct of your own, write `#[serde(default, skip_serializing_if = "Field::is_unset")]` on
/// it. Without that, an unset field is an error both ways, and never turns into a null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field<T> {
    /// The key is left out.
    #[default]
    Unset,
    /// The key is written as `null`.
    Null,
    /// The key has a value.
    Set(T),
}

impl<T> Field<T> {
    /// Gives the field a value.
    pub fn set(&mut self, value: impl Into<T>) {
        *self = Self::Set(value.into());
    }

    /// Gives the field a value, or leaves it out for `None`.
    pub fn set_opt(&mut self, value: Option<impl Into<T>>) {
        *self = value.map(Into::into).into();
    }

    /// Leaves the field out, so that it follows the default.
    pub fn unset(&mut self) {
        *self = Self::Unset;
    }

    /// Whether the field has a value.
    pub fn is_set(&self) -> bool {
        matches!(self, Self::Set(_))
    }

    /// Whether the field is left out.
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    /// Whether the field is written as `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The value, if it is set.
    pub fn get(&self) -> Option<&T> {
        self.as_ref().into_option()
    }

    /// The value to edit, if it is set.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.as_mut().into_option()
    }

    /// The value to edit in place, starting from an empty one if there is none. Unlike
    /// [`set`](Self::set), this keeps what a nested block already holds.
    #[inline]
    pub fn edit(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }

    /// The value to edit, made by `make` if there is none.
    #[inline]
    pub fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> &mut T {
        match self {
            Self::Set(value) => value,
            _ => {
                *self = Self::Set(make());
                self.get_mut().expect("it was just set")
            }
        }
    }

    /// Borrows the value, keeping the state.
    pub fn as_ref(&self) -> Field<&T> {
        match self {
            Self::Unset => Field::Unset,
            Self::Null => Field::Null,
            Self::Set(value) => Field::Set(value),
        }
    }

    /// Borrows the value to edit, keeping the state.
    pub fn as_mut(&mut self) -> Field<&mut T> {
        match self {
            Self::Unset => Field::Unset,
            Self::Null => Field::Null,
            Self::Set(value) => Field::Set(value),
        }
    }

    /// The value as `&str` or a slice, if it is set.
    pub fn as_deref(&self) -> Option<&T::Target>
    where
        T: Deref,
    {
        self.get().map(Deref::deref)
    }

    /// Takes the field out and leaves it unset.
    pub fn take(&mut self) -> Self {
        mem::take(self)
    }

    /// Changes a set value. Unset and null stay as they are.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Field<U> {
        self.and_then(|value| Field::Set(change(value)))
    }

    /// Goes on from a set value to another field. Unset and null stay as they are.
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Field<U>) -> Field<U> {
        match self {
            Self::Unset => Field::Unset,
            Self::Null => Field::Null,
            Self::Set(value) => next(value),
        }
    }

    /// The value, or `None` for both unset and null.
    pub fn into_option(self) -> Option<T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Unset | Self::Null => None,
        }
    }

    /// The value, or `fallback`.
    pub fn unwrap_or(self, fallback: T) -> T {
        self.into_option().unwrap_or(fallback)
    }

    /// The value, or what `fallback` makes.
    pub fn unwrap_or_else(self, fallback: impl FnOnce() -> T) -> T {
        self.into_option().unwrap_or_else(fallback)
    }

    /// The value, or Rust's default for the type, which is not the platform's.
    pub fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.into_option().unwrap_or_default()
    }
}

impl<T> Field<Vec<T>> {
    /// Replaces the list. With no items it is set, to `[]`.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = impl Into<T>>) {
        *self = Self::Set(items.into_iter().map(Into::into).collect());
    }

    /// Adds an item, starting from an empty list if there is none.
    pub fn push(&mut self, item: impl Into<T>) {
        self.edit().push(item.into());
    }
}

impl<T> From<T> for Field<T> {
    fn from(value: T) -> Self {
        Self::Set(value)
    }
}

/// `None` is unset, never null.
impl<T> From<Option<T>> for Field<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unset, Self::Set)
    }
}

impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_unset() {
            let advice =
                "an unset Field has no value; add skip_serializing_if = \"Field::is_unset\"";
            return Err(ser::Error::custom(advice));
        }
        self.get().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Present<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Present<T> {
            type Value = Field<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value or null")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                inner: D,
            ) -> Result<Field<T>, D::Error> {
                Ok(Option::deserialize(inner)?.map_or(Field::Null, Field::Set))
            }
        }

        // Asked for an option, serde would report a missing key as a null.
        deserializer.deserialize_newtype_struct("Field", Present(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Field<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Field_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = T::json_schema(generator);
        schema.insert("nullable".to_owned(), true.into());
        schema
    }
}
