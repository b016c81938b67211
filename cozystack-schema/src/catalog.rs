use std::{collections::BTreeMap, fmt, sync::Arc};

use crate::{Definition, PlatformVersion, Release};

/// The kinds that a platform serves, and the version whose chart rules apply to them.
///
/// The module `cozystack::catalog` makes one, and the client reads the live one. Cloning is cheap.
#[derive(Clone)]
pub struct Catalog {
    version: PlatformVersion,
    kinds: Arc<BTreeMap<String, Definition>>,
}

/// A catalog does not have the kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the catalog ({release}) has no kind {kind:?}; check the spelling and the release, or add the kind's definition"
)]
#[non_exhaustive]
pub struct UnknownKind {
    /// The kind that was asked for.
    pub kind: String,
    /// The catalog's release.
    pub release: Release,
}

impl Catalog {
    /// A catalog of exactly these definitions. Of two for one kind, the later counts.
    ///
    /// Built-in kinds get no marks here: programs call `catalog::from_definitions`.
    #[doc(hidden)]
    pub fn new(
        version: impl Into<PlatformVersion>,
        definitions: impl IntoIterator<Item = Definition>,
    ) -> Self {
        Self {
            version: version.into(),
            kinds: Arc::default(),
        }
        .with(definitions)
    }

    /// The catalog with these definitions added, each replacing any of the same kind.
    ///
    /// Built-in kinds get no marks here: programs call `catalog::extend`.
    #[must_use]
    #[doc(hidden)]
    pub fn with(mut self, definitions: impl IntoIterator<Item = Definition>) -> Self {
        let named = definitions
            .into_iter()
            .map(|each| (each.kind().to_owned(), each));
        Arc::make_mut(&mut self.kinds).extend(named);
        self
    }

    /// The same kinds under another release's chart rules.
    #[must_use]
    pub fn with_release(self, release: Release) -> Self {
        self.with_version(release)
    }

    /// The same kinds under the chart rules of another release line, or of one exact patch.
    #[must_use]
    pub fn with_version(mut self, version: impl Into<PlatformVersion>) -> Self {
        self.version = version.into();
        self
    }

    /// The release whose chart rules apply.
    pub fn release(&self) -> Release {
        self.version.release()
    }

    /// The exact patch whose chart rules apply, or the release line if the patch is not known.
    pub fn version(&self) -> PlatformVersion {
        self.version
    }

    /// The definition of a kind, such as `Postgres`.
    pub fn get(&self, kind: &str) -> Option<&Definition> {
        self.kinds.get(kind)
    }

    /// Like [`get`](Self::get), with an error to pass on.
    ///
    /// # Errors
    ///
    /// [`UnknownKind`] if the catalog does not have the kind.
    pub fn require(&self, kind: &str) -> Result<&Definition, UnknownKind> {
        self.get(kind).ok_or_else(|| UnknownKind {
            kind: kind.to_owned(),
            release: self.release(),
        })
    }

    /// Every definition, sorted by kind.
    pub fn definitions(&self) -> impl ExactSizeIterator<Item = &Definition> {
        self.kinds.values()
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut catalog = f.debug_struct("Catalog");
        catalog
            .field("version", &self.version)
            .field("kinds", &self.kinds.keys())
            .finish()
    }
}
