//! The JSON files beside a kind's module: its schemas, facts and doc lines.

use std::collections::BTreeMap;

use cozystack_schema::{Definition, PlatformVersion, Release};
use serde_json::json;

use super::schema;
use crate::{Error, keywords, model::Kind, output::Files, stored, target::Target};

/// The names of one kind's files.
pub(super) struct DataFiles {
    /// The schema of each line's first known patch.
    pub(super) lines: Vec<(Release, String)>,
    /// The schema of each later patch that differs from the one before.
    pub(super) patches: Vec<(PlatformVersion, String)>,
    pub(super) facts: Option<String>,
    pub(super) docs: Option<String>,
    pub(super) index_entry: stored::Entry,
}

pub(super) fn write(
    kind: &Kind<'_>,
    target: Target,
    files: &mut Files,
) -> Result<DataFiles, Error> {
    let module = &kind.module;
    // Versions with the same schema share the file of the first.
    let mut names_by_text = BTreeMap::new();
    let mut schema_file = |definition: &Definition, folder: String| {
        let text = schema::text(&keywords::facts(definition)?);
        let name: &String = names_by_text
            .entry(text.clone())
            .or_insert_with(|| match target {
                Target::Builtin => format!("schemas/{folder}/{module}.json"),
                Target::ThirdParty | Target::Platform => format!("schemas/{module}.json"),
            });
        files.insert(name.into(), text);
        Ok::<_, Error>(name.clone())
    };

    let mut unpatched = BTreeMap::new();
    for (line, definition) in &kind.source.lines {
        unpatched.insert((*line).into(), schema_file(definition, line.to_string())?);
    }
    let (mut lines, mut patches, mut previous) = (Vec::new(), Vec::new(), String::new());
    for (version, definition) in &kind.versions {
        let file = schema_file(definition, format!("patched/{version}"))?;
        if lines
            .last()
            .is_none_or(|(line, _)| *line != version.release())
        {
            lines.push((version.release(), file.clone()));
        } else if file != previous {
            patches.push((*version, file.clone()));
        }
        previous = file;
    }

    let mut doc_lines = kind.doc_lines.clone();
    doc_lines.extend(kind.overlay.doc.clone().map(|doc| (String::new(), doc)));
    let mut json_file = |folder: &str, json: serde_json::Value| {
        (target != Target::Platform && json != json!({})).then(|| {
            let name = format!("{folder}/{module}.json");
            files.insert(name.as_str().into(), format!("{json:#}\n"));
            name
        })
    };
    Ok(DataFiles {
        lines,
        patches,
        facts: json_file("facts", json!(kind.overlay.facts_json)),
        docs: json_file("docs", json!(doc_lines)),
        index_entry: stored::Entry {
            kind: kind.newest().kind().to_owned(),
            plural: kind.newest().plural().to_owned(),
            prefix: kind.newest().prefix().to_owned(),
            lines: unpatched,
            endpoint: kind.source.endpoint.clone(),
        },
    })
}
