use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use crate::Object;

/// The members of a block that its type has no field for. They are written back as they came.
///
/// Insert one to set a field that is newer than this library. If a typed field of that name is set
/// too, the typed one counts. `Debug` shows only the keys, since a value may be a secret.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct UnknownKeys(Object);

impl Deref for UnknownKeys {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}

impl DerefMut for UnknownKeys {
    fn deref_mut(&mut self) -> &mut Object {
        &mut self.0
    }
}

impl From<Object> for UnknownKeys {
    fn from(members: Object) -> Self {
        Self(members)
    }
}

impl fmt::Debug for UnknownKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
