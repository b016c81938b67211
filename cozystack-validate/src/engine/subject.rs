use std::collections::BTreeMap;

use cozystack_schema::{Definition, PathPattern, PlatformVersion, VersionRange};
use serde_json::Value;

use crate::ClusterFacts;

/// One application, with all that checking it rests on.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) name: &'a str,
    pub(crate) namespace: Option<&'a str>,
    pub(crate) labels: Option<&'a BTreeMap<String, String>>,
    pub(crate) annotations: Option<&'a BTreeMap<String, String>>,
    pub(crate) has_owners: bool,
    pub(crate) has_finalizers: bool,
    pub(crate) is_read: bool,
    pub(crate) spec: &'a Value,
    pub(crate) has_null: bool,
    /// Whether some string is a mask or ciphertext.
    pub(crate) has_hidden_secret: bool,
    /// The spec that this write replaces.
    pub(crate) old: Option<&'a Value>,
    pub(crate) definition: &'a Definition,
    /// Each field whose values come from the cluster, with the name of its source.
    pub(crate) option_fields: &'a [(PathPattern, String)],
    /// The catalog's line or patch.
    pub(crate) version: PlatformVersion,
    /// Those of its patches that serve this definition.
    pub(crate) versions: VersionRange,
    pub(crate) facts: &'a ClusterFacts,
    /// The paths that are not known yet.
    pub(crate) unknown: &'a [PathPattern],
    /// Whether only what is written is known, as in a Kustomize patch.
    pub(crate) is_patch: bool,
}
