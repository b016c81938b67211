use std::{fmt, time::Duration};

use cozystack_models::{Condition, ConvertError, DecodeError, DynamicApp, Observed};
use cozystack_schema::printable;
use cozystack_validate::Findings;

use crate::{Diagnosis, ObjectId, Refusal, Waiting};

/// Any error of the caller's own, or of a layer below this crate.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Why a call failed. No variant holds a secret in a form that prints.
///
/// # Errors of any request
///
/// Every call that talks to the server can also fail with one of these:
///
/// - [`Connection`](Self::Connection) or [`Server`](Self::Server) if it gets no usable response
///   within the [call timeout](crate::Cozystack::with_call_timeout), retries included.
/// - [`Unauthorized`](Self::Unauthorized) or [`Forbidden`](Self::Forbidden) if the caller may not
///   make it.
/// - [`BadAnswer`](Self::BadAnswer) if the response is not what a Cozystack API sends.
/// - [`Argument`](Self::Argument) if a name cannot stand in a URL.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no usable kubeconfig or in-cluster setting.
    #[error("cannot connect to a cluster: {reason}")]
    #[non_exhaustive]
    Config {
        /// What is wrong with the settings.
        reason: String,
    },
    /// The server could not be reached, even after retries.
    #[error("{request} got no answer; check the connection to the cluster")]
    #[non_exhaustive]
    Connection {
        /// The method and the path.
        request: String,
        /// The last attempt's error.
        source: BoxError,
    },
    /// The server does not accept the credentials, or they could not be renewed.
    #[error("not logged in to the cluster ({message}); log in again")]
    #[non_exhaustive]
    Unauthorized {
        /// The server's or the login's explanation.
        message: String,
    },
    /// The caller's role does not allow the request. To a tenant, a namespace that does not exist
    /// yet looks like this too.
    #[error("forbidden: {message}")]
    #[non_exhaustive]
    Forbidden {
        /// The server's explanation.
        message: String,
    },
    /// The platform has no such kind.
    #[error(
        "this platform does not serve the kind {kind:?}; check the spelling, the platform's release, and that the kind is switched on"
    )]
    #[non_exhaustive]
    KindNotServed {
        /// The kind that was asked for.
        kind: String,
    },
    /// The kind's definition has changed, and the API server has not restarted with it yet.
    #[error(
        "the platform is being upgraded, and still shows the old defaults of {kind:?}; try again in a minute"
    )]
    #[non_exhaustive]
    Upgrading {
        /// The kind.
        kind: String,
    },
    /// The kind is served, and has no object of that name.
    #[error("{object} does not exist")]
    #[non_exhaustive]
    NotFound {
        /// The object, or the Namespace that a create needs.
        object: ObjectId,
    },
    /// The name is taken.
    #[error("{}", already_exists(.object, .holders))]
    #[non_exhaustive]
    AlreadyExists {
        /// The object that was to be created.
        object: ObjectId,
        /// If it does not exist itself: the objects of other kinds that would have the same Helm
        /// release.
        holders: Vec<ObjectId>,
    },
    /// Someone else wrote the object at the same time.
    #[error("{object} was changed by someone else meanwhile; read it, and try again")]
    #[non_exhaustive]
    Conflict {
        /// The object.
        object: ObjectId,
    },
    /// The validator found errors, and nothing was written.
    #[error("the platform would not run this as written:\n{findings}")]
    #[non_exhaustive]
    Invalid {
        /// The application.
        object: ObjectId,
        /// The errors, and the warnings too.
        findings: Findings,
    },
    /// The call is valid but dangerous, and nothing was written.
    #[error("{object}: {refusal}")]
    #[non_exhaustive]
    Refused {
        /// The object.
        object: ObjectId,
        /// The danger, and what lifts the refusal.
        refusal: Box<Refusal>,
    },
    /// The server found the request itself invalid.
    #[error("the server rejects the request: {message}")]
    #[non_exhaustive]
    Rejected {
        /// The server's explanation.
        message: String,
    },
    /// A wait ran out.
    #[error(transparent)]
    Timeout(Box<Timeout>),
    /// The release failed, and the wait was told to stop on failure.
    #[error("{object} failed: {}: {}", printable(&.condition.reason), printable(&.condition.message))]
    #[non_exhaustive]
    ReleaseFailed {
        /// The object.
        object: ObjectId,
        /// Its `Ready` condition, masked.
        condition: Box<Condition>,
    },
    /// A delete removed the application and left its workload running, and that could not be mended.
    #[error(
        "{object} is deleted, and its Helm release is still installed; create it again, wait until it is ready, and delete it"
    )]
    #[non_exhaustive]
    Orphaned {
        /// The application.
        object: ObjectId,
        /// Why the client could not do that itself.
        source: BoxError,
    },
    /// A backup or restore job failed.
    #[error("{job} failed: {}", printable(.message))]
    #[non_exhaustive]
    JobFailed {
        /// The job, which stays for inspection.
        job: ObjectId,
        /// Its message, with the application's secrets masked.
        message: String,
    },
    /// The application exists, and one of its outputs does not yet.
    #[error("{object} still lacks {}; `wait_outputs` waits for it", printable(.missing))]
    #[non_exhaustive]
    OutputsPending {
        /// The application.
        object: ObjectId,
        /// The first thing that is missing.
        missing: String,
    },
    /// What is stored does not fit the typed model.
    #[error(
        "the stored object does not fit its type ({0}); use it untyped, through `apps_of_kind`"
    )]
    Decode(DecodeError),
    /// The closure of a `modify` failed, and nothing was written.
    #[error("the edit failed, and nothing was written")]
    Edit(#[source] BoxError),
    /// An argument cannot be right, and no request was made with it.
    #[error("{0}")]
    Argument(String),
    /// The answer is not what a Cozystack API sends.
    #[error("the answer to {request} cannot be used: {reason}")]
    #[non_exhaustive]
    BadAnswer {
        /// The method and the path.
        request: String,
        /// What is wrong with it. It never quotes the answer.
        reason: String,
    },
    /// Any other failure that the server reports.
    #[error("the server answered {code}: {message}")]
    #[non_exhaustive]
    Server {
        /// The HTTP status.
        code: u16,
        /// The server's explanation.
        message: String,
    },
}

