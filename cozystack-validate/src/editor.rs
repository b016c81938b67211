//! A catalog as a JSON Schema of whole manifests, for editors.

use cozystack_models::{API_VERSION, Object, catalog};
use cozystack_schema::{Catalog, Definition, Mark, Path, PlatformVersion, Schema, Shape};
use serde_json::{Value, json};

const DRAFT: &str = "http://json-schema.org/draft-07/schema#";
const LABEL: &str = "^[a-z]([-a-z0-9]*[a-z0-9])?$";
const TENANT_NAME: &str = "^[a-z][a-z0-9]*$";

/// A JSON Schema (draft 7) for manifests of every kind in a catalog, as yaml-language-server reads
/// it. Objects of other API groups pass.
///
/// It describes what you write, so a field that the chart has a default for is not required. It
/// knows no chart rule: a manifest that passes still needs a [`Validator`](crate::Validator).
/// Its layout is no part of the API.
///
/// ```
/// use cozystack::{Release, catalog, validate::manifest_schema};
///
/// let schema = manifest_schema(&catalog::builtin(Release::V1_7));
/// assert!(schema["definitions"]["Redis"].is_object());
/// ```
pub fn manifest_schema(catalog: &Catalog) -> Value {
    // While it completes, yaml-language-server takes a prefix for the constant: the length stops that.
    let when = |key: &str, value: &str| {
        let exactly = json!({"const": value, "minLength": value.len()});
        json!({"properties": {key: exactly}, "required": [key]})
    };
    let kinds: Vec<_> = catalog.definitions().map(Definition::kind).collect();
    let by_kind = kinds.iter().map(
        |kind| json!({"if": when("kind", kind), "then": {"$ref": format!("#/definitions/{kind}")}}),
    );
    let any_kind =
        json!({"properties": {"kind": {"enum": kinds}}, "required": ["kind", "metadata"]});
    // Patches only add, so a line's newest takes all that any of them does.
    let patches = catalog::patches(catalog);
    let newest = patches.last().unwrap_or(catalog);
    let definitions = newest.definitions().map(|definition| {
        let kind = Kind {
            definition,
            version: catalog.version(),
        };
        (definition.kind().to_owned(), kind.manifest())
    });
    json!({
        "$schema": DRAFT,
        "$comment": format!("Manifests for Cozystack {}", catalog.version()),
        "properties": {"apiVersion": {"type": "string", "examples": [API_VERSION]}},
        "if": when("apiVersion", API_VERSION),
        "then": {"allOf": std::iter::once(any_kind).chain(by_kind).collect::<Vec<_>>()},
        "definitions": definitions.collect::<Object>(),
    })
}

struct Kind<'a> {
    definition: &'a Definition,
    version: PlatformVersion,
}

