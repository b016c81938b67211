use std::{fmt, sync::Arc};

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Catalog, PathPattern};
use serde_json::Value;

use crate::{
    Candidate, ClusterFacts, Finding, Findings, Rule,
    common::other_releases::unknown_kind,
    engine::Neighbours,
    kinds,
    policy::{Level, Policy},
    prepared::PreparedCatalog,
};

/// Tells what a platform would refuse or silently ignore, with no I/O.
///
/// It checks an application as given, without expanding it. No error rests on a fact that it was
/// not told. Making and cloning one are cheap: a kind's schema is compiled on first use, and clones
/// share the result.
///
/// ```
/// use cozystack_models::{DynamicApp, catalog};
/// use cozystack_schema::Release;
/// use cozystack_validate::Validator;
///
/// let validator = Validator::new(catalog::builtin(Release::V1_7));
/// let mut cache = DynamicApp::new("Redis", "cache");
/// cache.spec = serde_json::json!({"size": "1GB"});
///
/// let findings = validator.check(&cache);
/// let error = findings.errors().next().unwrap();
/// assert_eq!(error.rule, "schema.pattern");
/// assert_eq!(error.path.to_string(), "spec.size");
/// ```
#[derive(Clone)]
pub struct Validator {
    kinds: Arc<PreparedCatalog>,
    settings: Arc<Settings>,
}

#[derive(Clone, Default)]
struct Settings {
    policy: Policy,
    unknown: Vec<PathPattern>,
    facts: ClusterFacts,
    rules: Vec<Arc<dyn Rule>>,
}

impl Validator {
    /// A validator for the catalog's kinds, with the chart rules of its release.
    pub fn new(catalog: Catalog) -> Self {
        Self {
            kinds: Arc::new(PreparedCatalog::new(catalog)),
            settings: Arc::default(),
        }
    }

    /// The same settings on another catalog.
    #[must_use]
    pub fn with_catalog(self, catalog: Catalog) -> Self {
        Self {
            settings: self.settings,
            ..Self::new(catalog)
        }
    }

    /// Replaces what is known about the cluster.
    #[must_use]
    pub fn with_facts(self, facts: ClusterFacts) -> Self {
        self.edit(|settings| settings.facts = facts)
    }

    /// Adds a rule of the caller's own.
    #[must_use]
    pub fn with_rule(self, rule: impl Rule) -> Self {
        self.edit(|settings| settings.rules.push(Arc::new(rule)))
    }

    /// Silences a rule. Of several settings that match a finding, the last counts.
    #[must_use]
    pub fn allow(self, rule: impl Into<String>) -> Self {
        self.allow_at(rule, PathPattern::default())
    }

    /// Silences a rule at and below some paths, such as `spec.users.*`.
    #[must_use]
    pub fn allow_at(self, rule: impl Into<String>, paths: PathPattern) -> Self {
        self.edit(|settings| settings.policy.add(Level::Allow, rule.into(), paths))
    }

    /// Makes a rule's findings errors.
    #[must_use]
    pub fn deny(self, rule: impl Into<String>) -> Self {
        self.deny_at(rule, PathPattern::default())
    }

    /// Makes a rule's findings errors at and below some paths.
    #[must_use]
    pub fn deny_at(self, rule: impl Into<String>, paths: PathPattern) -> Self {
        self.edit(|settings| settings.policy.add(Level::Deny, rule.into(), paths))
    }

    /// Marks paths, such as `spec.cluster` or `metadata.name`, whose values are not known yet.
    ///
    /// They may be absent or hold any placeholder. Only the rules that read them fall silent.
    #[must_use]
    pub fn not_known_yet(self, paths: PathPattern) -> Self {
        self.edit(|settings| settings.unknown.push(paths))
    }

    fn edit(mut self, edit: impl FnOnce(&mut Settings)) -> Self {
        edit(Arc::make_mut(&mut self.settings));
        self
    }

    /// The catalog that it checks by.
    pub fn catalog(&self) -> &Catalog {
        &self.kinds.catalog
    }

    /// Checks one application alone, as a first install.
    pub fn check(&self, app: &impl Application) -> Findings {
        self.finish(app, self.alone(app, &app.spec_json(), None))
    }

    /// Runs only the schema stage: the spec over the chart's defaults, against the kind's schema.
    pub fn check_schema(&self, app: &impl Application) -> Findings {
        let found = match self.kinds.get(app.kind()) {
            Some(kind) => {
                let spec = app.spec_json();
                kind.schema
                    .check(Some(app.name()), &spec, &self.settings.unknown, None)
                    .errors
            }
            None => vec![unknown_kind(app.kind(), self.catalog())],
        };
        self.finish(app, found)
    }

