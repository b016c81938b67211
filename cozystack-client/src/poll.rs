//! The one deadline and backoff, for everything that asks the server more than once.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use tokio::time::{Instant, sleep, timeout};

use crate::Error;

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// Even a wait of no time reads once.
const TIME_FOR_A_READ: Duration = Duration::from_secs(2);

/// A deadline, and the growing pauses between the attempts that are made before it.
pub(crate) struct Poll {
    started: Instant,
    limit: Duration,
    pauses: ExponentialBackoff,
}

impl Poll {
    pub(crate) fn within(limit: Duration) -> Self {
        Self {
            started: Instant::now(),
            limit,
            pauses: backoff(FIRST_PAUSE, LONGEST_PAUSE).build(),
        }
    }

    pub(crate) fn pausing(self, first: Duration, longest: Duration) -> Self {
        self.with_backoff(backoff(first, longest))
    }

    pub(crate) fn with_backoff(self, backoff: ExponentialBuilder) -> Self {
        let pauses = backoff.build();
        Self { pauses, ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn left(&self) -> Duration {
        self.limit.saturating_sub(self.elapsed())
    }

    /// Sleeps until the next attempt, or returns false if there is to be none.
    pub(crate) async fn pause(&mut self) -> bool {
        self.pause_at_least(Duration::ZERO).await
    }

    /// The same when the server asked for a pause. One that outlasts the deadline is not begun.
    pub(crate) async fn pause_at_least(&mut self, asked: Duration) -> bool {
        let left = self.left();
        let Some(pause) = self.pauses.next().filter(|_| asked < left) else {
            return false;
        };
        sleep(pause.max(asked).min(left)).await;
        true
    }

    /// `None` if the deadline comes first.
    pub(crate) async fn run<T>(&self, future: impl Future<Output = T>) -> Option<T> {
        timeout(self.left().max(TIME_FOR_A_READ), future).await.ok()
    }

    /// Runs a read within the deadline. `None` means that the server is unavailable.
    pub(crate) async fn attempt<T>(
        &self,
        read: impl Future<Output = Result<T, Error>>,
    ) -> Result<Option<T>, Error> {
        match self.run(read).await {
            Some(Err(error)) if error.is_transient() => Ok(None),
            outcome => outcome.transpose(),
        }
    }
}

/// Pauses without end, each half as long again as the one before.
pub(crate) fn backoff(first: Duration, longest: Duration) -> ExponentialBuilder {
    ExponentialBuilder::new()
        .with_min_delay(first)
        .with_max_delay(longest)
        .with_factor(1.5)
        .without_max_times()
}
