use std::sync::Mutex;

use http::{HeaderMap, header::DATE};
use k8s_openapi::jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use tokio::time::Instant;

use crate::locked;

/// The server's time, from the `Date` of its answers. Times that we store are compared with those
/// of conditions, and by other processes, so a skewed local clock must not enter them.
#[derive(Default)]
pub(super) struct ServerClock(Mutex<Option<(Timestamp, Instant)>>);

impl ServerClock {
    pub(super) fn observe(&self, headers: &HeaderMap) {
        let parse = |date| DateTimeParser::new().parse_timestamp(date).ok();
        if let Some(date) = headers.get(DATE).and_then(parse) {
            *locked(&self.0) = Some((date, Instant::now()));
        }
    }

    /// Up to a second behind, since the header has whole seconds.
    pub(super) fn now(&self) -> Timestamp {
        let advanced = |(date, seen): (Timestamp, Instant)| date.checked_add(seen.elapsed()).ok();
        locked(&self.0)
            .and_then(advanced)
            .unwrap_or_else(Timestamp::now)
    }
}
