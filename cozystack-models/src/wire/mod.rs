//! What generated code is built on. It changes with the generator and is no API.

mod block;
mod decode;
mod embedded;
mod json_schema;
mod macros;
mod values;

pub(crate) use block::{Key, debug_members};
pub use block::{
    Member, block_schema, debug_block, decode_block, emptied, encode_member, encode_unknown,
};
pub use decode::{Trace, Wire, decode_either, decode_member, deserialize};
pub(crate) use decode::{decode_at, kind_of};
pub use embedded::Embedded;
pub(crate) use embedded::blank_definition;
pub use json_schema::json_schema;
pub(crate) use values::as_json;
pub use {schemars, serde, serde_json};

/// What a generated module imports. The generator gives no type one of these names.
pub mod prelude {
    pub use serde_json::Value;

    pub use super::Embedded;
    pub use crate::{
        __block as block, __open_enum as open_enum, App, Field, IntOrString, Map, Mark, Object,
        Quantity, Release, Sensitive, Spec, When,
    };
}
