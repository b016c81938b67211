use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};

/// A line of Cozystack releases that has a built-in catalog. Later lines compare greater.
///
/// [`PlatformVersion`](crate::PlatformVersion) also names one patch of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Release {
    /// 1.6. Its catalog has the schemas of v1.6.2.
    V1_6,
    /// 1.7. Its catalog has the schemas of v1.7.0.
    V1_7,
    /// Upstream's unreleased work. Its catalog moves with it.
    Next,
}

impl Release {
    /// Every release, oldest first.
    pub const ALL: &'static [Release] = &[Self::V1_6, Self::V1_7, Self::Next];

    /// The name that [`FromStr`] reads: `1.6`, `1.7` or `next`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::V1_6 => "1.6",
            Self::V1_7 => "1.7",
            Self::Next => "next",
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Release {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let name = text.strip_prefix('v').unwrap_or(text);
        let known = Self::ALL.iter().find(|release| release.as_str() == name);
        known
            .copied()
            .ok_or_else(|| UnknownRelease(text.to_owned()))
    }
}

/// The text names no built-in catalog.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a built-in release; use one of {names}", names = known_names())]
pub struct UnknownRelease(String);

fn known_names() -> String {
    let names: Vec<_> = Release::ALL
        .iter()
        .map(|release| release.as_str())
        .collect();
    names.join(", ")
}
