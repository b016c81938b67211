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
    pub(super) releases: &'static [Release],
    /// A top-level key without which the rule cannot fire, so that most specs skip it.
    pub(super) trigger: Option<&'static str>,
    pub(super) judge: Judge,
}

/// The rules of some kinds. No kinds means every kind, third-party ones too.
pub(super) struct Table(
    pub(super) &'static [&'static str],
    pub(super) &'static [Builtin],
);

pub(super) const fn error(id: &'static str, summary: &'static str, judge: Judge) -> Builtin {
    Builtin {
        id,
        summary,
        severity: Severity::Error,
        releases: Release::ALL,
        trigger: None,
        judge,
    }
}

pub(super) const fn warning(id: &'static str, summary: &'static str, judge: Judge) -> Builtin {
    Builtin {
        severity: Severity::Warning,
        ..error(id, summary, judge)
    }
}

impl Builtin {
    pub(super) const fn on(self, releases: &'static [Release]) -> Self {
        Self { releases, ..self }
    }

    /// The rule only runs if the spec has this top-level key.
    pub(super) const fn given(self, key: &'static str) -> Self {
        Self {
            trigger: Some(key),
            ..self
        }
    }
}
