use std::time::Duration;

use crate::Request;

/// What happens to a request instead of its plain answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disruption {
    /// It is refused with this status, and not carried out.
    Fail(u16),
    /// It is refused with this status and a `Retry-After` of this many seconds.
    FailRetryAfter(u16, u32),
    /// It is carried out, and then answered with this status, as by a proxy that gave up.
    FailAnswer(u16),
    /// It never arrives: the caller sees the connection break.
    DropRequest,
    /// It is carried out, and the connection breaks before the answer.
    DropAnswer,
    /// It never arrives, and the caller waits for ever.
    HangRequest,
    /// It is carried out, and the caller waits for ever.
    HangAnswer,
    /// It is not carried out. The status and the headers arrive, and the body never ends.
    StallBody(u16),
    /// It is not carried out, and gets a 200 with an empty body. A watch ends at once.
    EmptyBody,
    /// It is refused with the 403 for `system:anonymous` that a server gives just after a restart.
    Anonymous,
    /// It is refused as an update that lost to Flux's writes of the status too often. Nothing is
    /// stored. The status is 500 before v1.6.4, and 409 from then on.
    StatusConflict,
    /// It arrives this much later, so that another can overtake it.
    Delay(Duration),
}

type Predicate = Box<dyn FnMut(&Request) -> bool + Send>;

struct Rule {
    applies: Predicate,
    disruption: Disruption,
    once: bool,
}

/// The disruptions that wait for their request.
#[derive(Default)]
pub(crate) struct Disruptions(Vec<Rule>);

impl Disruptions {
    pub(crate) fn add(&mut self, applies: Predicate, disruption: Disruption, once: bool) {
        self.0.push(Rule {
            applies,
            disruption,
            once,
        });
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The oldest rule that applies wins. Every rule sees the request, since some count them.
    pub(crate) fn take(&mut self, request: &Request) -> Option<Disruption> {
        let mut chosen = None;
        self.0.retain_mut(|rule| {
            let wins = (rule.applies)(request) && chosen.is_none();
            if wins {
                chosen = Some(rule.disruption);
            }
            !(wins && rule.once)
        });
        chosen
    }
}
