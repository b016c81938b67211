//! Bounds on what is read. `docs/manifests.md` states them.

/// The bytes of one file. Offsets into it fit in 32 bits, also once UTF-16 is decoded.
pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;

/// Lists and maps inside each other.
pub(crate) const MAX_DEPTH: usize = 128;

/// The values written in one document, all of which are held at once.
pub(crate) const MAX_DOCUMENT_VALUES: usize = 5_000_000;

/// The bytes of one key. Every finding below a key repeats it.
pub(crate) const MAX_KEY_BYTES: usize = 4096;

/// The values that a file's aliases may add, on top of one for each byte of the file. Each may
/// become a finding.
pub(crate) const MAX_ALIASED_VALUES: usize = 100_000;

/// A string counts as one more value for each of this many bytes.
pub(crate) const BYTES_PER_VALUE: usize = 64;
