//! Finds and reads the manifest files below a folder.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ignore::WalkBuilder;
use rayon::prelude::*;

use super::{
    error::ReadError,
    file::{File, Role},
};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// A walk in the order of names, which follows links and skips only hidden names.
pub(super) fn walk(folder: &Path) -> WalkBuilder {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false)
        .hidden(true)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp);
    walk
}

/// Adds all that can be read, and gives the first failure.
pub(super) fn read(
    folder: &Path,
    walk: &WalkBuilder,
    files: &mut Vec<Arc<File>>,
) -> Result<(), ReadError> {
    let found = walk.build().filter_map(|entry| match entry {
        Ok(entry) => {
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
            (is_file && is_manifest(entry.path())).then(|| Ok(entry.into_path()))
        }
        Err(error) => failure(folder, error).map(Err),
    });
    let open = |path: Result<PathBuf, _>| path.and_then(|path| File::open(&path, role(&path)));
    let opened: Vec<_> = Vec::from_iter(found).into_par_iter().map(open).collect();
    if opened.is_empty() {
        let cause = "the folder has no .yaml, .yml or .json file";
        let error = io::Error::new(io::ErrorKind::NotFound, cause);
        return Err(ReadError::new(folder, error));
    }
    let mut outcome = Ok(());
    for file in opened {
        outcome = outcome.and(file.map(|file| files.push(file)));
    }
    outcome
}

fn is_manifest(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.ends_with("Kustomization")
        || EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
}

fn role(path: &Path) -> Role {
    let is_templates = |folder: &Path| {
        folder.ends_with("templates") && folder.with_file_name("Chart.yaml").is_file()
    };
    match path.ancestors().any(is_templates) {
        true => Role::ChartTemplate,
        false => Role::InFolder,
    }
}

fn failure(folder: &Path, error: ignore::Error) -> Option<ReadError> {
    let path = match &error {
        ignore::Error::WithPath { path, .. } => path.clone(),
        _ => folder.to_owned(),
    };
    // Editors keep their locks as hidden links to nowhere, and a loop leads to nothing new.
    let is_hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_stray_link = path != folder && path.is_symlink() && (is_hidden || !is_manifest(&path));
    let cause = error.into_io_error().filter(|_| !is_stray_link)?;
    Some(ReadError::new(path, cause))
}
