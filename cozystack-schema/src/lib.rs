//! Cozystack's catalog, and the engine that defaults, expands, flattens, diffs and masks specs.
//!
//! Everything here works on JSON values and does no I/O. A [`Catalog`] holds one [`Definition`]
//! for each kind, and the engine is that definition's methods, so a kind first seen at run time
//! gets all of it. Most programs reach this crate through `cozystack`.
//!
//! ```
//! use cozystack::Definition;
//! use serde_json::json;
//!
//! let schema = json!({"type": "object", "properties": {
//!     "replicas": {"type": "integer", "default": 2},
//!     "version": {"type": "string", "default": "v8"},
//! }});
//! let cache = Definition::new("Cache", "caches", "cache-", schema)?;
//!
//! let sent = cache.expand(&json!({}), None);
//! assert_eq!(sent, json!({"version": "v8"}));
//! let read = cache.serve(&sent);
//! assert_eq!(read, json!({"replicas": 2, "version": "v8"}));
//! assert_eq!(cache.flatten(&read, &json!({})), json!({}));
//! # Ok::<(), cozystack::schema::DefinitionError>(())
//! ```

mod catalog;
mod dashboard;
mod engine;
mod equality;
mod error;
mod facts;
mod mark;
mod path;
mod path_syntax;
mod pattern;
mod printable;
mod quantity;
mod schema;
mod secret_name;
mod secret_text;
mod version;

pub use catalog::{Catalog, UnknownKind};
pub use dashboard::Dashboard;
pub use engine::{Change, Definition, FieldInfo, FieldType};
pub use equality::same_value;
pub use error::DefinitionError;
pub use mark::{Mark, When};
pub use path::{Path, Segment};
pub use path_syntax::PathError;
pub use pattern::PathPattern;
pub use printable::{printable, printable_json};
pub use quantity::{PresetSize, Quantity, QuantityError};
pub use schema::{Schema, Shape};
pub use version::{PlatformVersion, Release, UnknownRelease, VersionRange};

/// What the other crates of Cozystack's SDK use. It is no API.
#[doc(hidden)]
pub mod __private {
    /// The sections of a kind's overlay that are read at run time.
    pub mod facts {
        pub use crate::facts::*;
    }
    pub use crate::{
        engine::{MASK, MASK_CHANGED, Overlay, Scrubber},
        secret_name::{hints_at_a_secret, names_a_secret},
        secret_text::secrets_in,
    };
}
