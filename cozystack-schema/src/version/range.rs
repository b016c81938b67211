use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, de};

use super::{
    platform::PlatformVersion,
    release::{Release, UnknownRelease},
};

/// The platform versions on which something holds. Releases yet to come inherit an open end.
///
/// As text it is a list of lines, patches and half-open ranges: `1.6`, `1.7..`, `..1.7`, or
/// `1.6.6..1.7, 1.7.2..` for a fix that was backported. It displays as prose.
///
/// ```
/// use cozystack::{PlatformVersion, Release, schema::VersionRange};
///
/// let fixed: VersionRange = "1.6.6..1.7, 1.7.2..".parse()?;
/// assert!(fixed.contains(PlatformVersion::exact(Release::V1_7, 3)));
/// assert!(fixed.overlaps(Release::V1_6) && !fixed.contains(Release::V1_6));
/// assert_eq!(fixed.to_string(), "1.6.6, 1.7.2, 1.7.3 and next");
/// # Ok::<(), cozystack::schema::UnknownRelease>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VersionRange {
    /// One bit for each of `PlatformVersion::KNOWN`.
    known: u128,
}

impl VersionRange {
    /// Every version.
    pub const ALL: Self = Self::first(PlatformVersion::KNOWN.len());
    /// No version.
    pub const NONE: Self = Self::first(0);

    const fn first(count: usize) -> Self {
        Self {
            known: (1 << count) - 1,
        }
    }

    /// This version and all later ones. A line begins at its first patch.
    pub const fn since(version: PlatformVersion) -> Self {
        Self::before(version).complement()
    }

    /// All versions earlier than this one.
    pub const fn before(version: PlatformVersion) -> Self {
        Self::first(version.positions().0)
    }

    /// One patch, or all of one line.
    pub const fn only(version: PlatformVersion) -> Self {
        Self::since(version).and(Self::first(version.positions().1))
    }

    /// Adds a patch of an older line, and the patches after it in that line.
    #[must_use]
    pub const fn backported_to(self, patch: PlatformVersion) -> Self {
        let line = Self::only(PlatformVersion::line(patch.release()));
        self.or(Self::since(patch).and(line))
    }

    /// The versions in either range.
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self {
            known: self.known | other.known,
        }
    }

    /// The versions in both ranges.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self {
            known: self.known & other.known,
        }
    }

    /// All other versions.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self {
            known: !self.known & Self::ALL.known,
        }
    }

    /// Whether it holds no version.
    pub const fn is_empty(self) -> bool {
        self.known == 0
    }

    /// Whether it holds every patch that the version may be.
    pub fn contains(self, version: impl Into<PlatformVersion>) -> bool {
        !self.complement().overlaps(version)
    }

    /// Whether it holds at least one patch that the version may be.
    pub fn overlaps(self, version: impl Into<PlatformVersion>) -> bool {
        !self.and(Self::only(version.into())).is_empty()
    }

    /// The known versions in it, oldest first.
    pub fn patches(self) -> impl Iterator<Item = PlatformVersion> {
        let known = PlatformVersion::KNOWN.iter().copied();
        known.filter(move |patch| self.contains(*patch))
    }

    /// Whole lines by their name, and three or more patches in a row by their ends.
    fn phrases(self) -> Vec<String> {
        let mut phrases = Vec::new();
        for line in Release::ALL.iter().copied().map(PlatformVersion::line) {
            if self.contains(line) {
                phrases.push(line.to_string());
                continue;
            }
            for run in line.known_patches().split(|patch| !self.contains(*patch)) {
                match run {
                    [first, _, .., last] => phrases.push(format!("{first} to {last}")),
                    _ => phrases.extend(run.iter().map(ToString::to_string)),
                }
            }
        }
        phrases
    }
}

impl Default for VersionRange {
    /// Every version.
    fn default() -> Self {
        Self::ALL
    }
}

impl FromIterator<PlatformVersion> for VersionRange {
    fn from_iter<I: IntoIterator<Item = PlatformVersion>>(versions: I) -> Self {
        let each = versions.into_iter().map(Self::only);
        each.fold(Self::NONE, Self::or)
    }
}

impl fmt::Display for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.phrases().split_last() {
            None => f.write_str("no release"),
            Some((last, [])) => f.write_str(last),
            Some((last, rest)) => write!(f, "{} and {last}", rest.join(", ")),
        }
    }
}

impl fmt::Debug for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VersionRange({self})")
    }
}

impl FromStr for VersionRange {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let bound = |text: &str, range: fn(PlatformVersion) -> Self| match text {
            "" => Ok(Self::ALL),
            _ => text.parse().map(range),
        };
        let mut parts = text.split(',').map(str::trim);
        parts.try_fold(Self::NONE, |range, part| {
            Ok(range.or(match part.split_once("..") {
                Some((start, end)) => bound(start, Self::since)?.and(bound(end, Self::before)?),
                None => Self::only(part.parse()?),
            }))
        })
    }
}

impl<'de> Deserialize<'de> for VersionRange {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
