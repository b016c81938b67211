use std::fmt;

use cozystack_schema::__private::MASK;
use serde::Serialize;

/// A spec value that may be a secret. `Debug` hides it and it has no `Display`.
///
/// It does serialise, since that is how a spec is sent. It can be a field of your own types too,
/// and an error in decoding it never quotes the value.
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Sensitive<T>(T);

impl<T> Sensitive<T> {
    /// The value.
    pub fn expose(&self) -> &T {
        &self.0
    }

    /// The value, to edit.
    pub fn expose_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> From<T> for Sensitive<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl From<&str> for Sensitive<String> {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<&String> for Sensitive<String> {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl<T> fmt::Debug for Sensitive<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}
