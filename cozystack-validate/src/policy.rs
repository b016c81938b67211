use cozystack_schema::PathPattern;

use crate::{Finding, Severity};

/// What the caller has allowed and denied. The last setting that matches a finding counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy(Vec<Setting>);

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
        self.0.push(Setting { rule, paths, level });
    }

    pub(crate) fn apply(&self, finding: Finding) -> Option<Finding> {
        let matches =
            |each: &&Setting| each.rule == finding.rule && each.paths.covers(&finding.path);
        match self.0.iter().rfind(matches).map(|setting| setting.level) {
            None => Some(finding),
            Some(Level::Allow) => None,
            Some(Level::Deny) => Some(Finding {
                severity: Severity::Error,
                ..finding
            }),
        }
    }
}
