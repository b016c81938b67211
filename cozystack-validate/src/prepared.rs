use std::sync::OnceLock;

use cozystack_schema::{Catalog, Definition};

use crate::{
    rules::{self, Section},
    schema::SchemaStage,
};

/// A catalog whose kinds are each made ready for checking on first use.
pub(crate) struct PreparedCatalog {
    pub(crate) catalog: Catalog,
    /// Few enough that a scan, which compares lengths first, beats a map.
    kinds: Vec<(String, OnceLock<Box<PreparedKind>>)>,
}

pub(crate) struct PreparedKind {
    pub(crate) definition: Definition,
    pub(crate) schema: SchemaStage,
    pub(crate) object_rules: Vec<Section>,
    pub(crate) relation_rules: Vec<Section>,
}

impl PreparedCatalog {
    pub(crate) fn new(catalog: Catalog) -> Self {
        let slot = |definition: &Definition| (definition.kind().to_owned(), OnceLock::new());
        Self {
            kinds: catalog.definitions().map(slot).collect(),
            catalog,
        }
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&PreparedKind> {
        let (_, slot) = self.kinds.iter().find(|(name, _)| name == kind)?;
        if let Some(prepared) = slot.get() {
            return Some(prepared);
        }
        let (definition, release) = (self.catalog.get(kind)?, self.catalog.release());
        Some(slot.get_or_init(|| {
            Box::new(PreparedKind {
                definition: definition.clone(),
                schema: SchemaStage::new(definition, release),
                object_rules: rules::of_one_object(kind, release),
                relation_rules: rules::across_objects(kind, release),
            })
        }))
    }
}
