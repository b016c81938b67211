//! The later release's verdict on the converted applications.

use std::{cell::LazyCell, collections::HashSet};

use cozystack_models::DynamicApp;
use cozystack_schema::Path;

use super::{Conversion, Topic, Upgrade, UpgradeNote, UpgradeReport, draft::Draft};
use crate::{Finding, Findings};

/// An object's position, a rule and a path.
type Fault = (usize, String, Path);

pub(super) fn judge(upgrade: &Upgrade, given: &[DynamicApp], mut drafts: Vec<Draft>) -> Conversion {
    let applications: Vec<_> = drafts.iter().map(|draft| draft.app.clone()).collect();
    let on_create = upgrade.to.check_set(&applications, &[]);
    if on_create.has_errors() {
        let before = faults(&upgrade.from.check_set(given, &[]));
        let on_update =
            LazyCell::new(|| faults(&upgrade.to.check_set(&applications, &applications)));
        for error in on_create.errors() {
            let draft = &mut drafts[error.object.unwrap_or_default()];
            let mut note = UpgradeNote {
                rule: Some(error.rule.clone()),
                ..draft.describe(Topic::NewError, error.path.clone(), error.message.clone())
            };
            if before.contains(&(note.source, error.rule.clone(), note.source_path.clone())) {
                note.topic = Topic::OldError;
            } else if upgrade.to.catalog().get(&note.kind).is_none() {
                note.topic = Topic::KindRemoved;
            } else if !on_update.contains(&fault(error)) {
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

fn faults(findings: &Findings) -> HashSet<Fault> {
    findings.errors().map(fault).collect()
}

fn fault(error: &Finding) -> Fault {
    (
        error.object.unwrap_or_default(),
        error.rule.clone(),
        error.path.clone(),
    )
}
