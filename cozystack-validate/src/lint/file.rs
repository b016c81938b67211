//! One file of the input.

use std::{
    fs,
    io::{BufReader, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::error::ReadError;
use crate::{
    Location,
    yaml::{self, Chunk, Node, Position, Source, Tree},
};

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) path: Option<PathBuf>,
    pub(crate) role: Role,
}

/// How a file came into the input, which decides how much a lint expects of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The caller said that it is a manifest.
    Named,
    /// It was found in a folder, and may be anything.
    InFolder,
    /// It stands among a Helm chart's templates.
    ChartTemplate,
    /// A kustomization beside the input, read only to tell patches from objects.
    Context,
}

impl File {
    pub(crate) fn open(path: &Path, role: Role) -> Result<Arc<Self>, ReadError> {
        let name = path.to_string_lossy().into_owned();
        // Without a buffer, a small file takes nine reads.
        let source = fs::File::open(path).and_then(|file| Source::read(name, BufReader::new(file)));
        Ok(Arc::new(Self {
            source: source.map_err(|error| ReadError::new(path, error))?,
            path: Some(path.to_owned()),
            role,
        }))
    }

    pub(crate) fn read(name: String, reader: impl Read) -> Result<Arc<Self>, ReadError> {
        let source = Source::read(name.clone(), reader);
        Ok(Self::of(
            source.map_err(|error| ReadError::new(name, error))?,
        ))
    }

    pub(crate) fn of(source: Source) -> Arc<Self> {
        Arc::new(Self {
            source,
            path: None,
            role: Role::Named,
        })
    }

    pub(crate) fn locate(&self, document: usize, at: Position) -> Location {
        Location::new(
            &self.source.name,
            document,
            at.line as usize,
            at.column as usize,
        )
    }

    /// What the file's aliases may add.
    pub(crate) fn alias_budget(&self) -> usize {
        yaml::MAX_ALIASED_VALUES + self.source.text.len()
    }

    /// Each document, with its root if it parses and is not empty. It need not be an object.
    pub(crate) fn roots(&self) -> impl Iterator<Item = (Chunk, Option<(Tree, Node)>)> {
        let mut budget = self.alias_budget();
        let chunks = yaml::chunks(&self.source.text).into_iter();
        chunks.map(move |chunk| {
            let parsed = yaml::parse(&self.source, chunk, &mut budget).ok();
            (chunk, parsed.and_then(|(tree, root)| Some((tree, root?))))
        })
    }
}
