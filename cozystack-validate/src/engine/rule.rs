use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, PlatformVersion, Release, VersionRange};

use super::{context::Context, neighbours::Index, trace::Label};
use crate::Severity;

type CheckFn = fn(&Context<'_>);

/// A rule: its id, where it holds, and the function that checks it.
#[derive(Clone, Copy)]
pub(crate) struct BuiltinRule {
    pub(crate) label: Label,
    /// When it fires, in one line.
    pub(crate) summary: &'static str,
    pub(crate) versions: VersionRange,
    /// Which kinds it is for, if that follows from their facts.
    pub(crate) kinds: Option<fn(&Definition) -> bool>,
    pub(super) trigger: Trigger,
    pub(super) check: CheckFn,
}

/// What a spec must hold for a rule to fire, so that most specs skip most rules.
#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Always,
    Key(&'static str),
    Null,
}

impl BuiltinRule {
    /// A rule on what the platform is known to refuse.
    pub(crate) const fn error(id: &'static str, summary: &'static str, check: CheckFn) -> Self {
        Self::described(Severity::Error, id, summary).checked_by(check)
    }

    /// A rule on what is probably not meant.
    pub(crate) const fn warning(id: &'static str, summary: &'static str, check: CheckFn) -> Self {
        Self::described(Severity::Warning, id, summary).checked_by(check)
    }

    /// A rule that other code reports.
    pub(crate) const fn described(
        severity: Severity,
        id: &'static str,
        summary: &'static str,
    ) -> Self {
        Self {
            label: Label { id, severity },
            summary,
            versions: VersionRange::ALL,
            kinds: None,
            trigger: Trigger::Always,
            check: |_| {},
        }
    }

    /// The same rule, for another place.
    pub(crate) const fn checked_by(self, check: CheckFn) -> Self {
        Self { check, ..self }
    }

    /// The rule holds from this line on, so every later release inherits it.
    pub(crate) const fn since(self, release: Release) -> Self {
        self.on(VersionRange::since(PlatformVersion::line(release)))
    }

    /// The rule only holds on the lines before this one.
    pub(crate) const fn before(self, release: Release) -> Self {
        self.on(VersionRange::before(PlatformVersion::line(release)))
    }

    /// The rule only holds on these patches.
    pub(crate) const fn on(self, versions: VersionRange) -> Self {
        Self {
            versions: self.versions.and(versions),
            ..self
        }
    }

    /// The rule is for the kinds whose facts pass this test.
    pub(crate) const fn for_kinds(self, test: fn(&Definition) -> bool) -> Self {
        Self {
            kinds: Some(test),
            ..self
        }
    }

    /// The rule only runs where this key was written.
    pub(crate) const fn when_written(self, key: &'static str) -> Self {
        Self {
            trigger: Trigger::Key(key),
            ..self
        }
    }

    /// The rule only runs if the spec holds a null.
    pub(crate) const fn when_null(self) -> Self {
        Self {
            trigger: Trigger::Null,
            ..self
        }
    }
}

/// Rules that check the same places of a spec.
#[derive(Clone, Copy)]
pub(crate) struct RuleSet {
    rules: &'static [BuiltinRule],
    versions: VersionRange,
    within: &'static str,
}

/// The rules of a set that hold for one kind and version.
pub(crate) struct Section {
    pub(super) within: &'static str,
    pub(super) rules: Vec<BuiltinRule>,
}

impl RuleSet {
    pub(crate) const fn new(rules: &'static [BuiltinRule]) -> Self {
        Self {
            rules,
            versions: VersionRange::ALL,
            within: "",
        }
    }

    pub(crate) const fn since(self, release: Release) -> Self {
        Self {
            versions: VersionRange::since(PlatformVersion::line(release)),
            ..self
        }
    }

    pub(crate) const fn before(self, release: Release) -> Self {
        Self {
            versions: VersionRange::before(PlatformVersion::line(release)),
            ..self
        }
    }

    /// The rules check each place that a pattern names, such as `nodeGroups.*`.
    pub(crate) const fn within(self, within: &'static str) -> Self {
        Self { within, ..self }
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = BuiltinRule> {
        self.rules.iter().map(|rule| rule.on(self.versions))
    }

    pub(crate) fn section(
        &self,
        definition: &Definition,
        version: PlatformVersion,
    ) -> Option<Section> {
        let holds = |rule: &BuiltinRule| {
            rule.versions.overlaps(version) && rule.kinds.is_none_or(|test| test(definition))
        };
        let rules: Vec<_> = self.rules().filter(holds).collect();
        (!rules.is_empty()).then_some(Section {
            within: self.within,
            rules,
        })
    }
}

/// What is peculiar to one kind.
pub(crate) struct KindRules {
    pub(crate) kind: &'static str,
    /// The rules on one object.
    pub(crate) rules: &'static [RuleSet],
    /// The rules across objects.
    pub(crate) relations: RuleSet,
    /// The kinds whose objects those rules need, in the same namespace.
    pub(crate) related_kinds: &'static [&'static str],
    /// The top-level fields of this kind that any rule across objects reads.
    pub(crate) shared_fields: &'static [&'static str],
    /// Files an object under the keys by which those rules look for it.
    pub(crate) index: for<'a> fn(&'a DynamicApp, &mut Index<'a>),
}

impl KindRules {
    /// A kind with no rules across objects.
    pub(crate) const fn new(kind: &'static str, rules: &'static [RuleSet]) -> Self {
        Self {
            kind,
            rules,
            relations: RuleSet::new(&[]),
            related_kinds: &[],
            shared_fields: &[],
            index: |_, _| {},
        }
    }
}
