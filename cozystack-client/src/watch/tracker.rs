use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    time::Duration,
};

use cozystack_models::{Application, Observed};
use tokio::time::Instant;

use super::Event;

/// A list may lack an object this young merely because it lags.
const OLD_ENOUGH_TO_LIST: Duration = Duration::from_secs(1);

/// Turns one connection after another into a single story.
///
/// Lists lag behind events, so a list only ever tells what is gone, and only of objects that
/// the current connection has not spoken of.
pub(super) struct Tracker<K> {
    known: BTreeMap<String, Known<K>>,
    /// The names that the current connection has reported.
    confirmed: HashSet<String>,
    /// The names, known or listed, that it has not. `None` until its first list.
    in_doubt: Option<HashSet<String>>,
    is_synced: bool,
    events: VecDeque<Event<K>>,
}

struct Known<K> {
    live: Observed<K>,
    first_seen: Instant,
}

impl<K: Application> Tracker<K> {
    pub(super) fn new() -> Self {
        Self {
            known: BTreeMap::new(),
            confirmed: HashSet::new(),
            in_doubt: None,
            is_synced: false,
            events: VecDeque::new(),
        }
    }

    pub(super) fn take_event(&mut self) -> Option<Event<K>> {
        if self.events.is_empty() && !self.is_synced && self.agrees_with_list() {
            self.is_synced = true;
            return Some(Event::Synced);
        }
        self.events.pop_front()
    }

    pub(super) fn agrees_with_list(&self) -> bool {
        self.in_doubt.as_ref().is_some_and(HashSet::is_empty)
    }

    pub(super) fn reconnected(&mut self) {
        self.confirmed.clear();
        self.in_doubt = None;
    }

    /// A workload's event is made from the server's cache, and can trail its application's deletion.
    pub(super) fn modified(&mut self, live: Observed<K>) {
        let known_uid = self
            .known
            .get(live.name())
            .map(|known| &known.live.metadata().uid);
        if !self.confirmed.contains(live.name()) || known_uid == Some(&live.metadata().uid) {
            self.changed(live);
        }
    }

    pub(super) fn changed(&mut self, live: Observed<K>) {
        self.confirm(live.name());
        let mut first_seen = Instant::now();
        let mut is_news = true;
        match self.known.remove(live.name()) {
            Some(old) if old.live.metadata().uid != live.metadata().uid => {
                self.events.push_back(Event::Deleted(old.live));
            }
            Some(old) => {
                first_seen = old.first_seen;
                is_news = old.live.metadata() != live.metadata()
                    || old.live.status() != live.status()
                    || old.live.spec_json().ok() != live.spec_json().ok();
            }
            None => {}
        }
        if is_news {
            self.events.push_back(Event::Applied(live.clone()));
        }
        self.known
            .insert(live.name().to_owned(), Known { live, first_seen });
    }

    pub(super) fn deleted(&mut self, last: Observed<K>) {
        self.confirm(last.name());
        if self.known.remove(last.name()).is_some() {
            self.events.push_back(Event::Deleted(last));
        }
    }

    pub(super) fn listed(&mut self, items: &[Observed<K>]) {
        let listed: HashSet<_> = items.iter().map(Observed::name).collect();
        let is_gone = |name: &String, known: &mut Known<K>| {
            !listed.contains(name.as_str())
                && !self.confirmed.contains(name)
                && known.first_seen.elapsed() >= OLD_ENOUGH_TO_LIST
        };
        let gone = self.known.extract_if(.., is_gone);
        self.events
            .extend(gone.map(|(_, known)| Event::Deleted(known.live)));
        let names = self.known.keys().map(String::as_str).chain(listed);
        let unconfirmed = names.filter(|name| !self.confirmed.contains(*name));
        self.in_doubt = Some(unconfirmed.map(str::to_owned).collect());
    }

    fn confirm(&mut self, name: &str) {
        self.confirmed.insert(name.to_owned());
        if let Some(in_doubt) = &mut self.in_doubt {
            in_doubt.remove(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use cozystack_models::kinds::Redis;
    use serde_json::json;

    use super::*;

    /// The simulator never sends these in this order; the real server can.
    #[test]
    fn a_trailing_event_does_not_bring_back_a_deleted_object() {
        let cache = |uid| -> Observed<Redis> {
            serde_json::from_value(json!({"metadata": {"name": "cache", "uid": uid}})).unwrap()
        };
        let mut tracker = Tracker::new();
        tracker.changed(cache("1"));
        tracker.deleted(cache("1"));
        tracker.modified(cache("1"));
        tracker.changed(cache("2"));
        tracker.modified(cache("1"));
        let events = Vec::from(tracker.events);
        assert!(matches!(
            events[..],
            [Event::Applied(_), Event::Deleted(_), Event::Applied(_)]
        ));
    }
}
