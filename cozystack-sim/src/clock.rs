//! The one clock behind timestamps, `Date` headers and delays.

use std::time::{Duration, SystemTime};

use k8s_openapi::jiff::Timestamp;
use tokio::time::Instant;

/// Maps a moment, which is the time since the simulator started, to tokio's time and to the wall.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    started: Instant,
    /// A whole second, so that a paused test crosses the same second boundaries on every run.
    epoch: Timestamp,
}

impl Clock {
    pub(crate) fn starting_at(wall: SystemTime) -> Self {
        let second = Timestamp::try_from(wall).unwrap_or_default().as_second();
        Self {
            started: Instant::now(),
            epoch: Timestamp::from_second(second).unwrap_or_default(),
        }
    }

    pub(crate) fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn wall(&self, moment: Duration) -> Timestamp {
        self.epoch.checked_add(moment).unwrap_or(Timestamp::MAX)
    }

    pub(crate) fn timestamp(&self, moment: Duration) -> String {
        self.wall(moment).strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
    }

    pub(crate) fn http_date(&self) -> String {
        let now = self.wall(self.now());
        now.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string()
    }
}
