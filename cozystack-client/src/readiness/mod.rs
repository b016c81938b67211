//! How the Helm release of an application's current spec stands. Nothing here does I/O.

mod attribution;

use std::{
    fmt,
    time::{Duration, SystemTime},
};

use cozystack_models::{
    __private::{Verdict, verdict},
    Application, Condition, Observed,
};
use cozystack_schema::printable;
use k8s_openapi::jiff::Timestamp;

pub(crate) use self::attribution::{Attempt, Attribution, Events};
use crate::last_write::LastWrite;

const READ_AGAIN_AFTER: Duration = Duration::from_secs(2);
/// With these reasons Flux stops before it gives Helm the spec, so they hold for every spec.
const BEFORE_ANY_ATTEMPT: [&str; 11] = [
    "AccessDenied",
    "ArtifactFailed",
    "ChartMutateError",
    "DependencyNotReady",
    "FactoryError",
    "InvalidCELExpression",
    "RESTClientError",
    "ResourceManagerError",
    "SourceNotReady",
    "StateError",
    "ValuesError",
];

/// How the Helm release of an application's current spec stands.
///
/// Nothing in the status says which spec a condition is about. The client finds that out from the
/// HelmRelease or from Flux's Events, and each read that it returns carries the result:
///
/// ```no_run
/// # use cozystack::{client::{Apps, Error, Readiness}, kinds::Redis};
/// # async fn run(caches: Apps<Redis>) -> Result<(), Error> {
/// let applied = caches.apply(&Redis::new("sessions")).await?;
/// println!("{}", Readiness::of(&applied.live)); // no request
/// println!("{}", caches.readiness("sessions").await?);
/// # Ok(()) }
/// ```
///
/// A read from elsewhere, such as a `kube` watcher, has only this library's annotation to go by.
/// After another tool's update, its old `Ready` counts until Flux starts on the new spec.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Readiness {
    /// The platform has not tried this spec yet. Any conditions are about an earlier one.
    NotTried,
    /// Helm is at work.
    InProgress,
    /// There is an outcome, and no evidence yet of which write it belongs to. The evidence can come
    /// with no change to the application, so a reconciler should requeue.
    #[non_exhaustive]
    Unconfirmed {
        /// When to read the application again.
        left: Duration,
    },
    /// This spec is installed. Its workloads may still be starting.
    Ready,
    /// This spec failed, with this `Ready` condition, masked. The platform tries again every 30 s.
    Failed(Condition),
    /// The application is being deleted.
    Terminating,
}

impl Readiness {
    /// Judges one read by the evidence that it carries. This makes no request.
    pub fn of<K: Application>(live: &Observed<K>) -> Self {
        Self::at(live, SystemTime::now())
    }

    /// The same as of `now`, which matters only for a read that carries no evidence.
    pub fn at<K: Application>(live: &Observed<K>, now: SystemTime) -> Self {
        if is_being_deleted(live) {
            return Self::Terminating;
        }
        let ready = match live.status().condition("Ready") {
            None => return Self::NotTried,
            Some(ready) if !ready.is_true() && !ready.is_false() => return Self::InProgress,
            Some(ready) if ready.is_false() && BEFORE_ANY_ATTEMPT.contains(&&*ready.reason) => {
                return Self::Failed(ready.clone());
            }
            Some(ready) => ready,
        };
        let by_annotation = || {
            let now = now.try_into().unwrap_or(Timestamp::MAX);
            Attribution::default().decide(live, Events::NotRead, now)
        };
        match verdict(live).unwrap_or_else(by_annotation) {
            Verdict::Stale => Self::NotTried,
            Verdict::Unknown => Self::Unconfirmed {
                left: READ_AGAIN_AFTER,
            },
            Verdict::Current if ready.is_true() => Self::Ready,
            Verdict::Current => Self::Failed(ready.clone()),
        }
    }

    /// Whether this spec is installed.
    pub fn is_ready(&self) -> bool {
        *self == Self::Ready
    }
}

/// Whether it is terminating, or exists only so that a delete can uninstall its Helm release.
pub(crate) fn is_being_deleted<K: Application>(live: &Observed<K>) -> bool {
    live.is_terminating() || LastWrite::of(live).deleting.is_some()
}

impl fmt::Display for Readiness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTried => f.write_str("the platform has not tried this spec yet"),
            Self::InProgress => f.write_str("the release is in progress"),
            Self::Unconfirmed { .. } => f.write_str(
                "the outcome shown may be an earlier write's: nothing shows yet that Flux has seen this spec",
            ),
            Self::Ready => f.write_str("the release is ready"),
            Self::Failed(Condition {
                reason, message, ..
            }) => {
                write!(
                    f,
                    "the release failed: {}: {}",
                    printable(reason),
                    printable(message)
                )
            }
            Self::Terminating => f.write_str("it is being deleted"),
        }
    }
}
