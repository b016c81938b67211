//! Which Cozystack a platform runs: release lines, their patches, and ranges of both.

mod platform;
mod range;
mod release;

pub use platform::PlatformVersion;
pub use range::VersionRange;
pub use release::{Release, UnknownRelease};