impl Kind<'_> {
    fn manifest(&self) -> Value {
        let definition = self.definition;
        let pattern = if definition.facts().makes_namespace {
            TENANT_NAME
        } else {
            LABEL
        };
        let mut name = json!({"type": "string", "pattern": pattern, "maxLength": definition.max_name_length()});
        if let Some(own @ Value::Object(_)) = definition.schema().keyword("x-cozystack-name") {
            name["allOf"] = json!([own]);
        }
        let strings =
            json!({"type": ["object", "null"], "additionalProperties": {"type": "string"}});
        let mut spec = self.node(
            definition.schema(),
            definition.chart_defaults(),
            &Path::root(),
        );
        spec["type"] = "object".into();
        json!({"properties": {
            "metadata": {
                "type": "object",
                "required": ["name"],
                "properties": {"name": name, "namespace": {"type": "string"}, "labels": strings, "annotations": strings},
                "additionalProperties": true,
            },
            // An editor only flags unknown keys where the type is `object` alone.
            "spec": {"if": {"type": "null"}, "else": spec},
        }})
    }

    /// `defaults` is what Helm lays under this place, which is nothing in a list item or map entry.
    fn node(&self, schema: &Schema, defaults: &Value, at: &Path) -> Value {
        // A reference would now resolve against the whole catalog's schema.
        let is_portable =
            |name: &str| !name.starts_with("x-") && !name.starts_with('$') && name != "required";
        let mut node: Value = schema
            .keywords()
            .filter(|(name, _)| is_portable(name))
            .map(|(name, value)| (name, value.clone()))
            .collect();
        let is_on = |keyword| schema.keyword(keyword) == Some(&Value::Bool(true));
        if is_on("x-kubernetes-int-or-string") && schema.keyword("anyOf").is_none() {
            node["type"] = json!(["integer", "string"]);
        }
        if let Some(default) = schema.default_value() {
            node["default"] = default.clone();
        }
        if let Some(description) = self.description(schema, at) {
            node["description"] = description.into();
        }
        let required: Vec<_> = schema
            .required()
            .iter()
            .filter(|key| defaults.get(key).is_none())
            .collect();
        if !required.is_empty() {
            node["required"] = json!(required);
        }
        if let Some(items) = schema.items() {
            node["items"] = self.node(items, &Value::Null, &at.clone().index(0));
        }
        let properties = self.properties(schema, defaults, at);
        let is_free_form = schema.shape() == Shape::Object
            && (properties.is_empty() || is_on("x-kubernetes-preserve-unknown-fields"));
        if let Some(entries) = schema.entries() {
            node["additionalProperties"] = self.node(entries, &Value::Null, &at.clone().key("*"));
        } else if is_free_form && schema.keyword("additionalProperties").is_none() {
            // Said outright, it holds in an editor that is set to flag unknown keys.
            node["additionalProperties"] = true.into();
        }
        if !properties.is_empty() {
            node["properties"] = properties.into();
        }
        node
    }

    fn properties(&self, schema: &Schema, defaults: &Value, at: &Path) -> Object {
        let default_entries = defaults.as_object().into_iter().flat_map(Object::keys);
        let keys = schema
            .properties()
            .map(|(key, _)| key)
            .chain(default_entries.map(String::as_str));
        let mut properties = Object::new();
        for key in keys {
            if let (Some(member), false) = (schema.member(key), properties.contains_key(key)) {
                properties.insert(
                    key.to_owned(),
                    self.node(member, &defaults[key], &at.clone().key(key)),
                );
            }
        }
        if schema.entries().is_none() && !properties.is_empty() {
            self.add_foreign_fields(&mut properties, at);
        }
        properties
    }

    /// Fields that another release has here would be stored and ignored.
    fn add_foreign_fields(&self, properties: &mut Object, at: &Path) {
        let is_other = |patch: &&PlatformVersion| !self.version.known_patches().contains(patch);
        for patch in PlatformVersion::KNOWN.iter().filter(is_other) {
            let is_of_our_line = patch.release() == self.version.release();
            let release = if is_of_our_line {
                *patch
            } else {
                patch.release().into()
            };
            let catalog = catalog::builtin_for(*patch);
            let block = catalog
                .get(self.definition.kind())
                .and_then(|other| other.schema().at(at));
            for (key, _) in block.into_iter().flat_map(Schema::properties) {
                let message = format!(
                    "A field of release {release}. Release {} stores and ignores it.",
                    self.version
                );
                properties.entry(key).or_insert_with(
                    || json!({"deprecationMessage": message, "doNotSuggest": true}),
                );
            }
        }
    }

    fn description(&self, schema: &Schema, at: &Path) -> Option<String> {
        let mut sentences: Vec<String> = schema
            .keyword("description")
            .and_then(Value::as_str)
            .map(str::to_owned)
            .into_iter()
            .collect();
        sentences.extend(
            schema
                .default_value()
                .map(|default| format!("Default: {default}.")),
        );
        let marks = self
            .definition
            .marks()
            .iter()
            .filter(|(paths, _)| paths.covers(at));
        for (_, mark) in marks {
            let sentence = match mark {
                Mark::Sensitive => "This is a secret.",
                Mark::Immutable => "It cannot change after creation.",
                Mark::Rolls(releases) if releases.contains(&self.version.release()) => {
                    "Changing it replaces the workers."
                }
                _ => continue,
            };
            if !sentences.iter().any(|known| known == sentence) {
                sentences.push(sentence.to_owned());
            }
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
