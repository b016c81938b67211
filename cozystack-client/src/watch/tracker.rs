use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    time::Duration,
};

use cozystack_models::{__private::verdict, Application, Observed};
use tokio::time::Instant;

use super::event::Event;

/// A list may lack an object this young merely because it lags.
const OLD_ENOUGH_TO_LIST: Duration = Duration::from_secs(1);

/// A namespace and a name.
type Key = (String, String);

/// Joins the events of one connection after another into one sequence.
///
/// Lists lag behind events, so a list only ever tells what is gone, and only of objects that
/// the current connection has not reported.
pub(super) struct Tracker<K> {
    known: BTreeMap<Key, Known<K>>,
    /// The names that the current connection has reported.
    confirmed: HashSet<Key>,
    /// The names, known or listed, that it has not. `None` until its first list.
    in_doubt: Option<HashSet<Key>>,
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
            .get(&key(&live))
            .map(|known| &known.live.metadata().uid);
        if !self.confirmed.contains(&key(&live)) || known_uid == Some(&live.metadata().uid) {
            self.changed(live);
        }
    }

    pub(super) fn changed(&mut self, live: Observed<K>) {
        self.confirm(key(&live));
        let mut first_seen = Instant::now();
        let mut is_news = true;
        match self.known.remove(&key(&live)) {
            Some(old) if old.live.metadata().uid != live.metadata().uid => {
                self.events.push_back(Event::Deleted(old.live));
            }
            Some(old) => {
                first_seen = old.first_seen;
                is_news = old.live.metadata() != live.metadata()
                    || verdict(&old.live) != verdict(&live)
                    || old.live.status() != live.status()
                    || old.live.spec_json().ok() != live.spec_json().ok();
            }
            None => {}
        }
        if is_news {
            self.events.push_back(Event::Applied(live.clone()));
        }
        self.known.insert(key(&live), Known { live, first_seen });
    }

    pub(super) fn deleted(&mut self, last: Observed<K>) {
        self.confirm(key(&last));
        if self.known.remove(&key(&last)).is_some() {
            self.events.push_back(Event::Deleted(last));
        }
    }

    pub(super) fn listed(&mut self, items: &[Observed<K>]) {
        let listed: HashSet<_> = items.iter().map(key).collect();
        let is_gone = |name: &Key, known: &mut Known<K>| {
            !listed.contains(name)
                && !self.confirmed.contains(name)
                && known.first_seen.elapsed() >= OLD_ENOUGH_TO_LIST
        };
        let gone = self.known.extract_if(.., is_gone);
        self.events
            .extend(gone.map(|(_, known)| Event::Deleted(known.live)));
        let names = self.known.keys().chain(&listed);
        let unconfirmed = names.filter(|name| !self.confirmed.contains(*name));
        self.in_doubt = Some(unconfirmed.cloned().collect());
    }

    fn confirm(&mut self, name: Key) {
        if let Some(in_doubt) = &mut self.in_doubt {
            in_doubt.remove(&name);
        }
        self.confirmed.insert(name);
    }
}

fn key<K: Application>(live: &Observed<K>) -> Key {
    let namespace = live.namespace().unwrap_or_default();
    (namespace.to_owned(), live.name().to_owned())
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
