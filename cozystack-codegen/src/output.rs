//! The generated files, and the folder that they go to.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use crate::Error;

/// Contents by path within the folder.
pub(crate) type Files = BTreeMap<PathBuf, String>;

/// Begins every generated Rust file.
pub(crate) const HEADER: &str =
    "// Written by cozystack-codegen. Change the definitions or the overlay, not this file.\n";

/// A file's text, or nothing if it does not exist.
pub(crate) fn existing(path: &Path) -> Result<String, Error> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        read => read.map_err(Error::io(path)),
    }
}

pub(crate) fn stale<'a>(folder: &Path, files: &'a Files) -> Result<Vec<(PathBuf, &'a str)>, Error> {
    let mut stale = Vec::new();
    for (name, text) in files {
        let path = folder.join(name);
        let old = existing(&path)?;
        let is_foreign = text.starts_with(HEADER)
            && old
                .lines()
                .next()
                .is_some_and(|first| first != HEADER.trim_end());
        if is_foreign {
            return Err(Error::input(
                path,
                "the generator did not write this file; choose a folder of its own",
            ));
        }
        if !old.lines().eq(text.lines()) {
            stale.push((path, text.as_str()));
        }
    }
    Ok(stale)
}

pub(crate) fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    for (path, text) in stale(folder, files)? {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(Error::io(parent))?;
        fs::write(&path, text).map_err(Error::io(&path))?;
    }
    Ok(())
}
