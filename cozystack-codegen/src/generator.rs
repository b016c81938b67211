use std::path::PathBuf;

use cozystack_schema::Release;

use crate::{
    Error, crd, emit, input, lock, model,
    output::{self, Files},
    overlay::Overlay,
    source::{self, Sources},
    stored,
    target::Target,
};

/// One run of the generator. Nothing is read until [`write`](Self::write) or
/// [`check`](Self::check).
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    folder: PathBuf,
    sources: Vec<(Release, PathBuf)>,
    kinds: Vec<String>,
    overlay: Option<PathBuf>,
    target: Target,
}

impl Generator {
    /// A run that writes a module into this folder: `mod.rs`, one file a kind, the schemas, and
    /// `models.lock`, by which later runs refuse to change a name or a type.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            sources: Vec::new(),
            kinds: Vec::new(),
            overlay: None,
            target: Target::ThirdParty,
        }
    }

    /// Adds the ApplicationDefinitions in a file, a folder or a Cozystack checkout; `-` is standard
    /// input. Of two for one kind, the later counts.
    pub fn definitions(self, path: impl Into<PathBuf>) -> Self {
        self.release(Release::Next, path)
    }

    /// Generates this kind. Once one is named, all that are not named are left out, as is needed
    /// for a cluster's definitions, most of which have a type in `cozystack` already.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.kinds.push(kind.into());
        self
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
    /// The definitions are laid over those that the folder was last generated from.
    #[doc(hidden)]
    pub fn builtin(mut self) -> Self {
        self.target = Target::Builtin;
        self
    }

    /// Reads CRDs instead, and writes the other API groups of `cozystack-models` itself.
    #[doc(hidden)]
    pub fn platform(mut self) -> Self {
        self.target = Target::Platform;
        self
    }

    /// Writes the files that differ.
    ///
    /// # Errors
    ///
    /// A file cannot be read or written, a definition or the overlay cannot be turned into Rust, or
    /// a name or a type in `models.lock` would change.
    pub fn write(&self) -> Result<(), Error> {
        output::write(&self.folder, &self.files()?)
    }

    /// Writes nothing, and fails with [`Error::Stale`] if [`write`](Self::write) would.
    ///
    /// # Errors
    ///
    /// A file is out of date, or `write` would fail.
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
        self.generate().map_err(|error| match self.target {
            Target::Platform => error.counted_from_object(),
            Target::ThirdParty | Target::Builtin => error,
        })
    }

    fn generate(&self) -> Result<Files, Error> {
        let sources = self.read_sources()?;
        let overlay = self.overlay.as_deref().map(Overlay::read).transpose()?;
        let overlay = overlay.unwrap_or_default();
        let model = model::build(&sources, &overlay, self.target)?;
        let mut files = emit::files(&model, self.target)?;
        let old_lock = output::existing(&self.folder.join(lock::FILE_NAME))?;
        files.insert(lock::FILE_NAME.into(), lock::update(&model, &old_lock)?);
        Ok(files)
    }

    fn read_sources(&self) -> Result<Sources, Error> {
        let mut kinds = match self.target {
            Target::ThirdParty => Sources::new(),
            Target::Builtin | Target::Platform => stored::read(&self.folder)?,
        };
        for (release, path) in &self.sources {
            if self.target == Target::Platform {
                for (definition, endpoint) in crd::read(path)? {
                    source::add(&mut kinds, *release, definition, Some(endpoint));
                }
            } else {
                for definition in input::definitions(path)? {
                    source::add(&mut kinds, *release, definition, None);
                }
            }
        }
        if kinds.is_empty() {
            return Err(Error::input(
                &self.folder,
                "no definitions were given to generate from",
            ));
        }
        if let Some(missing) = self.kinds.iter().find(|kind| !kinds.contains_key(*kind)) {
            let found: Vec<_> = kinds.into_keys().collect();
            return Err(Error::UnknownKind {
                kind: missing.clone(),
                found,
            });
        }
        kinds.retain(|kind, _| self.kinds.is_empty() || self.kinds.contains(kind));
        Ok(kinds)
    }
}
