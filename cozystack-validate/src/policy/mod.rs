//! What the caller, and an object's own annotation, have allowed and denied.

mod annotation;
mod unknown_rule;

use cozystack_schema::PathPattern;

pub(crate) use self::annotation::Allowances;
pub use self::unknown_rule::UnknownRule;
use crate::{Finding, Severity};

/// The caller's settings. The last one that matches a finding counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    settings: Vec<Setting>,
    /// The ids among them that no built-in rule has.
    pub(crate) unknown_rules: Vec<UnknownRule>,
}

#[derive(Clone, Debug)]
struct Setting {
    rule: String,
    paths: PathPattern,
    level: Level,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Allow,
    Deny,
}

impl Policy {
    pub(crate) fn add(&mut self, level: Level, rule: String, paths: PathPattern) {
        if !self.unknown_rules.iter().any(|unknown| unknown.id == rule) {
            self.unknown_rules.extend(UnknownRule::of(&rule));
        }
        self.settings.push(Setting { rule, paths, level });
    }

    pub(crate) fn apply(&self, finding: Finding) -> Option<Finding> {
        match self.level(&finding) {
            None => Some(finding),
            Some(Level::Allow) => None,
            Some(Level::Deny) => Some(Finding {
                severity: Severity::Error,
                ..finding
            }),
        }
    }

    pub(crate) fn allows(&self, finding: &Finding) -> bool {
        matches!(self.level(finding), Some(Level::Allow))
    }

    fn level(&self, finding: &Finding) -> Option<Level> {
        let matches =
            |each: &&Setting| each.rule == finding.rule && each.paths.covers(&finding.path);
        self.settings
            .iter()
            .rfind(matches)
            .map(|setting| setting.level)
    }
}
