use cozystack_schema::UnknownKind;

/// A test asked the simulator for something that it cannot do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The catalog lacks the kind.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKind),
    /// The application does not exist.
    #[error("there is no {kind} {namespace}/{name}; create or seed it first")]
    #[non_exhaustive]
    NoApplication {
        /// Its kind.
        kind: String,
        /// Its namespace.
        namespace: String,
        /// Its name.
        name: String,
    },
    /// The kind's schema has no such field.
    #[error("{kind} has no field {path:?}; count from the spec, as in `talos.version`")]
    #[non_exhaustive]
    NoField {
        /// The kind.
        kind: String,
        /// The path as it was given.
        path: String,
    },
    /// The object or status cannot be stored.
    #[error("the simulator cannot store this: {0}")]
    Refused(String),
}
