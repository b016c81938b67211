use std::cell::{Cell, RefCell};

use cozystack_schema::{Path, PathPattern};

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
    reports: RefCell<Vec<(Option<Label>, Path, String)>>,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

const TOP: usize = usize::MAX;
pub(super) const SPEC: usize = 0;
pub(super) const METADATA: usize = 1;

impl<'a> Trace<'a> {
    pub(super) fn new(unknown: &'a [PathPattern]) -> Self {
        let mut steps = Vec::with_capacity(32);
        steps.extend([(TOP, Step::Key("spec")), (TOP, Step::Key("metadata"))]);
        Self {
            steps: steps.into(),
            unknown,
            read_unknown: false.into(),
            reports: RefCell::default(),
        }
    }

    /// Runs one rule and adds what it reported, at most once for a place in a row.
    pub(super) fn run(&self, rule: Label, check: impl FnOnce(), found: &mut Vec<Finding>) {
        let steps = self.steps.borrow().len();
        self.read_unknown.set(false);
        check();
        self.steps.borrow_mut().truncate(steps);
        let mut reports = self.reports.borrow_mut();
        if reports.is_empty() {
            return;
        }
        reports.dedup_by(|next, first| next.1 == first.1 && next.0.is_some() == first.0.is_some());
        found.extend(reports.drain(..).map(|(other, path, message)| {
            let rule = other.unwrap_or(rule);
            Finding::new(rule.severity, rule.id, path, message)
        }));
    }

    /// Records the read of a path that holds nothing.
    pub(super) fn note_absent(&self, path: impl FnOnce() -> Path) {
        if !self.unknown.is_empty() {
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
        self.reports.borrow_mut().push((rule, path, message));
    }

    pub(super) fn key_of(&self, position: usize) -> &'a str {
        match self.steps.borrow()[position].1 {
            Step::Key(key) => key,
            Step::Index(_) => "",
        }
    }

    pub(super) fn path(&self, position: usize) -> Path {
        match self.steps.borrow().get(position) {
            None => Path::root(),
            Some(&(parent, Step::Key(key))) => self.path(parent).key(key),
            Some(&(parent, Step::Index(index))) => self.path(parent).index(index),
        }
    }
}
