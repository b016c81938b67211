use cozystack_schema::Release;

use super::App;
use crate::Severity;

pub(super) const ONLY_1_6: &[Release] = &[Release::V1_6];
pub(super) const SINCE_1_7: &[Release] = &[Release::V1_7, Release::Next];

pub(super) type Judge = fn(&App<'_>);

/// One row of a table of rules.
#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    pub(super) id: &'static str,
    pub(super) summary: &'static str,
    pub(super) severity: Severity,
    releases: &'static [Release],
    pub(super) trigger: Trigger,
    pub(super) judge: Judge,
}

/// What a spec must hold for a rule to fire, so that most specs skip most rules.
#[derive(Clone, Copy)]
pub(super) enum Trigger {
    Always,
    Key(&'static str),
    Null,
}

/// The rules of some kinds.
pub(super) struct Table {
    /// No kinds means every kind, third-party ones too.
    pub(super) kinds: &'static [&'static str],
    pub(super) rules: &'static [Builtin],
    releases: &'static [Release],
    within: &'static str,
}

/// The rows of one table that hold on one release.
pub(crate) struct Section {
    /// The places of the spec that the rules judge, one by one.
    pub(super) within: &'static str,
    pub(super) rules: Vec<&'static Builtin>,
}

pub(super) const fn error(id: &'static str, summary: &'static str, judge: Judge) -> Builtin {
    Builtin {
        judge,
        ..described(Severity::Error, id, summary)
    }
}

pub(super) const fn warning(id: &'static str, summary: &'static str, judge: Judge) -> Builtin {
    Builtin {
        judge,
        ..described(Severity::Warning, id, summary)
    }
}

/// A rule that other code reports.
pub(super) const fn described(
    severity: Severity,
    id: &'static str,
    summary: &'static str,
) -> Builtin {
    Builtin {
        id,
        summary,
        severity,
        releases: Release::ALL,
        trigger: Trigger::Always,
        judge: |_| {},
    }
}

impl Builtin {
    pub(super) const fn on(self, releases: &'static [Release]) -> Self {
        Self { releases, ..self }
    }

    /// The same rule, for another place.
    pub(super) const fn judged_by(self, judge: Judge) -> Self {
        Self { judge, ..self }
    }

    /// The rule only runs where this key was written.
    pub(super) const fn given(self, key: &'static str) -> Self {
        Self {
            trigger: Trigger::Key(key),
            ..self
        }
    }

    /// The rule only runs if the spec holds a null.
    pub(super) const fn given_null(self) -> Self {
        Self {
            trigger: Trigger::Null,
            ..self
        }
    }
}

impl Table {
    pub(super) const fn of(kinds: &'static [&'static str], rules: &'static [Builtin]) -> Self {
        Self {
            kinds,
            rules,
            releases: Release::ALL,
            within: "",
        }
    }

    pub(super) const fn on(self, releases: &'static [Release]) -> Self {
        Self { releases, ..self }
    }

    /// The rules judge each place that a pattern names, such as `nodeGroups.*`.
    pub(super) const fn within(self, within: &'static str) -> Self {
        Self { within, ..self }
    }

    pub(super) fn runs(&self, rule: &Builtin, release: Release) -> bool {
        self.releases.contains(&release) && rule.releases.contains(&release)
    }

    pub(super) fn section(&self, kind: &str, release: Release) -> Option<Section> {
        if !self.kinds.is_empty() && !self.kinds.contains(&kind) {
            return None;
        }
        let rules = self.rules.iter().filter(|rule| self.runs(rule, release));
        let section = Section {
            within: self.within,
            rules: rules.collect(),
        };
        (!section.rules.is_empty()).then_some(section)
    }
}
