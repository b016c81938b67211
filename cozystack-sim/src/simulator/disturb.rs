use std::time::Duration;

use super::Simulator;
use crate::{Disruption, Request, lock::locked};

/// Disturbing the API.
impl Simulator {
    /// From now on, gets and lists show each change of an application only after `lag`. Watches do
    /// not lag. As on the real server, an update or delete finds only what a get would.
    pub fn lag_reads(&self, lag: Duration) {
        self.0.api().state.lag = lag;
    }

    /// Disrupts the `n`-th request from now, where 1 is the next.
    pub fn disrupt_nth(&self, n: usize, disruption: Disruption) {
        let mut seen = 0;
        let is_nth = move |_: &Request| {
            seen += 1;
            seen == n
        };
        self.disrupt_next(is_nth, disruption);
    }

    /// Disrupts the next request that matches. Call it twice for the next two.
    ///
    /// The predicate runs before the request arrives. It may use the simulator, for example to
    /// [`seed`](Self::seed) a rival's write, but must not add or clear disruptions.
    pub fn disrupt_next(
        &self,
        matches: impl FnMut(&Request) -> bool + Send + 'static,
        disruption: Disruption,
    ) {
        locked(&self.0.disruptions).add(Box::new(matches), disruption, true);
    }

    /// Disrupts every request that matches, until [`clear_disruptions`](Self::clear_disruptions).
    pub fn disrupt_all(
        &self,
        matches: impl FnMut(&Request) -> bool + Send + 'static,
        disruption: Disruption,
    ) {
        locked(&self.0.disruptions).add(Box::new(matches), disruption, false);
    }

    /// Forgets the disruptions that still wait for a request.
    pub fn clear_disruptions(&self) {
        locked(&self.0.disruptions).clear();
    }

    /// Returns once some request hangs: the moment at which a test cancels its caller.
    pub async fn hanging(&self) {
        self.0.hanging().await;
    }

    /// Ends every open watch, as a server's timeout does.
    pub fn cut_watches(&self) {
        self.0.api().state.store.watches.cut();
    }

    /// Breaks every open watch with a connection error, and answers new ones with a 503 for `time`.
    pub fn keep_watches_down(&self, time: Duration) {
        let mut api = self.0.api();
        api.watches_down_until = api.state.now.saturating_add(time);
        api.state.store.watches.break_off();
    }
}
