//! The kinds, types and fields that the emitter writes.

use std::collections::{BTreeMap, BTreeSet};

use cozystack_schema::{Definition, PathPattern, PlatformVersion, VersionRange};
use serde_json::Value;

use crate::{markdown::escape, overlay::KindOverlay, source::Source};

pub(crate) struct Model<'a> {
    pub(crate) kinds: Vec<Kind<'a>>,
    pub(crate) shared: Types,
}

pub(crate) struct Kind<'a> {
    pub(crate) module: String,
    pub(crate) alias: String,
    /// The struct for the schema's root: an application's spec, or the object of a CRD.
    pub(crate) root: String,
    pub(crate) source: &'a Source,
    /// Every known version that serves it, oldest first.
    pub(crate) versions: Vec<(PlatformVersion, Definition)>,
    /// The text of each field's doc line, by pattern.
    pub(crate) doc_lines: BTreeMap<String, String>,
    pub(crate) overlay: &'a KindOverlay,
    pub(crate) types: Types,
    pub(crate) shared_types: BTreeSet<String>,
}

impl Kind<'_> {
    pub(crate) fn newest(&self) -> &Definition {
        &self.versions[self.versions.len() - 1].1
    }
}

pub(crate) type Types = BTreeMap<String, Type>;

/// A struct, or an enum if it has values.
#[derive(Default)]
pub(crate) struct Type {
    /// It is an application's whole spec.
    pub(crate) is_spec: bool,
    pub(crate) doc: Doc,
    pub(crate) values: Vec<(String, VersionRange)>,
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Default)]
pub(crate) enum Doc {
    #[default]
    None,
    /// From the overlay.
    Markdown(String),
    /// From a definition, so anything at all.
    Text(String),
}

impl Doc {
    pub(crate) fn markdown(&self, fallback: &str) -> String {
        match self {
            Self::Markdown(text) => text.clone(),
            Self::Text(text) if !text.trim().is_empty() => escape(text),
            Self::Text(_) | Self::None => fallback.to_owned(),
        }
    }
}

pub(crate) struct Field {
    pub(crate) key: String,
    /// The overlay's choice of a name, or else the key.
    pub(crate) wanted_name: String,
    pub(crate) doc: Doc,
    pub(crate) rust_type: String,
    pub(crate) item_type: Option<String>,
    pub(crate) sensitive: bool,
    pub(super) shape: String,
    pub(crate) uses: Vec<Use>,
}

/// One place where a schema has the field.
pub(crate) struct Use {
    pub(crate) kind: String,
    pub(crate) pattern: PathPattern,
    pub(crate) version: PlatformVersion,
    pub(crate) default: Option<Value>,
    pub(crate) immutable: bool,
    pub(crate) required: bool,
}

impl Field {
    /// What stands inside `Field<…>`.
    pub(crate) fn inner_type(&self) -> String {
        if self.sensitive {
            format!("Sensitive<{}>", self.rust_type)
        } else {
            self.rust_type.clone()
        }
    }
}

impl Type {
    /// The words of each field's name, in the order of `fields`.
    pub(crate) fn field_names(&self) -> Vec<String> {
        let wanted: Vec<_> = self
            .fields
            .iter()
            .map(|field| field.wanted_name.as_str())
            .collect();
        crate::identifier::Names::assign(&wanted, "field")
    }

    /// Each value's constant, in the order of `values`.
    pub(crate) fn constants(&self) -> Vec<String> {
        let values: Vec<_> = self
            .values
            .iter()
            .map(|(value, _)| value.as_str())
            .collect();
        let names = crate::identifier::Names::assign(&values, "empty");
        names
            .iter()
            .map(|words| crate::identifier::escape(&words.to_uppercase()))
            .collect()
    }
}
