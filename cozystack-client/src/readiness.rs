use std::{
    fmt,
    time::{Duration, SystemTime},
};

use cozystack_models::{Application, Condition, Observed};
use cozystack_schema::printable;
use k8s_openapi::jiff::Timestamp;

use crate::last_write::{LastWrite, ReadyStamp, time_left};

/// An earlier write's outcome was seen to stand for about a second before the next attempt began.
const OUTCOME_STANDS: Duration = Duration::from_secs(10);
/// An attempt was seen to begin about a second after its write.
const NO_ATTEMPT_COMES: Duration = Duration::from_secs(60);

/// How the release of an application's current spec stands.
///
/// Nothing in the status says which spec a condition is about. So every update records the `Ready`
/// that it found, and any process can tell a stale one from a new one with no request:
///
/// ```
/// use cozystack_client::Readiness;
/// use cozystack_models::{Observed, kinds::Redis};
///
/// let live: Observed<Redis> = serde_json::from_value(serde_json::json!({
///     "metadata": {"name": "cache"},
///     "status": {"conditions": [{"type": "Ready", "status": "True"}]},
/// }))?;
/// assert_eq!(Readiness::of(&live), Readiness::Ready);
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// Another tool's update leaves no such record, and for about a second its old `Ready` counts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Readiness {
    /// The platform has not tried this spec yet. Any conditions are about an earlier one.
    NotTried,
    /// Helm is at work.
    InProgress,
    /// There is an outcome, but it may belong to an earlier write. It counts if it still stands
    /// a little later. No event marks that moment, so a reconciler should requeue for it.
    #[non_exhaustive]
    Unconfirmed {
        /// How much longer it must stand.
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
    /// Judges one read, by this machine's clock.
    pub fn of<K: Application>(live: &Observed<K>) -> Self {
        Self::at(live, SystemTime::now())
    }

    /// Judges one read as of `now`, which should be close to the cluster's time.
    pub fn at<K: Application>(live: &Observed<K>, now: SystemTime) -> Self {
        Self::judge(live, now.try_into().unwrap_or(Timestamp::MAX))
    }

    /// Whether this spec is installed.
    pub fn is_ready(&self) -> bool {
        *self == Self::Ready
    }

    pub(crate) fn has_outcome(&self) -> bool {
        matches!(self, Self::Ready | Self::Failed(_))
    }

    pub(crate) fn judge<K: Application>(live: &Observed<K>, now: Timestamp) -> Self {
        if live.is_terminating() {
            return Self::Terminating;
        }
        let ready = match live.status().condition("Ready") {
            None => return Self::NotTried,
            Some(ready) if !ready.is_true() && !ready.is_false() => return Self::InProgress,
            Some(ready) => ready,
        };
        let doubt = match LastWrite::of(live).awaiting {
            Some(update) if update.ready == ReadyStamp::of(live) => {
                if update.certain {
                    return Self::NotTried;
                }
                time_left(&update.since, NO_ATTEMPT_COMES, now)
            }
            Some(update) if update.overlapping => {
                let changed = ready.last_transition_time.iter().chain([&update.since]);
                changed
                    .filter_map(|time| time_left(time, OUTCOME_STANDS, now))
                    .max()
            }
            _ => None,
        };
        match doubt {
            Some(left) => Self::Unconfirmed { left },
            None if ready.is_true() => Self::Ready,
            None => Self::Failed(ready.clone()),
        }
    }
}

impl fmt::Display for Readiness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTried => f.write_str("the platform has not tried this spec yet"),
            Self::InProgress => f.write_str("the release is in progress"),
            Self::Unconfirmed { .. } => f.write_str("the outcome shown may be an earlier write's"),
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
