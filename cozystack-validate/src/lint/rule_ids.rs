//! The rules on how a file is written.

pub(crate) const SYNTAX: &str = "manifest.syntax";
pub(crate) const ENCODING: &str = "manifest.encoding";
pub(crate) const LIMIT: &str = "manifest.limit";
pub(crate) const DUPLICATE_KEY: &str = "manifest.duplicate-key";
pub(crate) const NOT_AN_OBJECT: &str = "manifest.not-an-object";
pub(crate) const METADATA: &str = "manifest.metadata";
pub(crate) const SCALAR: &str = "manifest.scalar";
pub(crate) const MERGE_ORDER: &str = "manifest.merge-order";
pub(crate) const STRAY_KEY: &str = "manifest.stray-key";
