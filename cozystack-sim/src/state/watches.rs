//! The open watches.

use std::collections::BTreeMap;

use super::object::{Change, Key};

/// The store's side of one watch.
pub(crate) trait Subscriber: Send {
    fn report(&self, change: &Change);
    fn is_closed(&self) -> bool;
    /// Ends the watch with a connection error.
    fn break_off(&self);
}

/// The open watches by table and scope, so that a change costs only those that it concerns.
#[derive(Default)]
pub(crate) struct Watches(BTreeMap<String, BTreeMap<Key, Vec<Box<dyn Subscriber>>>>);

impl Watches {
    pub(crate) fn notify(&mut self, table: &str, key: &Key, change: &Change) {
        let Some(scopes) = self.0.get_mut(table) else {
            return;
        };
        let mut wider = vec![Key::new("", ""), Key::new("", &key.name)];
        if !key.namespace.is_empty() {
            wider.extend([Key::new(&key.namespace, ""), key.clone()]);
        }
        for scope in wider {
            if let Some(watches) = scopes.get_mut(&scope) {
                watches.retain(|watch| !watch.is_closed());
                watches.iter().for_each(|watch| watch.report(change));
            }
        }
    }

    pub(crate) fn cut(&mut self) {
        self.0.clear();
    }

    pub(crate) fn break_off(&mut self) {
        for watch in self.0.values().flat_map(BTreeMap::values).flatten() {
            watch.break_off();
        }
        self.cut();
    }

    pub(crate) fn add(&mut self, table: &str, scope: Key, watch: Box<dyn Subscriber>) {
        let scopes = self.0.entry(table.to_owned()).or_default();
        scopes.entry(scope).or_default().push(watch);
    }
}
