use std::collections::{HashMap, HashSet};

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Catalog;

/// A set over what exists, indexed so that every question about it takes constant time.
pub(crate) struct Neighbours<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) index: Index<'a>,
    existing: HashMap<[&'a str; 3], &'a DynamicApp>,
    /// The first of the set with each identity, or else the one that exists.
    current: HashMap<[&'a str; 3], &'a DynamicApp>,
    /// Those that exist, and that the set does not replace.
    untouched: HashSet<[&'a str; 3]>,
    by_release: HashMap<(&'a str, String), &'a DynamicApp>,
}

/// Objects by keys that their kinds choose: a table's name, a namespace if it matters, and a key.
#[derive(Default)]
pub(crate) struct Index<'a>(HashMap<(&'static str, &'a str, String), Entry<'a>>);

struct Entry<'a> {
    app: &'a DynamicApp,
    total: f64,
}

impl<'a> Index<'a> {
    /// Files an object under a key. Of several, the last stays.
    pub(crate) fn insert(
        &mut self,
        table: &'static str,
        namespace: Option<&'a str>,
        key: impl Into<String>,
        app: &'a DynamicApp,
    ) {
        self.0.insert(
            (table, namespace.unwrap_or_default(), key.into()),
            Entry { app, total: 0.0 },
        );
    }

    /// Adds an amount to a key's total. Of several objects, the first stays.
    pub(crate) fn add(
        &mut self,
        table: &'static str,
        namespace: Option<&'a str>,
        key: impl Into<String>,
        app: &'a DynamicApp,
        amount: f64,
    ) {
        let entry = self
            .0
            .entry((table, namespace.unwrap_or_default(), key.into()));
        entry.or_insert(Entry { app, total: 0.0 }).total += amount;
    }

    pub(crate) fn get(
        &self,
        table: &'static str,
        namespace: Option<&str>,
        key: &str,
    ) -> Option<&'a DynamicApp> {
        let entry = self
            .0
            .get(&(table, namespace.unwrap_or_default(), key.to_owned()));
        entry.map(|entry| entry.app)
    }

    pub(crate) fn total(&self, table: &'static str, namespace: Option<&str>, key: &str) -> f64 {
        let entry = self
            .0
            .get(&(table, namespace.unwrap_or_default(), key.to_owned()));
        entry.map_or(0.0, |entry| entry.total)
    }
}

fn identity(app: &DynamicApp) -> [&str; 3] {
    [app.kind(), namespace(app), app.name()]
}

/// Objects with no namespace share the empty one.
fn namespace(app: &DynamicApp) -> &str {
    app.namespace().unwrap_or_default()
}

impl<'a> Neighbours<'a> {
    pub(crate) fn new(
        catalog: &'a Catalog,
        set: &'a [DynamicApp],
        existing: &'a [DynamicApp],
        add_to_index: fn(&'a DynamicApp, &mut Index<'a>),
    ) -> Self {
        let by_identity = |app| (identity(app), app);
        let mut untouched: HashSet<_> = existing.iter().map(identity).collect();
        if !untouched.is_empty() {
            for app in set {
                untouched.remove(&identity(app));
            }
        }
        let mut all = Self {
            catalog,
            index: Index::default(),
            existing: existing.iter().map(by_identity).collect(),
            current: existing
                .iter()
                .chain(set.iter().rev())
                .map(by_identity)
                .collect(),
            untouched,
            by_release: HashMap::with_capacity(existing.len() + set.len()),
        };
        for app in existing.iter().chain(set) {
            if let Some(definition) = catalog.get(app.kind()) {
                let release = definition.release_name(app.name());
                all.by_release
                    .entry((namespace(app), release))
                    .or_insert(app);
            }
            if all.is_current(app) {
                add_to_index(app, &mut all.index);
            }
        }
        all
    }

    /// Whether this very object stands for its identity: it is neither replaced nor a duplicate.
    pub(crate) fn is_current(&self, app: &DynamicApp) -> bool {
        self.find(app.kind(), app, app.name())
            .is_some_and(|current| std::ptr::eq(current, app))
    }

    pub(crate) fn replaced_by(&self, app: &DynamicApp) -> Option<&'a DynamicApp> {
        self.existing.get(&identity(app)).copied()
    }

    pub(crate) fn is_written(&self, app: &DynamicApp) -> bool {
        !self.untouched.contains(&identity(app))
    }

    /// An object in the same namespace as another.
    pub(crate) fn find(
        &self,
        kind: &str,
        beside: &DynamicApp,
        name: &str,
    ) -> Option<&'a DynamicApp> {
        self.current.get(&[kind, namespace(beside), name]).copied()
    }

    /// The first object, in the same namespace as another, whose Helm release has this name.
    pub(crate) fn release_holder(
        &self,
        beside: &DynamicApp,
        release: String,
    ) -> Option<&'a DynamicApp> {
        self.by_release.get(&(namespace(beside), release)).copied()
    }
}