impl Error {
    /// Whether the same call may succeed later with nothing changed by the caller.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Connection { .. }
            | Self::Conflict { .. }
            | Self::OutputsPending { .. }
            | Self::Upgrading { .. }
            | Self::Timeout(_) => true,
            Self::Server { code, .. } => matches!(code, 429 | 502..=504),
            Self::Refused { refusal, .. } => **refusal == Refusal::Terminating,
            _ => false,
        }
    }

    pub(crate) fn refused(object: &ObjectId, refusal: Refusal) -> Self {
        Self::Refused {
            object: object.clone(),
            refusal: Box::new(refusal),
        }
    }

    pub(crate) fn conflict(object: &ObjectId) -> Self {
        let object = object.clone();
        Self::Conflict { object }
    }

    pub(crate) fn already_exists(object: &ObjectId, holders: Vec<ObjectId>) -> Self {
        let object = object.clone();
        Self::AlreadyExists { object, holders }
    }

    pub(crate) fn not_found(object: &ObjectId) -> Self {
        let object = object.clone();
        Self::NotFound { object }
    }

    /// Whether a source is closed to this caller or missing, so that another may be tried.
    pub(crate) fn is_out_of_reach(&self) -> bool {
        matches!(
            self,
            Self::Forbidden { .. } | Self::KindNotServed { .. } | Self::NotFound { .. }
        )
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Decode(error)
    }
}

impl From<ConvertError> for Error {
    fn from(error: ConvertError) -> Self {
        match error {
            ConvertError::UnknownKind(unknown) => Self::KindNotServed { kind: unknown.kind },
            ConvertError::Decode(error) => Self::Decode(error),
            other => Self::Argument(other.to_string()),
        }
    }
}

fn already_exists(object: &ObjectId, holders: &[ObjectId]) -> String {
    let holders: Vec<_> = holders.iter().map(ObjectId::to_string).collect();
    if holders.is_empty() {
        return format!("{object} exists already, or is still being deleted; apply replaces one");
    }
    format!(
        "the Helm release of {object} is taken, probably by {}; choose another name",
        holders.join(" or ")
    )
}

/// A wait that ran out. What it waited for goes on, and the object is still there.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub struct Timeout {
    /// The object.
    pub object: ObjectId,
    /// How long the wait was.
    pub waited: Duration,
    /// What it was still waiting for.
    pub waiting: Waiting,
    /// The application as last read, if it ever was.
    pub last: Option<Observed<DynamicApp>>,
    /// Why it is not ready, for a wait on its Helm release, workloads or outputs.
    pub diagnosis: Option<Diagnosis>,
}

impl Timeout {
    /// The conditions as last read, with secrets masked.
    pub fn conditions(&self) -> &[Condition] {
        let last = self.last.as_ref();
        last.map_or(&[], |last| &last.status().conditions)
    }
}

impl fmt::Display for Timeout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            object,
            waited,
            waiting,
            ..
        } = self;
        write!(f, "gave up on {object} after {waited:.0?}: {waiting}")?;
        let mut causes = self.diagnosis.iter().flat_map(|it| &it.causes);
        causes.try_for_each(|cause| write!(f, "\n  {cause}"))
    }
}

// The spec stays out, since an untyped one no longer knows a third-party kind's secrets.
impl fmt::Debug for Timeout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeout")
            .field("object", &self.object)
            .field("waited", &self.waited)
            .field("waiting", &self.waiting)
            .field("diagnosis", &self.diagnosis)
            .field("conditions", &self.conditions())
            .finish_non_exhaustive()
    }
}
