use std::collections::HashSet;

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{PathPattern, Release, Segment};
use serde_json::Value;

use super::{App, Builtin, Neighbours, node::Trace, remarks::Remarks};
use crate::{ClusterFacts, Finding, prepared::PreparedKind};

/// One application, with all that judging it rests on.
pub(crate) struct Subject<'a> {
    pub(super) name: &'a str,
    pub(super) namespace: Option<&'a str>,
    pub(super) is_read: bool,
    pub(super) spec: &'a Value,
    pub(super) old: Option<&'a Value>,
    pub(super) kind: &'a PreparedKind,
    pub(super) release: Release,
    pub(super) facts: &'a ClusterFacts,
    pub(super) unknown: &'a [PathPattern],
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        app: &'a impl Application,
        spec: &'a Value,
        old: Option<&'a Value>,
        kind: &'a PreparedKind,
        release: Release,
        facts: &'a ClusterFacts,
        unknown: &'a [PathPattern],
    ) -> Self {
        let (name, namespace, is_read) = (app.name(), app.namespace(), app.is_read());
        Self {
            name,
            namespace,
            is_read,
            spec,
            old,
            kind,
            release,
            facts,
            unknown,
        }
    }

    /// The schema stage, the chart's rules, then the remarks that hold for any kind. A place that
    /// one stage has refused is not brought up again by the next.
    pub(crate) fn judge_alone(&self) -> Vec<Finding> {
        let mut remarks = Remarks::new(self);
        let verdict =
            self.kind
                .schema
                .check(self.name, self.spec, self.unknown, Some(&mut remarks));
        let mut found = verdict.errors;
        add_elsewhere(
            &mut found,
            self.run(&self.kind.object_rules, &verdict.stored, None),
            true,
        );
        add_elsewhere(&mut found, remarks.finish(), false);
        found
    }

    pub(crate) fn judge_beside(&self, app: &DynamicApp, all: &Neighbours<'_>) -> Vec<Finding> {
        self.run(&self.kind.relation_rules, self.spec, Some((app, all)))
    }

    fn run(
        &self,
        rules: &[&Builtin],
        spec: &Value,
        among: Option<(&DynamicApp, &Neighbours<'_>)>,
    ) -> Vec<Finding> {
        let trace = Trace::new(self.unknown);
        let root = trace.spec(spec, self.kind.definition.chart_defaults());
        let app = App {
            subject: self,
            trace: &trace,
            spec: root,
            among,
        };
        let mut found = Vec::new();
        for rule in rules
            .iter()
            .filter(|rule| rule.trigger.is_none_or(|key| spec.get(key).is_some()))
        {
            (rule.judge)(&app);
            let mut reports = trace.finish_rule();
            reports.dedup_by(|next, first| next.0 == first.0);
            for (path, message) in reports {
                found.push(Finding::new(rule.severity, rule.id, path, message));
            }
        }
        found
    }
}

/// Adds the findings that do not stand at a refused field of the spec, or `also_below` one.
fn add_elsewhere(found: &mut Vec<Finding>, mut more: Vec<Finding>, also_below: bool) {
    if !more.is_empty() {
        let errors = found.iter().filter(|finding| finding.is_error());
        let refused: HashSet<&[Segment]> = errors.map(|error| error.path.segments()).collect();
        more.retain(|finding| {
            let path = finding.path.segments();
            let shortest = if also_below { 1 } else { path.len() };
            finding.path.within_spec().is_none()
                || !(shortest..=path.len()).any(|length| refused.contains(&path[..length]))
        });
        found.append(&mut more);
    }
}
