//! Whether an object is ready.

mod kstatus;
mod state;

use cozystack_schema::printable;
use k8s_openapi::jiff::Timestamp;

pub(crate) use self::state::State;
use super::{key::Key, live::Live, mask};
use crate::Readiness;

/// A failed Helm release is only pending, since the platform tries it again.
pub(crate) fn of(key: &Key, live: &Live, now: Timestamp) -> State {
    let object = match live {
        Live::Object(object) => object,
        Live::Application(live) => {
            return match Readiness::judge(live, now) {
                Readiness::Ready => State::Ready,
                other => State::Pending(other.to_string()),
            };
        }
    };
    let safe = |text: String| printable(&mask::scrubber(key, [object]).scrub(&text)).into_owned();
    match kstatus::compute(key, object) {
        State::Ready => State::Ready,
        State::Pending(text) => State::Pending(safe(text)),
        State::Failed(text) => State::Failed(safe(text)),
    }
}
