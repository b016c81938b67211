use std::{collections::BTreeMap, path::PathBuf};

use cozystack_schema::{Definition, Release};

use crate::{
    Error, emit, input, lock, model,
    output::{self, Files},
    overlay::Overlay,
};

/// One run of the generator. Nothing is read until [`write`](Self::write) or
/// [`check`](Self::check).
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    folder: PathBuf,
    sources: Vec<(Release, PathBuf)>,
    overlay: Option<PathBuf>,
    builtin: bool,
}

impl Generator {
    /// A run that writes a module into this folder: `mod.rs`, one file a kind, the schemas, and
    /// `models.lock`, by which later runs refuse to change a name or a type.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            sources: Vec::new(),
            overlay: None,
            builtin: false,
        }
    }

    /// Adds the ApplicationDefinitions in a file, a folder or a Cozystack checkout. Of two for one
    /// kind, the later counts.
    pub fn definitions(self, path: impl Into<PathBuf>) -> Self {
        self.release(Release::Next, path)
    }

    /// Adds definitions as one release serves them. A kind gets the fields of all its releases.
    #[doc(hidden)]
    pub fn release(mut self, release: Release, path: impl Into<PathBuf>) -> Self {
        self.sources.push((release, path.into()));
        self
    }

    /// Reads doc lines, names and marks from an overlay file, or a folder of them.
    pub fn overlay(mut self, path: impl Into<PathBuf>) -> Self {
        self.overlay = Some(path.into());
        self
    }

    /// Writes the kinds of `cozystack-models` itself, whose docs must all come from the overlay.
    #[doc(hidden)]
    pub fn builtin(mut self) -> Self {
        self.builtin = true;
        self
    }

    /// Writes the files that differ.
    pub fn write(&self) -> Result<(), Error> {
        output::write(&self.folder, &self.files()?)
    }

    /// Writes nothing, and fails with [`Error::Stale`] if [`write`](Self::write) would.
    pub fn check(&self) -> Result<(), Error> {
        let stale: Vec<_> = output::stale(&self.folder, &self.files()?)?
            .into_iter()
            .map(|(path, _)| path)
            .collect();
        if stale.is_empty() {
            Ok(())
        } else {
            Err(Error::Stale(stale))
        }
    }

    fn files(&self) -> Result<Files, Error> {
        let definitions = self.read_definitions()?;
        let overlay = self
            .overlay
            .as_deref()
            .map(Overlay::read)
            .transpose()?
            .unwrap_or_default();
        let model = model::build(&definitions, &overlay, self.builtin)?;
        let mut files = emit::files(&model, self.builtin)?;
        let old_lock = output::existing(&self.folder.join(lock::FILE_NAME))?;
        files.insert(lock::FILE_NAME.into(), lock::update(&model, &old_lock)?);
        Ok(files)
    }

    fn read_definitions(&self) -> Result<BTreeMap<String, Vec<(Release, Definition)>>, Error> {
        let mut kinds: BTreeMap<String, BTreeMap<Release, Definition>> = BTreeMap::new();
        for (release, path) in &self.sources {
            for definition in input::definitions(path)? {
                kinds
                    .entry(definition.kind().to_owned())
                    .or_default()
                    .insert(*release, definition);
            }
        }
        if kinds.is_empty() {
            return Err(Error::input(
                &self.folder,
                "no definitions were given to generate from",
            ));
        }
        Ok(kinds
            .into_iter()
            .map(|(kind, releases)| (kind, releases.into_iter().collect()))
            .collect())
    }
}
