//! Walks one kind's schemas, and gathers the types and fields that it meets.

use std::collections::BTreeMap;

use cozystack_schema::{PathPattern, PlatformVersion, Release, Schema, VersionRange};

use super::{
    items::{Doc, Field, Kind, Type, Types, Use},
    secrets,
    shape::{self, Shape},
};
use crate::{
    Error,
    identifier::{self, Names},
    markdown,
    overlay::{Entry, TypeOverlay},
    target::Target,
};

pub(super) struct Walk<'w, 'a> {
    kind: &'w mut Kind<'a>,
    shared_overlay: &'a BTreeMap<String, TypeOverlay>,
    shared: &'w mut Types,
    target: Target,
    version: PlatformVersion,
    names: Names,
    /// The type at each pattern, so that the next release finds it again.
    type_at: BTreeMap<String, String>,
}

/// What a field hands down to the type of its value, through any lists and maps.
struct Naming<'n> {
    chosen: Option<&'n str>,
    key: &'n str,
    parent: &'n str,
    doc: &'n Doc,
    values: &'n [String],
}

impl<'w, 'a> Walk<'w, 'a> {
    pub(super) fn new(
        kind: &'w mut Kind<'a>,
        shared_overlay: &'a BTreeMap<String, TypeOverlay>,
        shared: &'w mut Types,
        target: Target,
    ) -> Self {
        let described = shared_overlay.keys().chain(kind.overlay.types.keys());
        let names = Names::of_types(described.chain([&kind.alias, &kind.root]));
        Self {
            kind,
            shared_overlay,
            shared,
            target,
            version: Release::Next.into(),
            names,
            type_at: BTreeMap::new(),
        }
    }

    pub(super) fn all_releases(mut self) -> Result<(), Error> {
        let root = self.kind.root.clone();
        self.type_mut(&root).doc = Doc::Markdown(format!("The spec of [`{}`].", self.kind.alias));
        self.type_mut(&root).is_spec = self.target != Target::Platform;
        for (version, definition) in self.kind.versions.clone() {
            self.version = version;
            self.members(&root, definition.schema(), &PathPattern::default())?;
        }
        Ok(())
    }

    fn error(&self, at: &PathPattern, reason: impl Into<String>) -> Error {
        Error::field(self.kind.newest().kind(), at, reason)
    }

