use std::fmt;

use cozystack_schema::printable;
use serde::Serialize;

/// One reason why an application is not ready. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// What programs match on.
    pub kind: CauseKind,
    /// What was seen. The wording may change between versions.
    pub message: String,
    /// What to do about it.
    pub advice: String,
}

/// What sort of thing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CauseKind {
    /// The application is being deleted.
    Terminating,
    /// Neither its tenant nor one above runs a module that it needs.
    MissingModule,
    /// An application that its spec names, such as a disk, is missing or not ready.
    MissingDependency,
    /// Helm failed to install the current spec.
    ReleaseFailed,
    /// Flux has not tried the current spec yet.
    Queued,
    /// A quota refuses a pod, a volume or a load balancer.
    QuotaRefusal,
    /// A volume claim has no volume.
    UnboundVolume,
    /// No node takes a pod.
    Unschedulable,
    /// A container's image cannot be pulled.
    ImagePull,
    /// A container exits, or cannot be started.
    Crashing,
    /// A load balancer has no address.
    NoAddress,
    /// The object storage has not made a bucket yet.
    BucketPending,
    /// The virtual machine is stopped.
    Stopped,
    /// Fewer instances are up than the spec asks for.
    FewerInstances,
    /// Helm is at work, or nothing shows yet that it has finished.
    InProgress,
}

impl Cause {
    /// Control characters are escaped, since both texts may quote the server.
    pub(crate) fn new(kind: CauseKind, message: impl AsRef<str>, advice: impl AsRef<str>) -> Self {
        Self {
            kind,
            message: printable(message.as_ref()).into_owned(),
            advice: printable(advice.as_ref()).into_owned(),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.message.trim_end_matches('.'), self.advice)
    }
}
