//! The later release's verdict on the converted applications.

use std::{cell::LazyCell, collections::HashSet};

use cozystack_models::DynamicApp;
use cozystack_schema::Path;

use super::{
    conversion::{Conversion, UpgradeReport},
    draft::Draft,
    note::{Topic, UpgradeNote},
};
use crate::{Finding, Findings, Validator};

/// An object's position, a rule and a path.
type ErrorKey = (usize, String, Path);

pub(super) fn validate(
    from: &Validator,
    to: &Validator,
    given: &[DynamicApp],
    mut drafts: Vec<Draft>,
) -> Conversion {
    let applications: Vec<_> = drafts.iter().map(|draft| draft.app.clone()).collect();
    let on_create = to.check_set(&applications, &[]);
    if on_create.has_errors() {
        let before = error_keys(&from.check_set(given, &[]));
        let on_update = LazyCell::new(|| error_keys(&to.check_set(&applications, &applications)));
        for error in on_create.errors() {
            let draft = &mut drafts[error.object.unwrap_or_default()];
            let mut note = UpgradeNote {
                rule: Some(error.rule.clone()),
                ..draft.describe(Topic::NewError, error.path.clone(), error.message.clone())
            };
            if before.contains(&(note.source, error.rule.clone(), note.source_path.clone())) {
                note.topic = Topic::OldError;
            } else if to.catalog().get(&note.kind).is_none() {
                note.topic = Topic::KindRemoved;
            } else if !on_update.contains(&error_key(error)) {
                note.message.push_str(
                    " (one that exists already keeps working, but could not be created again)",
                );
            }
            draft.notes.push(note);
        }
    }
    Conversion {
        applications,
        sources: drafts.iter().map(|draft| draft.source).collect(),
        report: UpgradeReport(drafts.into_iter().flat_map(|draft| draft.notes).collect()),
    }
}

fn error_keys(findings: &Findings) -> HashSet<ErrorKey> {
    findings.errors().map(error_key).collect()
}

fn error_key(error: &Finding) -> ErrorKey {
    (
        error.object.unwrap_or_default(),
        error.rule.clone(),
        error.path.clone(),
    )
}
