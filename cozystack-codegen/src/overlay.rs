//! What no schema says about a kind, as the overlay files state it.

use std::{collections::BTreeMap, path::Path};

use cozystack_schema::{__private::facts::KindFacts, PathPattern, PlatformVersion, VersionRange};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Error, input};

#[derive(Default)]
pub(crate) struct Overlay {
    pub(crate) kinds: BTreeMap<String, KindOverlay>,
    /// From the file that names no kind.
    pub(crate) shared: BTreeMap<String, TypeOverlay>,
}

#[derive(Default)]
pub(crate) struct KindOverlay {
    pub(crate) file_stem: Option<String>,
    pub(crate) doc: Option<String>,
    pub(crate) deleting: Option<String>,
    /// By the pattern's own spelling of itself.
    pub(crate) fields: BTreeMap<String, (PathPattern, Entry)>,
    pub(crate) types: BTreeMap<String, TypeOverlay>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) facts: KindFacts,
    /// The same facts as written, to embed.
    pub(crate) facts_json: Map<String, Value>,
}

pub(crate) struct TypeOverlay {
    pub(crate) doc: String,
    pub(crate) fields: BTreeMap<String, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Entry {
    pub(crate) doc: Option<String>,
    pub(crate) name: Option<String>,
    pub(crate) second_name: Option<String>,
    #[serde(rename = "type")]
    pub(crate) type_name: Option<String>,
    pub(crate) values: Vec<String>,
    pub(crate) sensitive: Option<Sensitivity>,
    pub(crate) immutable: bool,
    pub(crate) kept: bool,
    pub(crate) stable: bool,
    pub(crate) always_sent: bool,
    pub(crate) omit_empty: bool,
    pub(crate) rolls: Rolls,
    pub(crate) destroys: Option<When>,
    pub(crate) risks: Option<When>,
    pub(crate) loses: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Sensitivity {
    Whole,
    Url,
}

impl TryFrom<Value> for Sensitivity {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Bool(true) => Ok(Self::Whole),
            _ if value == "url" => Ok(Self::Url),
            _ => Err("`sensitive` is true or url"),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Rolls(pub(crate) VersionRange);

impl Default for Rolls {
    fn default() -> Self {
        Self(VersionRange::NONE)
    }
}

impl TryFrom<Value> for Rolls {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let range = match value {
            Value::Bool(true) => Some(VersionRange::ALL),
            Value::String(range) => range.parse().ok(),
            _ => None,
        };
        range
            .map(Self)
            .ok_or("`rolls` is true, or a range of releases in quotes, such as '1.7..'")
    }
}

/// A field that some patch releases add to their line's schema, or declare otherwise.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub(crate) field: cozystack_schema::Path,
    #[serde(rename = "versions")]
    pub(crate) on: VersionRange,
    /// The line that has the field as these patches do.
    pub(crate) from: Option<PlatformVersion>,
    /// Or else the field's schema.
    pub(crate) schema: Option<Value>,
}

/// Its variants are named as those of `cozystack_schema::When`, which the emitted code uses.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum When {
    Removed,
    Disabled,
    Changed,
    Shrunk,
    CrossesOne,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    kind: Option<String>,
    doc: Option<String>,
    deleting: Option<String>,
    fields: BTreeMap<String, Value>,
    types: BTreeMap<String, TypeInFile>,
    patches: Vec<Patch>,
    #[serde(flatten)]
    facts: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypeInFile {
    doc: String,
    #[serde(default)]
    fields: BTreeMap<String, Value>,
}

impl Overlay {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let mut overlay = Self::default();
        for file in input::manifest_files(path)? {
            for document in input::documents::<File>(&file)? {
                overlay
                    .add(document, &file)
                    .map_err(|reason| Error::input(&file, reason))?;
            }
        }
        Ok(overlay)
    }

    fn add(&mut self, file: File, path: &Path) -> Result<(), String> {
        let facts = KindFacts::deserialize(&file.facts).map_err(|error| error.to_string())?;
        if let Some(error) = facts.regex_error() {
            return Err(error);
        }
        let mut types = BTreeMap::new();
        for (name, TypeInFile { doc, fields }) in file.types {
            let fields = fields
                .into_iter()
                .map(|(key, value)| Ok((key.clone(), entry(&key, value)?)));
            types.insert(
                name,
                TypeOverlay {
                    doc,
                    fields: fields.collect::<Result<_, String>>()?,
                },
            );
        }
        let Some(kind) = file.kind else {
            self.shared.append(&mut types);
            return if file.fields.is_empty() {
                Ok(())
            } else {
                Err("`fields` needs a `kind`".to_owned())
            };
        };
        let mut fields = BTreeMap::new();
        for (text, value) in file.fields {
            let pattern: PathPattern = text.parse().map_err(|error| format!("{error}"))?;
            fields.insert(pattern.to_string(), (pattern, entry(&text, value)?));
        }
        let file_stem = path
            .file_stem()
            .map(|stem| stem.to_string_lossy().into_owned());
        let overlay = KindOverlay {
            file_stem,
            doc: file.doc,
            deleting: file.deleting,
            fields,
            types,
            patches: file.patches,
            facts,
            facts_json: file.facts,
        };
        match self.kinds.insert(kind.clone(), overlay) {
            Some(_) => Err(format!("another overlay file describes {kind:?} too")),
            None => Ok(()),
        }
    }
}

fn entry(key: &str, value: Value) -> Result<Entry, String> {
    let entry = match value {
        Value::String(doc) => Entry {
            doc: Some(doc),
            ..Entry::default()
        },
        other => Entry::deserialize(other).map_err(|error| format!("{key:?}: {error}"))?,
    };
    if (entry.destroys.is_some() || entry.risks.is_some()) != entry.loses.is_some() {
        return Err(format!("{key:?}: `loses` goes with `destroys` or `risks`"));
    }
    Ok(entry)
}
