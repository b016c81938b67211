use std::collections::{BTreeMap, HashSet};

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{PathPattern, Release, Segment};
use serde_json::Value;

use super::{
    App, Neighbours, Node, Section,
    builtin::Trigger,
    remarks::{ON_AMOUNTS, Remarks},
    trace::Trace,
};
use crate::{ClusterFacts, Finding, prepared::PreparedKind};

/// One application, with all that judging it rests on.
pub(crate) struct Subject<'a> {
    pub(super) name: &'a str,
    pub(super) namespace: Option<&'a str>,
    pub(super) labels: Option<&'a BTreeMap<String, String>>,
    pub(super) annotations: Option<&'a BTreeMap<String, String>>,
    pub(super) has_owners: bool,
    pub(super) has_finalizers: bool,
    pub(super) is_read: bool,
    pub(super) spec: &'a Value,
    pub(super) has_null: bool,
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
        let metadata = app.metadata();
        Self {
            name: app.name(),
            namespace: app.namespace(),
            labels: metadata.labels.as_ref(),
            annotations: metadata.annotations.as_ref(),
            has_owners: metadata.owner_references.iter().flatten().count() > 0,
            has_finalizers: metadata.finalizers.iter().flatten().count() > 0,
            is_read: app.is_read(),
            spec,
            has_null: has_null(spec),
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
        let new_name = self.old.is_none().then_some(self.name);
        let verdict = self
            .kind
            .schema
            .check(new_name, self.spec, self.unknown, Some(&mut remarks));
        let mut found = verdict.errors;
        let mut of_chart = self.run(&self.kind.object_rules, &verdict.stored, None);
        let refused = Places::of(&found);
        of_chart.retain(|finding| !refused.cover(finding));
        let mut warnings: Vec<_> = of_chart.extract_if(.., |each| !each.is_error()).collect();
        found.append(&mut of_chart);

        let mut remarks = remarks.finish();
        let warned = Places::of(&warnings);
        remarks.retain(|each| !(ON_AMOUNTS.contains(&each.rule.as_str()) && warned.hold(each)));
        warnings.append(&mut remarks);
        let refused = Places::of(&found);
        warnings.retain(|finding| !refused.hold(finding));
        found.append(&mut warnings);
        found
    }

    pub(crate) fn judge_beside(&self, app: &DynamicApp, all: &Neighbours<'_>) -> Vec<Finding> {
        self.run(&self.kind.relation_rules, self.spec, Some((app, all)))
    }

    fn run(
        &self,
        sections: &[Section],
        spec: &Value,
        among: Option<(&DynamicApp, &Neighbours<'_>)>,
    ) -> Vec<Finding> {
        let trace = Trace::new(self.unknown);
        let spec = Node::spec(&trace, spec, self.kind.definition.chart_defaults());
        let mut found = Vec::new();
        for section in sections {
            spec.each(section.within, |here| {
                let app = App {
                    subject: self,
                    trace: &trace,
                    spec,
                    here,
                    among,
                };
                for rule in &section.rules {
                    let may_fire = match rule.trigger {
                        Trigger::Always => true,
                        Trigger::Key(key) => here.mentions(key),
                        Trigger::Null => self.has_null,
                    };
                    if may_fire {
                        trace.run(rule, &app, &mut found);
                    }
                }
            });
        }
        found
    }
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::Object(members) => members.values().any(has_null),
        Value::Array(items) => items.iter().any(has_null),
        other => other.is_null(),
    }
}

/// The fields of the spec at which some findings stand.
struct Places<'a>(HashSet<&'a [Segment]>);

impl<'a> Places<'a> {
    fn of(findings: &'a [Finding]) -> Self {
        let paths = findings.iter().map(|finding| finding.path.segments());
        let is_in_spec =
            |path: &&[Segment]| matches!(path, [Segment::Key(top), ..] if top == "spec");
        Self(paths.filter(is_in_spec).collect())
    }

    fn hold(&self, finding: &Finding) -> bool {
        self.0.contains(finding.path.segments())
    }

    /// Whether a finding stands at or below one of them.
    fn cover(&self, finding: &Finding) -> bool {
        let path = finding.path.segments();
        (1..=path.len()).any(|length| self.0.contains(&path[..length]))
    }
}
