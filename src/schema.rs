//! What a [`Definition`](crate::Definition) says of a kind's fields, and the errors of catalogs,
//! paths and quantities. Tools that work on any kind need these; most programs do not.

pub use cozystack_schema::{
    Change, Dashboard, DefinitionError, FieldInfo, FieldType, Mark, PathError, QuantityError,
    Schema, Segment, Shape, UnknownKind, UnknownRelease, VersionRange, When, printable,
    printable_json, same_value,
};
