//! Whether an object is ready.

mod kstatus;
mod state;
#[cfg(test)]
mod tests;

use cozystack_schema::printable;

pub(crate) use self::state::State;
use super::{live::Live, mask, resource::Target};
use crate::Readiness;

pub(crate) fn of(Target { key, resource }: &Target, live: &Live) -> State {
    let object = match live {
        Live::Object(object) => object,
        Live::Application(live) => {
            return match Readiness::of(&**live) {
                Readiness::Ready => State::Ready,
                failed @ Readiness::Failed(_) => State::Retrying(failed.to_string()),
                other => State::Pending(other.to_string()),
            };
        }
    };
    let safe = |text: String| printable(&mask::scrubber(key, [object]).scrub(&text)).into_owned();
    match kstatus::compute(key, object) {
        State::Ready if resource.reports_status && object["status"].is_null() => {
            State::Pending("its controller has not reported on it yet".to_owned())
        }
        State::Pending(text) => State::Pending(safe(text)),
        State::Failed(text) => State::Failed(safe(text)),
        other => other,
    }
}
