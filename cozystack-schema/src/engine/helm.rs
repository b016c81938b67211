//! Helm's way of filling in defaults, on an install. It decides what runs.

use serde_json::Value;

use crate::Definition;

impl Definition {
    /// The values that Helm renders for a stored spec: the spec laid over the chart's defaults.
    ///
    /// Objects merge, and nothing is filled into list items or map entries. A null removes its key
    /// and the default with it, as in Helm 4.1.1.
    pub fn effective(&self, stored: &Value) -> Value {
        Layers::root(self, stored).merged().unwrap_or_default()
    }

    /// The chart's defaults: what [`effective`](Self::effective) gives for an empty spec.
    #[doc(hidden)]
    pub fn chart_defaults(&self) -> &Value {
        &self.body().chart_defaults
    }
}

/// One place of a spec over the same place of the defaults, merged only on demand.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a> {
    given: Option<&'a Value>,
    /// Present beside `given` only where both are objects.
    default: Option<&'a Value>,
    is_root: bool,
}

impl<'a> Layers<'a> {
    pub(super) fn root(definition: &'a Definition, stored: &'a Value) -> Self {
        let given = Some(stored).filter(|spec| !spec.is_null());
        Self {
            is_root: true,
            ..Self::new(given, Some(definition.chart_defaults()))
        }
    }

    pub(super) fn new(given: Option<&'a Value>, default: Option<&'a Value>) -> Self {
        let shows_through =
            |default: &&Value| given.is_none_or(|v| v.is_object() && default.is_object());
        Self {
            given,
            default: default.filter(shows_through),
            is_root: false,
        }
    }

    pub(super) fn member(self, key: &str) -> Self {
        self.member_given(key, self.given.and_then(|value| value.get(key)))
    }

    /// Like [`Self::member`], for a caller that has the given value at hand.
    pub(super) fn member_given(self, key: &str, given: Option<&'a Value>) -> Self {
        let default = self.default.and_then(|value| value.get(key));
        let null_deletes = if self.is_root {
            default.is_some()
        } else {
            self.default.is_some()
        };
        match given {
            Some(Value::Null) if null_deletes => Self::new(None, None),
            _ => Self::new(given, default),
        }
    }

    /// The value that decides the type here. An object's members still need [`Self::member`].
    pub(super) fn top(self) -> Option<&'a Value> {
        self.given.or(self.default)
    }

    pub(super) fn parts(self) -> (Option<&'a Value>, Option<&'a Value>) {
        (self.given, self.default)
    }

    pub(super) fn merged(self) -> Option<Value> {
        let (Some(Value::Object(given)), Some(Value::Object(defaults))) = self.parts() else {
            return self.top().cloned();
        };
        let keys = given
            .keys()
            .chain(defaults.keys().filter(|key| !given.contains_key(*key)));
        let members = keys.filter_map(|key| Some((key.clone(), self.member(key).merged()?)));
        Some(Value::Object(members.collect()))
    }
}
