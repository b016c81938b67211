use std::{fmt, time::Duration};

use cozystack_schema::printable;

use crate::{ObjectId, Readiness};

/// What a wait is waiting for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Waiting {
    /// An answer from the server.
    Server,
    /// The Helm release, which stands like this.
    Release(Readiness),
    /// The workloads, of which the platform says this.
    Workloads(String),
    /// An output, described here.
    Outputs(String),
    /// The uninstall.
    Deletion,
    /// A backup or restore job, which is in this phase.
    Job(String),
}

/// A change in what a wait is waiting for. See [`Apps::on_progress`](crate::Apps::on_progress).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The object.
    pub object: ObjectId,
    /// The time since the wait began.
    pub elapsed: Duration,
    /// What it is waiting for now.
    pub waiting: Waiting,
}

impl fmt::Display for Waiting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server => f.write_str("the server does not answer"),
            Self::Release(readiness) => readiness.fmt(f),
            Self::Workloads(state) => {
                write!(f, "the workloads are not ready: {}", printable(state))
            }
            Self::Outputs(missing) => write!(f, "an output is missing: {}", printable(missing)),
            Self::Deletion => f.write_str("it is still there"),
            Self::Job(phase) => write!(f, "the job is {}", printable(phase)),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.object, self.waiting)
    }
}
