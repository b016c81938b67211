use cozystack_schema::{Path, PathPattern};

use super::unknown_rule::UnknownRule;
use crate::{
    Finding,
    rule_ids::{self, ALLOW_ANNOTATION},
};

/// What an object's annotation allows.
#[derive(Default)]
pub(crate) struct Allowances<'a> {
    allowed: Vec<(&'a str, PathPattern)>,
    /// What is wrong with the annotation itself.
    pub(crate) faults: Vec<Finding>,
}

impl<'a> Allowances<'a> {
    pub(crate) fn parse(value: &'a str) -> Self {
        let at = || {
            Path::root()
                .key("metadata")
                .key("annotations")
                .key(ALLOW_ANNOTATION)
        };
        let mut all = Self::default();
        for entry in entries(value) {
            match parse_entry(entry).map(|(id, paths)| (UnknownRule::of(id), id, paths)) {
                Ok((None, id, paths)) => all.allowed.push((id, paths)),
                Ok((Some(unknown), ..)) => all.faults.push(unknown.to_finding(at())),
                Err(advice) => {
                    all.faults
                        .push(Finding::error(rule_ids::BAD_ANNOTATION, at(), advice))
                }
            }
        }
        all
    }

    pub(crate) fn allows(&self, finding: &Finding) -> bool {
        self.allowed
            .iter()
            .any(|(id, paths)| *id == finding.rule && paths.covers(&finding.path))
    }
}

/// A key in double quotes may hold a comma.
fn entries(value: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let is_separator = move |character| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        character == '\n' || character == ',' && !is_quoted
    };
    value
        .split(is_separator)
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
}

fn parse_entry(entry: &str) -> Result<(&str, PathPattern), String> {
    let Some((id, rest)) = entry.split_once(char::is_whitespace) else {
        return Ok((entry, PathPattern::default()));
    };
    let Some(path) = rest.trim_start().strip_prefix("at ") else {
        return Err(format!(
            "{entry:?} is neither `RULE` nor `RULE at PATH`; put commas between the entries"
        ));
    };
    let paths: PathPattern = path
        .trim_start()
        .parse()
        .map_err(|error| format!("{error}"))?;
    if ["spec", "metadata", "kind"]
        .into_iter()
        .any(|top| paths.touches(&Path::root().key(top)))
    {
        Ok((id, paths))
    } else {
        Err(format!(
            "no finding stands at `{paths}`; begin the path with `spec` or `metadata`"
        ))
    }
}
