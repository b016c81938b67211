use cozystack_schema::Release;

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

    pub(crate) fn of(release: Release) -> Self {
        match release {
            Release::V1_6 => Self::V1_6_2,
            _ => Self::Later,
        }
    }

    /// The version that the dashboard's ConfigMap tells.
    pub(crate) fn version(self, release: Release) -> &'static str {
        match (self, release) {
            (Self::V1_6_2, _) => "v1.6.2",
            (Self::Later, Release::V1_6) => "v1.6.5",
            (Self::Later, _) => "v1.7.0",
        }
    }
}
