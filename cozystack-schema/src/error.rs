use crate::schema::defaults::Allowance;

/// An ApplicationDefinition cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// A member that every definition needs is missing or is no string.
    #[error("the definition {name:?} has no string at {path}; is it an ApplicationDefinition?")]
    #[non_exhaustive]
    Missing {
        /// The definition's `metadata.name`.
        name: String,
        /// The member.
        path: &'static str,
    },
    /// The kind or its plural is not a name that an API server would serve.
    #[error("{0:?} cannot name a kind: use a letter, then letters, digits and inner hyphens")]
    Name(String),
    /// The schema is not a JSON object.
    #[error("the openAPISchema of {kind:?} is not a JSON object: {reason}")]
    #[non_exhaustive]
    Schema {
        /// The kind.
        kind: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The schema of this kind has 128 or more levels of JSON.
    #[error("the openAPISchema of {0:?} reaches the limit of 128 levels of JSON; flatten it")]
    TooDeep(String),
    /// The defaults of this kind, filled into each other, hold more than 100,000 values.
    #[error(
        "the defaults of {0:?}, filled into each other, grow past the limit of {limit} values; shorten the default lists and maps",
        limit = Allowance::VALUES
    )]
    DefaultsTooLarge(String),
}
