use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use super::Field;

/// A map in a spec, sorted by key.
///
/// An entry may be stored as `null`. Helm treats it as absent, and so do the methods here, but it
/// survives a round trip and [`null_keys`](Self::null_keys) names it.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Map<T>(pub(crate) BTreeMap<String, Field<T>>);

impl<T> Map<T> {
    /// An empty map.
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds an entry, and returns the one that it replaces.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Into<T>) -> Option<T> {
        self.0
            .insert(key.into(), Field::Set(value.into()))?
            .into_option()
    }

    /// Takes an entry out, a null one too.
    pub fn remove(&mut self, key: &str) -> Option<T> {
        self.0.remove(key)?.into_option()
    }

    /// An entry's value.
    pub fn get(&self, key: &str) -> Option<&T> {
        self.0.get(key)?.get()
    }

    /// An entry's value, to edit.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut T> {
        self.0.get_mut(key)?.get_mut()
    }

    /// An entry to edit in place, starting from an empty one if there is none.
    pub fn edit(&mut self, key: impl Into<String>) -> &mut T
    where
        T: Default,
    {
        self.0.entry(key.into()).or_default().edit()
    }

    /// Whether the key has a value.
    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// The entries that have a value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0
            .iter()
            .filter_map(|(key, entry)| Some((key.as_str(), entry.get()?)))
    }

    /// The entries that have a value, to edit.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&str, &mut T)> {
        self.0
            .iter_mut()
            .filter_map(|(key, entry)| Some((key.as_str(), entry.get_mut()?)))
    }

    /// The keys that have a value.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(key, _)| key)
    }

    /// The keys that are stored as `null`.
    pub fn null_keys(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, entry)| entry.is_null())
            .map(|(key, _)| key.as_str())
    }

    /// How many entries have a value.
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether no entry has a value.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

impl<T> Field<Map<T>> {
    /// Adds or replaces an entry, starting from an empty map if there is none.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Into<T>) {
        self.edit().insert(key, value);
    }
}

impl<T> Default for Map<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, K: Into<String>, V: Into<T>> FromIterator<(K, V)> for Map<T> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entry = |(key, value): (K, V)| (key.into(), Field::Set(value.into()));
        Self(entries.into_iter().map(entry).collect())
    }
}

impl<T, K: Into<String>, V: Into<T>, const N: usize> From<[(K, V); N]> for Map<T> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<T> From<BTreeMap<String, T>> for Map<T> {
    fn from(entries: BTreeMap<String, T>) -> Self {
        entries.into_iter().collect()
    }
}

impl<T: fmt::Debug> fmt::Debug for Map<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nulls = self.null_keys().map(|key| (key, Field::<()>::Null));
        f.debug_map().entries(self.iter()).entries(nulls).finish()
    }
}
