use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::release::{Release, UnknownRelease};

/// The version of Cozystack that a platform runs: one exact patch, or some patch of a line.
///
/// Patches of one line differ in a few fields and rules. Name the patch if you know it. A line
/// stands for all of its known patches, so only what every one of them refuses is an error.
///
/// ```
/// use cozystack::{PlatformVersion, Release};
///
/// let exact: PlatformVersion = "v1.6.4".parse()?;
/// assert_eq!((exact.release(), exact.patch()), (Release::V1_6, Some(4)));
/// assert_eq!(exact.known_patches(), [exact]);
///
/// let line: PlatformVersion = "1.6".parse()?;
/// assert!(line.known_patches().contains(&exact));
/// # Ok::<(), cozystack::schema::UnknownRelease>(())
/// ```
///
/// Later versions compare greater, and a line sorts before its patches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlatformVersion {
    release: Release,
    patch: Option<u32>,
}

impl PlatformVersion {
    /// Every version whose schemas and rules this library knows, oldest first. The last is `next`.
    pub const KNOWN: &'static [Self] = &[
        Self::exact(Release::V1_6, 2),
        Self::exact(Release::V1_6, 3),
        Self::exact(Release::V1_6, 4),
        Self::exact(Release::V1_6, 5),
        Self::exact(Release::V1_6, 6),
        Self::exact(Release::V1_7, 0),
        Self::exact(Release::V1_7, 1),
        Self::exact(Release::V1_7, 2),
        Self::exact(Release::V1_7, 3),
        Self::line(Release::Next),
    ];

    /// Some patch of this line.
    pub const fn line(release: Release) -> Self {
        Self {
            release,
            patch: None,
        }
    }

    /// One patch: `exact(Release::V1_6, 2)` is 1.6.2. [`Release::Next`] has none, and stays itself.
    pub const fn exact(release: Release, patch: u32) -> Self {
        match release {
            Release::Next => Self::line(release),
            _ => Self {
                release,
                patch: Some(patch),
            },
        }
    }

    /// The line that it belongs to.
    pub const fn release(self) -> Release {
        self.release
    }

    /// The last number of an exact version.
    pub const fn patch(self) -> Option<u32> {
        self.patch
    }

    /// The versions among [`KNOWN`](Self::KNOWN) that stand for this one, oldest first.
    ///
    /// A line gives all of its patches. An exact version gives one: itself, or else the nearest in
    /// its line.
    pub fn known_patches(self) -> &'static [Self] {
        let (start, end) = self.positions();
        &Self::KNOWN[start..end]
    }

    /// Where [`known_patches`](Self::known_patches) begin and end in `KNOWN`.
    pub(super) const fn positions(self) -> (usize, usize) {
        let mut start = 0;
        while Self::KNOWN[start].release as u8 != self.release as u8 {
            start += 1;
        }
        let mut end = start + 1;
        while end < Self::KNOWN.len() && Self::KNOWN[end].release as u8 == self.release as u8 {
            match (self.patch, Self::KNOWN[end].patch) {
                (Some(wanted), Some(known)) if known > wanted => break,
                (Some(_), _) => start = end,
                (None, _) => {}
            }
            end += 1;
        }
        (start, end)
    }
}

impl From<Release> for PlatformVersion {
    fn from(release: Release) -> Self {
        Self::line(release)
    }
}

impl fmt::Display for PlatformVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.patch {
            Some(patch) => f.pad(&format!("{}.{patch}", self.release)),
            None => f.pad(self.release.as_str()),
        }
    }
}

impl fmt::Debug for PlatformVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for PlatformVersion {
    type Err = UnknownRelease;

    /// Reads `1.6`, `1.6.2` or `next`. A leading `v` and a patch's suffix, as in `v1.7.0-rc.1`, are
    /// ignored.
    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let exact = || {
            let (line, patch) = text.split(['-', '+']).next()?.rsplit_once('.')?;
            let release = line.parse().ok().filter(|line| *line != Release::Next)?;
            Some(Self::exact(release, patch.parse().ok()?))
        };
        exact().map_or_else(|| text.parse().map(Self::line), Ok)
    }
}

impl Serialize for PlatformVersion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for PlatformVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
