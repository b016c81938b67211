//! Turns the model into files.

mod doc;
mod field_notes;
mod index;
mod kind;
mod marks;
mod resource;
mod schema;
mod types;

pub(crate) use doc::code;

use crate::{Error, keywords, model::Model, output::Files, target::Target};

pub(crate) fn files(model: &Model<'_>, target: Target) -> Result<Files, Error> {
    let mut files = Files::new();
    files.insert("mod.rs".into(), index::module(model, target));
    if !model.shared.is_empty() {
        files.insert("shared.rs".into(), index::shared_module(model, target));
    }
    for kind in &model.kinds {
        let mut schema_files = Vec::new();
        for (release, definition) in kind.releases {
            let text = schema::text(&keywords::facts(definition)?);
            if kind.endpoint.is_some() {
                continue;
            }
            // A release that changes nothing shares the file of the one before.
            let unchanged = schema_files
                .last()
                .map(|(_, name)| name)
                .filter(|name: &&String| files[std::path::Path::new(name)] == text);
            let name = match unchanged {
                Some(name) => name.clone(),
                None if target == Target::Builtin => {
                    format!("schemas/{release}/{}.json", kind.module)
                }
                None => format!("schemas/{}.json", kind.module),
            };
            files.insert(name.as_str().into(), text);
            schema_files.push((*release, name));
        }
        if !kind.overlay.facts.is_empty() {
            let facts = serde_json::Value::Object(kind.overlay.facts.clone());
            files.insert(kind::facts_file(kind).into(), format!("{facts:#}\n"));
        }
        files.insert(
            format!("{}.rs", kind.module).into(),
            kind::module(kind, &schema_files, target),
        );
    }
    Ok(files)
}
