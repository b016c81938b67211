use cozystack_schema::{PlatformVersion, Release};

/// Which API server the simulator plays. Any personality serves any catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Personality {
    /// v1.6.2: dry runs really happen, most refusals are a 500, and an update strips the finalizer.
    V1_6_2,
    /// v1.6.5 and later: those three are mended, and answers can carry warnings.
    Later,
}

impl Personality {
    /// Every personality, for tests that must pass on each.
    pub const ALL: &'static [Personality] = &[Self::V1_6_2, Self::Later];

    pub(crate) fn of(version: PlatformVersion) -> Self {
        match (version.release(), version.patch()) {
            (Release::V1_6, None | Some(..5)) => Self::V1_6_2,
            _ => Self::Later,
        }
    }

    /// The catalog's patch if it has this personality, or else the personality's first.
    pub(crate) fn version(self, catalog: PlatformVersion) -> PlatformVersion {
        match (self, catalog.release()) {
            _ if catalog.patch().is_some() && Self::of(catalog) == self => catalog,
            (Self::V1_6_2, _) => PlatformVersion::exact(Release::V1_6, 2),
            (Self::Later, Release::V1_6) => PlatformVersion::exact(Release::V1_6, 5),
            (Self::Later, _) => PlatformVersion::exact(Release::V1_7, 0),
        }
    }
}
