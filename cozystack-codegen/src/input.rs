//! Finds and reads definition and overlay files.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use cozystack_schema::Definition;
use serde::de::DeserializeOwned;
use serde_json::Value;
use walkdir::WalkDir;

use crate::Error;

const STANDARD_INPUT: &str = "-";

/// The ApplicationDefinitions in a file, a folder or a Cozystack checkout.
pub(crate) fn definitions(path: &Path) -> Result<Vec<Definition>, Error> {
    let packages = path.join("packages/system");
    let files = if packages.is_dir() {
        // The rest of a checkout is Helm templates, which are not YAML.
        let in_cozyrds = |file: &PathBuf| {
            file.parent()
                .is_some_and(|folder| folder.ends_with("cozyrds"))
        };
        manifest_files(&packages)?
            .into_iter()
            .filter(in_cozyrds)
            .collect()
    } else {
        manifest_files(path)?
    };
    let mut definitions = Vec::new();
    for file in files {
        for object in objects(&file)?
            .iter()
            .filter(|object| object["kind"] == "ApplicationDefinition")
        {
            definitions.push(
                Definition::from_manifest(object).map_err(|error| Error::input(&file, error))?,
            );
        }
    }
    if definitions.is_empty() {
        return Err(Error::input(path, "it holds no ApplicationDefinition"));
    }
    Ok(definitions)
}

/// Every object in a file, with lists opened.
pub(crate) fn objects(file: &Path) -> Result<Vec<Value>, Error> {
    let open_list = |mut document: Value| match document.get_mut("items").map(Value::take) {
        Some(Value::Array(items)) => items,
        _ => vec![document],
    };
    Ok(documents(file)?.into_iter().flat_map(open_list).collect())
}

pub(crate) fn documents<T: DeserializeOwned>(file: &Path) -> Result<Vec<T>, Error> {
    let bytes = read(file).map_err(Error::io(file))?;
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(Error::input(
            file,
            format!("it is not valid {}", encoding.name()),
        ));
    }
    serde_saphyr::from_multiple(&text).map_err(|error| {
        Error::input(
            file,
            cozystack_schema::printable(&error.without_snippet().to_string()),
        )
    })
}

fn read(file: &Path) -> io::Result<Vec<u8>> {
    if file != STANDARD_INPUT {
        return fs::read(file);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The path itself if it is a file, or else the YAML and JSON files below it, sorted.
pub(crate) fn manifest_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if path == STANDARD_INPUT {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry.map_err(|error| Error::io(path)(error.into()))?;
        let extension = entry
            .path()
            .extension()
            .and_then(|extension| extension.to_str());
        let is_manifest = entry.depth() == 0 || matches!(extension, Some("yaml" | "yml" | "json"));
        if is_manifest && !entry.path().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
