//! Typed models of every Cozystack kind, with no I/O.
//!
//! What a caller writes is an [`App`], or a [`DynamicApp`] for a kind known only by name. What the
//! server shows is an [`Observed`], which has every default filled in and so cannot be written.
//! Most programs reach this crate through `cozystack`.
//!
//! ```
//! use cozystack::{Application, Release, catalog, kinds::KubernetesNodes};
//!
//! let mut pool = KubernetesNodes::pool("prod", "sandbox")?;
//! pool.spec.talos.edit().sysctls.insert("user.max_user_namespaces", "11255");
//!
//! let sent = pool.expand(&catalog::builtin(Release::Next))?;
//! assert!(sent.spec.version.is_set());
//! assert!(sent.spec.talos.get().is_some_and(|talos| talos.version.is_unset()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod __private;
mod app;
mod builtin;
pub mod catalog;
mod error;
mod field;
mod generated;
mod int_or_string;
pub mod kinds;
mod metadata;
pub mod names;
pub mod platform;
mod raw_json;
mod sensitive;
mod spec;
mod status;
mod unknown_keys;
#[doc(hidden)]
pub mod wire;

pub use app::{App, Application, DynamicApp, Observed};
pub use cozystack_schema::{
    Catalog, Definition, Mark, PlatformVersion, PresetSize, Quantity, Release, VersionRange, When,
};
pub use error::{ConvertError, DecodeError};
pub use field::{Field, Map};
pub use int_or_string::IntOrString;
pub use sensitive::Sensitive;
pub use spec::Spec;
pub use status::{Condition, Status};
pub use unknown_keys::UnknownKeys;

/// The API group of every application.
pub const GROUP: &str = "apps.cozystack.io";
/// The version of that group.
pub const VERSION: &str = "v1alpha1";
/// The `apiVersion` of every application.
pub const API_VERSION: &str = "apps.cozystack.io/v1alpha1";

/// A JSON object whose members no schema describes.
pub type Object = serde_json::Map<String, serde_json::Value>;
