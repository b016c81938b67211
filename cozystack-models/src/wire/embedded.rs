use std::sync::OnceLock;

use cozystack_schema::{__private::Overlay, Definition, Mark, PlatformVersion, Release};

/// What generated code knows of a kind.
#[derive(Debug)]
pub struct Embedded {
    pub(crate) names: [&'static str; 3],
    pub(crate) overlay: Overlay,
    /// The schema of each line's first known patch. Oldest first, and never empty.
    lines: &'static [(Release, &'static str)],
    /// Each later patch that changes the schema, oldest first.
    patches: &'static [(PlatformVersion, &'static str)],
    definitions: OnceLock<Vec<(PlatformVersion, Definition)>>,
}

impl Embedded {
    /// `names` are the kind, the plural and the prefix of its Helm releases.
    pub const fn new(
        names: [&'static str; 3],
        lines: &'static [(Release, &'static str)],
        marks: &'static [(&'static str, Mark)],
    ) -> Self {
        assert!(!lines.is_empty());
        Self {
            names,
            overlay: Overlay {
                marks,
                ..Overlay::EMPTY
            },
            lines,
            patches: &[],
            definitions: OnceLock::new(),
        }
    }

    /// Adds the schemas that begin at a later patch of a line.
    pub const fn with_patches(
        mut self,
        patches: &'static [(PlatformVersion, &'static str)],
    ) -> Self {
        self.patches = patches;
        self
    }

    /// Adds the overlay's facts, as JSON.
    pub const fn with_facts(mut self, json: &'static str) -> Self {
        self.overlay.facts = json;
        self
    }

    /// Adds the doc lines by pattern, as JSON.
    pub const fn with_docs(mut self, json: &'static str) -> Self {
        self.overlay.docs = json;
        self
    }

    /// Each definition with the version at which it begins, oldest first.
    pub(crate) fn definitions(&self) -> &[(PlatformVersion, Definition)] {
        self.definitions.get_or_init(|| {
            let lines = self
                .lines
                .iter()
                .map(|(line, json)| ((*line).into(), *json));
            let mut all: Vec<_> = (lines.chain(self.patches.iter().copied()))
                .map(|(start, json)| (start, Definition::embedded(self.names, json, self.overlay)))
                .collect();
            all.sort_by_key(|(start, _)| *start);
            all
        })
    }

    /// A line gives the definition of its first known patch.
    pub(crate) fn served_by(&self, version: PlatformVersion) -> Option<&Definition> {
        let mut all = self.definitions().iter();
        let (start, definition) = all.rfind(|(start, _)| *start <= version)?;
        (start.release() == version.release()).then_some(definition)
    }

    pub(crate) fn newest(&self) -> &Definition {
        let (_, newest) = self.definitions().last().expect("a kind has a schema");
        newest
    }
}

/// A definition with an empty schema, which masks by the names of keys alone.
pub(crate) fn blank_definition(kind: &str) -> Definition {
    Definition::embedded([kind, "", ""], "{}", Overlay::EMPTY)
}
