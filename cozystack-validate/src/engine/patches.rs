//! Ranges of patch releases, as a changelog states them.

use cozystack_schema::{PlatformVersion, Release, VersionRange};

/// From this patch of 1.6 on, and in every later line.
pub(crate) const fn since_1_6(patch: u32) -> VersionRange {
    VersionRange::since(PlatformVersion::exact(Release::V1_6, patch))
}

/// Before this patch of 1.6.
pub(crate) const fn before_1_6(patch: u32) -> VersionRange {
    since_1_6(patch).complement()
}

/// From this patch of 1.7 on, and in every later line.
pub(crate) const fn since_1_7(patch: u32) -> VersionRange {
    VersionRange::since(PlatformVersion::exact(Release::V1_7, patch))
}

/// What v1.7.2 changed, and v1.6.6 took over.
pub(crate) const SINCE_1_6_6_AND_1_7_2: VersionRange =
    since_1_7(2).backported_to(PlatformVersion::exact(Release::V1_6, 6));
