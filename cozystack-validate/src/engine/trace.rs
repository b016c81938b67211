use std::cell::{Cell, RefCell};

use cozystack_schema::{Path, PathPattern, VersionRange};

use super::recorder;
use crate::{Finding, Severity};

/// What a rule's findings carry.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) id: &'static str,
    pub(crate) severity: Severity,
}

/// The places that a rule has visited, and what it has reported.
pub(crate) struct Trace<'a> {
    /// Each step with the position of the one before it. Paths are only built from these on demand.
    steps: RefCell<Vec<(usize, Step<'a>)>>,
    pub(super) unknown: &'a [PathPattern],
    /// Whether the rule has read a value that is not known yet.
    pub(super) read_unknown: Cell<bool>,
    /// Whether only what was written is known, as in a Kustomize patch.
    pub(super) is_patch: bool,
    /// The patch releases that a report is about.
    pub(super) versions: Cell<VersionRange>,
    reports: RefCell<Vec<Report>>,
    is_recording: bool,
}

struct Report {
    /// Another rule than the one that runs.
    rule: Option<Label>,
    path: Path,
    message: String,
    versions: VersionRange,
}

/// A finding, with the patch releases on which it holds.
pub(crate) struct VersionedFinding {
    pub(crate) finding: Finding,
    pub(crate) versions: VersionRange,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// A key that a rule names.
    Key(&'a str),
    /// A key that a rule came upon among an object's members.
    Entry(&'a str),
    Index(usize),
}

const TOP: usize = usize::MAX;
pub(super) const SPEC: usize = 0;
pub(super) const METADATA: usize = 1;
pub(super) const KIND: usize = 2;

impl<'a> Trace<'a> {
    pub(super) fn new(unknown: &'a [PathPattern], is_patch: bool) -> Self {
        let mut steps = Vec::with_capacity(32);
        steps.extend(["spec", "metadata", "kind"].map(|key| (TOP, Step::Key(key))));
        Self {
            steps: steps.into(),
            unknown,
            read_unknown: false.into(),
            is_patch,
            versions: VersionRange::ALL.into(),
            reports: RefCell::default(),
            is_recording: recorder::is_recording(),
        }
    }

    /// Runs one rule and adds what it reported, at most once for a place in a row.
    pub(super) fn run(&self, rule: Label, check: impl FnOnce(), found: &mut Vec<VersionedFinding>) {
        let steps = self.steps.borrow().len();
        self.read_unknown.set(false);
        check();
        if self.is_recording {
            let all = self.steps.borrow();
            let visited = (steps..all.len()).filter(|step| matches!(all[*step].1, Step::Key(_)));
            recorder::record(rule.id, visited.map(|step| self.path(step)));
        }
        self.steps.borrow_mut().truncate(steps);
        let mut reports = self.reports.borrow_mut();
        if reports.is_empty() {
            return;
        }
        reports.dedup_by(|next, first| {
            next.path == first.path
                && next.rule.is_some() == first.rule.is_some()
                && next.versions == first.versions
        });
        found.extend(reports.drain(..).map(|report| {
            let Label { id, severity } = report.rule.unwrap_or(rule);
            VersionedFinding {
                finding: Finding::new(severity, id, report.path, report.message),
                versions: report.versions,
            }
        }));
    }

    /// Records the read of a path that holds nothing.
    pub(super) fn note_absent(&self, path: impl FnOnce() -> Path) {
        if self.is_patch {
            self.read_unknown.set(true);
        } else if !self.unknown.is_empty() {
            let path = path();
            if self.unknown.iter().any(|paths| paths.touches(&path)) {
                self.read_unknown.set(true);
            }
        }
    }

    /// The position of a new step.
    pub(super) fn add_step(&self, from: usize, step: Step<'a>) -> usize {
        let mut steps = self.steps.borrow_mut();
        steps.push((from, step));
        steps.len() - 1
    }

    pub(super) fn report(&self, rule: Option<Label>, path: Path, message: String) {
        let versions = self.versions.get();
        if !versions.is_empty() {
            self.reports.borrow_mut().push(Report {
                rule,
                path,
                message,
                versions,
            });
        }
    }

    pub(super) fn key_of(&self, position: usize) -> &'a str {
        match self.steps.borrow()[position].1 {
            Step::Key(key) | Step::Entry(key) => key,
            Step::Index(_) => "",
        }
    }

    pub(super) fn path(&self, position: usize) -> Path {
        match self.steps.borrow().get(position) {
            None => Path::root(),
            Some(&(parent, Step::Key(key) | Step::Entry(key))) => self.path(parent).key(key),
            Some(&(parent, Step::Index(index))) => self.path(parent).index(index),
        }
    }
}
