use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use crate::{ObjectId, sync::error::Error};

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// Even a wait of no time looks once.
const TIME_TO_LOOK: Duration = Duration::from_secs(5);

/// The deadline of a wait, and the growing pauses between its looks.
pub(crate) struct Pace {
    started: Instant,
    limit: Duration,
    next_pause: Duration,
}

impl Pace {
    pub(crate) fn until(limit: Duration) -> Self {
        Self {
            started: Instant::now(),
            limit,
            next_pause: FIRST_PAUSE,
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Sleeps until the next look, or returns false if the time is up.
    pub(crate) async fn pause(&mut self) -> bool {
        if self.left().is_zero() {
            return false;
        }
        sleep(self.next_pause.min(self.left())).await;
        self.next_pause = self.next_pause.mul_f32(1.5).min(LONGEST_PAUSE);
        true
    }

    /// Runs a read within the deadline. `None` means that the server is away.
    pub(crate) async fn look<T>(
        &self,
        read: impl Future<Output = Result<T, crate::Error>>,
    ) -> Result<Option<T>, crate::Error> {
        match timeout(self.left().max(TIME_TO_LOOK), read).await {
            Ok(Err(error)) if error.is_transient() => Ok(None),
            Ok(outcome) => outcome.map(Some),
            Err(_) => Ok(None),
        }
    }

    pub(crate) fn timeout(&self, pending: impl Iterator<Item = (ObjectId, String)>) -> Error {
        Error::Timeout {
            waited: self.elapsed(),
            pending: pending.collect(),
        }
    }

    fn left(&self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }
}
