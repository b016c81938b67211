use cozystack_schema::Path;

/// Why an application's [`Footprint`](crate::Footprint) is unknown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FootprintError {
    /// The spec does not decide what this kind runs.
    #[error("the footprint of {kind:?} cannot be told from its spec: {reason}")]
    #[non_exhaustive]
    Undecidable {
        /// The kind.
        kind: String,
        /// Why not.
        reason: String,
    },
    /// A field that decides the footprint has no usable value.
    #[error("{path}: the footprint needs {expected}")]
    #[non_exhaustive]
    Value {
        /// The field.
        path: Path,
        /// What it must hold.
        expected: &'static str,
    },
    /// A field that decides the footprint is [not known yet](crate::Validator::not_known_yet).
    #[error("the footprint depends on {path}, which is not known yet")]
    #[non_exhaustive]
    NotKnownYet {
        /// The field.
        path: Path,
    },
    /// An allocation ratio is zero, negative or not finite.
    #[error("allocation ratios must be finite and above zero")]
    Ratios,
}
