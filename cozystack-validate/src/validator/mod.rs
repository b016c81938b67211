mod checks;
mod lint;
mod partial;

use std::{fmt, sync::Arc};

use cozystack_models::Application;
use cozystack_schema::{Catalog, PathPattern};

pub(crate) use self::partial::Partial;
use crate::{
    ALLOW_ANNOTATION, ClusterFacts, Finding, Findings, Rule, UnknownRule,
    checker::Checkers,
    kinds,
    policy::{Allowances, Level, Policy},
};

/// Tells what a platform would refuse or silently ignore, with no I/O.
///
/// It checks an application as given, without expanding it. No error rests on a fact that it was
/// not told. Making and cloning one are cheap: a kind's schema is compiled on first use, and clones
/// share the result.
///
/// ```
/// use cozystack::{DynamicApp, Release, catalog, validate::Validator};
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
    kinds: Arc<Checkers>,
    settings: Arc<Settings>,
}

#[derive(Clone, Default)]
struct Settings {
    policy: Policy,
    unknown: Vec<PathPattern>,
    facts: ClusterFacts,
    rules: Vec<Arc<dyn Rule>>,
    ignores_annotations: bool,
}

impl Validator {
    /// A validator for the catalog's kinds, with the rules of its release.
    ///
    /// If the catalog names a line such as 1.6, an error needs every known patch to refuse the spec.
    pub fn new(catalog: Catalog) -> Self {
        Self {
            kinds: Arc::new(Checkers::new(catalog)),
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

    /// Adds to what is known about the cluster. Lists are joined, and of two answers to one question
    /// the later counts.
    #[must_use]
    pub fn with_facts(self, facts: ClusterFacts) -> Self {
        self.edit(|settings| settings.facts.extend(facts))
    }

    /// Adds a rule of the caller's own.
    #[must_use]
    pub fn with_rule(self, rule: impl Rule) -> Self {
        self.edit(|settings| settings.rules.push(Arc::new(rule)))
    }

    /// Silences a rule. Of several settings that match a finding, the last counts.
    ///
    /// An id that no rule has gets a warning in each check: see [`unknown_rules`](Self::unknown_rules).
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

    /// Names paths, such as `spec.cluster` or `metadata.name`, whose values are not known yet.
    ///
    /// They may be absent or hold any placeholder. Only the rules that read them fall silent.
    #[must_use]
    pub fn not_known_yet(self, paths: PathPattern) -> Self {
        self.edit(|settings| settings.unknown.push(paths))
    }

    /// Gives an object's [`ALLOW_ANNOTATION`] no effect, for objects that come from someone else.
    #[must_use]
    pub fn ignoring_allow_annotations(self) -> Self {
        self.edit(|settings| settings.ignores_annotations = true)
    }

    fn edit(mut self, edit: impl FnOnce(&mut Settings)) -> Self {
        edit(Arc::make_mut(&mut self.settings));
        self
    }

    /// The catalog that it checks by.
    pub fn catalog(&self) -> &Catalog {
        &self.kinds.catalog
    }

    /// The ids that were allowed or denied and that no rule has.
    ///
    /// A rule of your own names its id only when it fires. So once there is one, this only lists
    /// the ids that look like a misspelling of a built-in one.
    pub fn unknown_rules(&self) -> Vec<UnknownRule> {
        let is_unknown =
            |rule: &&UnknownRule| self.settings.rules.is_empty() || rule.nearest.is_some();
        self.settings
            .policy
            .unknown_rules
            .iter()
            .filter(is_unknown)
            .cloned()
            .collect()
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

    /// Names the application in findings from elsewhere, and applies what was allowed and denied,
    /// by this validator and by the application's annotation.
    pub fn apply_settings(
        &self,
        app: &impl Application,
        found: impl IntoIterator<Item = Finding>,
    ) -> Findings {
        let allowances = self.allowances(app);
        let standing = found
            .into_iter()
            .filter(|finding| !allowances.allows(finding));
        self.apply_policy(standing.map(|finding| finding.about(app)))
    }

    /// Applies what was allowed and denied to findings from elsewhere, such as a file's.
    pub(crate) fn apply_policy(&self, findings: impl IntoIterator<Item = Finding>) -> Findings {
        findings
            .into_iter()
            .filter_map(|finding| self.settings.policy.apply(finding))
            .collect()
    }

    fn allowances<'a>(&self, app: &'a impl Application) -> Allowances<'a> {
        let annotations = app
            .metadata()
            .annotations
            .as_ref()
            .filter(|_| !self.settings.ignores_annotations);
        let value = annotations.and_then(|all| all.get(ALLOW_ANNOTATION));
        value
            .map(|value| Allowances::parse(value))
            .unwrap_or_default()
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
