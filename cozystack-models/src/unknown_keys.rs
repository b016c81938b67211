use std::{
    fmt,
    ops::{Deref, DerefMut},
    sync::LazyLock,
};

use crate::Object;

/// The members of a block that its type has no field for. They are written back as they came.
///
/// Insert one to set a field that is newer than this library. If a typed field of that name is set
/// too, the typed one counts. `Debug` shows only the keys, since a value may be a secret.
#[derive(Clone, Default, Eq)]
pub struct UnknownKeys(
    // Nearly every block has none, and a null pointer is the quickest to make, move and drop.
    Option<Box<Object>>,
);

impl PartialEq for UnknownKeys {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Deref for UnknownKeys {
    type Target = Object;

    fn deref(&self) -> &Object {
        static NONE: LazyLock<Object> = LazyLock::new(Object::new);
        self.0.as_deref().unwrap_or_else(|| &NONE)
    }
}

impl DerefMut for UnknownKeys {
    fn deref_mut(&mut self) -> &mut Object {
        self.0.get_or_insert_default()
    }
}

impl From<Object> for UnknownKeys {
    fn from(members: Object) -> Self {
        Self((!members.is_empty()).then(|| members.into()))
    }
}

impl fmt::Debug for UnknownKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.keys()).finish()
    }
}