    /// Checks a write, beside the applications that exist.
    ///
    /// `old` is the configuration that it replaces. With it, a field of another release that stays
    /// as it was is only a warning, the rules on creation are off, and those on transitions are on.
    pub fn check_write(
        &self,
        app: &impl Application,
        old: Option<&DynamicApp>,
        existing: &[DynamicApp],
    ) -> Findings {
        let written = app.as_dynamic();
        let neighbours = Neighbours::new(
            self.catalog(),
            std::slice::from_ref(&written),
            existing,
            kinds::add_to_index,
        );
        let old = old.map(|old| &old.spec);
        let mut found = self.alone(app, &written.spec, old);
        found.extend(self.beside(&written, old, &neighbours));
        self.finish(app, found)
    }

    /// Checks each application of a set, and the rules across them.
    ///
    /// One of `existing` with the same kind, namespace and name is the configuration that it
    /// replaces. Only the set gets findings, each with its position as [`Finding::object`].
    pub fn check_set(&self, set: &[DynamicApp], existing: &[DynamicApp]) -> Findings {
        self.each_of(set, existing, |app, old| self.alone(app, &app.spec, old))
    }

    /// Like [`check_set`](Self::check_set), with only the rules across objects.
    pub fn check_relations(&self, set: &[DynamicApp], existing: &[DynamicApp]) -> Findings {
        self.each_of(set, existing, |_, _| Vec::new())
    }

    /// The kinds whose objects, in the same namespace, the rules across objects need for this kind.
    pub fn related_kinds(&self, kind: &str) -> Vec<&str> {
        let served = |kind: &&str| self.catalog().get(kind).is_some();
        kinds::get(kind)
            .map_or(&[][..], |kind| kind.related_kinds)
            .iter()
            .copied()
            .filter(served)
            .collect()
    }

    /// Applies what was allowed and denied to findings from elsewhere, such as a file's.
    pub(crate) fn apply_policy(&self, findings: impl IntoIterator<Item = Finding>) -> Findings {
        findings
            .into_iter()
            .filter_map(|finding| self.settings.policy.apply(finding))
            .collect()
    }

    fn each_of(
        &self,
        set: &[DynamicApp],
        existing: &[DynamicApp],
        alone: impl Fn(&DynamicApp, Option<&Value>) -> Vec<Finding>,
    ) -> Findings {
        let neighbours = Neighbours::new(self.catalog(), set, existing, kinds::add_to_index);
        let check = |(position, app)| {
            let old = neighbours.replaced_by(app).map(|old| &old.spec);
            let mut found = alone(app, old);
            found.extend(self.beside(app, old, &neighbours));
            let placed = move |finding| Finding {
                object: Some(position),
                ..finding
            };
            self.finish(app, found).into_iter().map(placed)
        };
        set.iter().enumerate().flat_map(check).collect()
    }

    fn alone(&self, app: &impl Application, spec: &Value, old: Option<&Value>) -> Vec<Finding> {
        let Some(kind) = self.kinds.get(app.kind()) else {
            return vec![unknown_kind(app.kind(), self.catalog())];
        };
        let Settings {
            unknown,
            facts,
            rules,
            ..
        } = &*self.settings;
        let mut found = kind.check(&kind.subject(app, spec, old, facts, unknown));
        let candidate = Candidate::new(app, &kind.definition, spec, old, unknown);
        found.extend(
            rules
                .iter()
                .flat_map(|rule| candidate.checked_by(rule.as_ref())),
        );
        found
    }

    fn beside(&self, app: &DynamicApp, old: Option<&Value>, all: &Neighbours<'_>) -> Vec<Finding> {
        let Settings { unknown, facts, .. } = &*self.settings;
        let Some(kind) = self.kinds.get(app.kind()) else {
            return Vec::new();
        };
        kind.check_relations(&kind.subject(app, &app.spec, old, facts, unknown), app, all)
    }

    fn finish(&self, app: &impl Application, found: Vec<Finding>) -> Findings {
        if found.is_empty() {
            return Findings::new();
        }
        self.apply_policy(found.into_iter().map(|finding| finding.about(app)))
    }
}

impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validator")
            .field("catalog", self.catalog())
            .field("policy", &self.settings.policy)
            .field("not_known_yet", &self.settings.unknown)
            .field("facts", &self.settings.facts)
            .field("own_rules", &self.settings.rules.len())
            .finish()
    }
}
