//! The index of the schemas in a generated folder, by which a later run needs no other input.

use std::{collections::BTreeMap, path::Path};

use cozystack_schema::{Definition, PlatformVersion};
use serde::{Deserialize, Serialize};

use crate::{
    Error, output,
    source::{self, Endpoint, Sources},
};

pub(crate) const FILE_NAME: &str = "schemas/index.json";

/// One kind in the index.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) kind: String,
    pub(crate) plural: String,
    pub(crate) prefix: String,
    /// The file of each line's schema, before the overlay's patches.
    pub(crate) lines: BTreeMap<PlatformVersion, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) endpoint: Option<Endpoint>,
}

/// JSON with one kind a line.
pub(crate) fn text(entries: &[Entry]) -> String {
    let line = |entry| format!("\n  {}", serde_json::json!(entry));
    let lines: Vec<_> = entries.iter().map(line).collect();
    format!("[{}\n]\n", lines.join(","))
}

/// What the last run into this folder was given, less its prose. Nothing if there was none.
pub(crate) fn read(folder: &Path) -> Result<Sources, Error> {
    let index = folder.join(FILE_NAME);
    let entries: Vec<Entry> = match output::existing(&index)?.as_str() {
        "" => Vec::new(),
        text => serde_json::from_str(text).map_err(|error| Error::input(&index, error))?,
    };
    let mut sources = Sources::new();
    for entry in entries {
        for (line, file) in &entry.lines {
            let file = folder.join(file);
            let text = std::fs::read_to_string(&file).map_err(Error::io(&file))?;
            let schema = serde_json::from_str(&text).map_err(|error| Error::input(&file, error))?;
            let definition = Definition::new(&entry.kind, &entry.plural, &entry.prefix, schema)
                .map_err(|error| Error::input(&file, error))?;
            source::add(
                &mut sources,
                line.release(),
                definition,
                entry.endpoint.clone(),
            );
        }
    }
    Ok(sources)
}