    fn described(&self, name: &str) -> Option<&'a TypeOverlay> {
        self.kind
            .overlay
            .types
            .get(name)
            .or(self.shared_overlay.get(name))
    }

    fn is_shared(&self, name: &str) -> bool {
        self.shared_overlay.contains_key(name) && !self.kind.overlay.types.contains_key(name)
    }

    fn type_mut(&mut self, name: &str) -> &mut Type {
        if self.is_shared(name) {
            return self.shared.entry(name.to_owned()).or_default();
        }
        self.kind.types.entry(name.to_owned()).or_default()
    }

    fn members(&mut self, owner: &str, node: &Schema, at: &PathPattern) -> Result<(), Error> {
        node.properties().try_for_each(|(key, property)| {
            let required = node.required().iter().any(|name| name == key);
            self.member(owner, key, property, required, at.clone().key(key))
        })
    }

    fn member(
        &mut self,
        owner: &str,
        key: &str,
        node: &Schema,
        required: bool,
        at: PathPattern,
    ) -> Result<(), Error> {
        let at_path = self
            .kind
            .overlay
            .fields
            .get(&at.to_string())
            .map(|(_, entry)| entry);
        let entry = self
            .described(owner)
            .and_then(|owner| owner.fields.get(key))
            .or(at_path);
        let doc = self.doc(entry, node, &at)?;
        if let Doc::Markdown(text) | Doc::Text(text) = &doc {
            self.kind.doc_lines.insert(at.to_string(), text.clone());
        }
        let signature = shape::signature(node);
        let second_name = self.second_name(owner, key, &signature, entry, &at)?;
        let wanted_name = second_name
            .or(entry.and_then(|entry| entry.name.as_deref()))
            .unwrap_or(key);
        let chosen = entry
            .and_then(|entry| entry.type_name.as_deref())
            .filter(|_| second_name.is_none());
        let rust_type = self.rust_type(
            node,
            &at,
            &Naming {
                chosen,
                key: wanted_name,
                parent: owner,
                doc: &doc,
                values: entry.map_or(&[], |entry| &entry.values),
            },
        )?;

        let sensitive = secrets::is_sensitive(self.kind.overlay, key, node, &at);
        let used = Use {
            kind: self.kind.newest().kind().to_owned(),
            pattern: at,
            version: self.version,
            default: node.default_value().cloned(),
            immutable: node.is_immutable(),
            required,
        };
        let fields = &mut self.type_mut(owner).fields;
        match fields
            .iter_mut()
            .find(|field| field.key == key && field.shape == signature)
        {
            Some(field) => {
                field.sensitive |= sensitive;
                field.uses.push(used);
            }
            None => {
                let item_type = rust_type
                    .strip_prefix("Vec<")
                    .and_then(|rest| rest.strip_suffix('>'));
                let field = Field {
                    key: key.to_owned(),
                    wanted_name: wanted_name.to_owned(),
                    doc,
                    item_type: item_type.map(str::to_owned),
                    rust_type,
                    sensitive,
                    shape: signature,
                    uses: vec![used],
                };
                fields.insert(
                    fields.partition_point(|other| other.key <= field.key),
                    field,
                );
            }
        }
        Ok(())
    }

    fn doc(&self, entry: Option<&Entry>, node: &Schema, at: &PathPattern) -> Result<Doc, Error> {
        let description = node.keyword("description").and_then(|text| text.as_str());
        match entry.and_then(|entry| entry.doc.clone()) {
            Some(doc) => Ok(Doc::Markdown(doc)),
            None if self.target.needs_own_words() => {
                Err(self.error(at, "the overlay has no doc line for it"))
            }
            None => Ok(description.map_or(Doc::None, |text| Doc::Text(text.to_owned()))),
        }
    }

    /// The name for a key that an earlier release gave another shape.
    fn second_name(
        &mut self,
        owner: &str,
        key: &str,
        signature: &str,
        entry: Option<&'a Entry>,
        at: &PathPattern,
    ) -> Result<Option<&'a str>, Error> {
        let fields = self
            .type_mut(owner)
            .fields
            .iter()
            .filter(|field| field.key == key);
        let shapes: Vec<_> = fields.map(|field| field.shape.clone()).collect();
        let release = self.version.release();
        match (&shapes[..], entry.and_then(|entry| entry.second_name.as_deref())) {
            ([], _) => Ok(None),
            ([first, ..], _) if first == signature => Ok(None),
            ([_, second], _) if second != signature => Err(self.error(at, "it has a third shape, and a key can have only two fields")),
            (_, Some(name)) => Ok(Some(name)),
            ([first, ..], None) => Err(self.error(at, format!("it was {first} and is {signature} in {release}; give the new shape a `second-name` in the overlay"))),
        }
    }

    fn rust_type(
        &mut self,
        node: &Schema,
        at: &PathPattern,
        naming: &Naming<'_>,
    ) -> Result<String, Error> {
        Ok(match shape::of(node).with_values(naming.values) {
            Shape::Plain(name) => name.to_owned(),
            Shape::List(items) => format!(
                "Vec<{}>",
                self.rust_type(items, &at.clone().any_index(), naming)?
            ),
            Shape::Map(entries) => format!(
                "Map<{}>",
                self.rust_type(entries, &at.clone().any_key(), naming)?
            ),
            Shape::Struct => {
                let name = self.declare(at, "struct", naming)?;
                self.members(&name, node, at)?;
                name
            }
            Shape::Enum(values) => {
                let name = self.declare(at, "enum", naming)?;
                let here = VersionRange::only(self.version);
                let known = &mut self.type_mut(&name).values;
                for value in values {
                    match known.iter_mut().find(|(known, _)| known == value) {
                        Some((_, served)) => *served = served.or(here),
                        None => known.push((value.to_owned(), here)),
                    }
                }
                name
            }
        })
    }

    fn declare(
        &mut self,
        at: &PathPattern,
        sort: &str,
        naming: &Naming<'_>,
    ) -> Result<String, Error> {
        let place = format!("{sort} {at}");
        if let Some(name) = self.type_at.get(&place) {
            return Ok(name.clone());
        }
        let described = naming.chosen.and_then(|name| self.described(name));
        let name = match naming.chosen {
            Some(name) if !identifier::is_type_name(name) => {
                return Err(self.error(at, format!("{name:?} cannot be the name of a type")));
            }
            Some(name) if described.is_some() => name.to_owned(),
            Some(name) if !self.names.is_free(name) => {
                return Err(self.error(
                    at,
                    format!(
                        "another field has the type {name}; to share it, describe it under `types`"
                    ),
                ));
            }
            Some(name) => self.names.claim(name, ""),
            None => {
                let short = identifier::type_name(naming.key);
                let long = format!("{}{short}", naming.parent);
                let is_spec_or_status = naming.parent == self.kind.alias;
                let is_free = self.names.is_free(&short) && !is_spec_or_status;
                self.names.claim(if is_free { &short } else { &long }, "")
            }
        };
        self.type_mut(&name).doc = match described {
            Some(described) => Doc::Markdown(described.doc.clone()),
            None if at.to_string().ends_with(['*', ']']) => {
                let start = if self.target == Target::Platform {
                    ""
                } else {
                    "spec."
                };
                Doc::Markdown(format!(
                    "One of {}.",
                    markdown::code(&format!("{start}{at}"))
                ))
            }
            None => naming.doc.clone(),
        };
        match (self.is_shared(naming.parent), self.is_shared(&name)) {
            (false, true) => drop(self.kind.shared_types.insert(name.clone())),
            (true, false) => {
                let reason = "it stands in a shared type, so give it a shared `type` too";
                return Err(self.error(at, reason));
            }
            _ => {}
        }
        self.type_at.insert(place, name.clone());
        Ok(name)
    }
}
