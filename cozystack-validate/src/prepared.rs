use std::sync::OnceLock;

use cozystack_schema::{Catalog, Definition};

use crate::checker::KindChecker;

/// A catalog whose kinds are each made ready for checking on first use.
pub(crate) struct PreparedCatalog {
    pub(crate) catalog: Catalog,
    /// Few enough that a scan, which compares lengths first, beats a map.
    kinds: Vec<(String, OnceLock<Box<KindChecker>>)>,
}

impl PreparedCatalog {
    pub(crate) fn new(catalog: Catalog) -> Self {
        let slot = |definition: &Definition| (definition.kind().to_owned(), OnceLock::new());
        Self {
            kinds: catalog.definitions().map(slot).collect(),
            catalog,
        }
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&KindChecker> {
        let (_, slot) = self.kinds.iter().find(|(name, _)| name == kind)?;
        if let Some(prepared) = slot.get() {
            return Some(prepared);
        }
        let definition = self.catalog.get(kind)?;
        Some(slot.get_or_init(|| Box::new(KindChecker::new(definition, self.catalog.version()))))
    }
}
