//! The stages that check one application, and which finding wins where several stand at one field.

use std::collections::HashSet;

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Definition, PathPattern, PlatformVersion, Segment};
use serde_json::Value;

use crate::{
    ClusterFacts, Finding,
    common::{
        self,
        traps::{ON_AMOUNTS, Traps},
    },
    engine::{self, Neighbours, RuleSet, Section, Subject},
    kinds,
    schema::SchemaStage,
};

/// One kind's schema and rules, ready to run.
pub(crate) struct KindChecker {
    pub(crate) definition: Definition,
    pub(crate) schema: SchemaStage,
    version: PlatformVersion,
    rules: Vec<Section>,
    last_rules: Vec<Section>,
    relations: Vec<Section>,
}

impl KindChecker {
    pub(crate) fn new(definition: &Definition, version: PlatformVersion) -> Self {
        let own = kinds::get(definition.kind());
        let sections = |shared: &[RuleSet], own: &[RuleSet]| {
            let sets = shared.iter().chain(own);
            sets.filter_map(|set| set.section(definition, version))
                .collect()
        };
        Self {
            definition: definition.clone(),
            schema: SchemaStage::new(definition, version.release()),
            version,
            rules: sections(common::FIRST, own.map_or(&[], |kind| kind.rules)),
            last_rules: sections(common::LAST, &[]),
            relations: sections(common::RELATIONS, own.map(|kind| kind.relations).as_slice()),
        }
    }

    pub(crate) fn subject<'a>(
        &'a self,
        app: &'a impl Application,
        spec: &'a Value,
        old: Option<&'a Value>,
        facts: &'a ClusterFacts,
        unknown: &'a [PathPattern],
    ) -> Subject<'a> {
        let metadata = app.metadata();
        Subject {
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
            definition: &self.definition,
            option_fields: self.schema.option_fields(),
            version: self.version,
            facts,
            unknown,
        }
    }

    /// The schema stage, the rules, then the traps that hold for any kind. A place that one stage
    /// has refused is not brought up again by the next.
    pub(crate) fn check(&self, subject: &Subject<'_>) -> Vec<Finding> {
        let mut traps = Traps::new(subject);
        let new_name = subject.old.is_none().then_some(subject.name);
        let verdict = self
            .schema
            .check(new_name, subject.spec, subject.unknown, Some(&mut traps));
        let mut found = verdict.errors;
        let mut of_rules = engine::run(&self.rules, subject, &verdict.stored, None);
        let mut of_last = engine::run(&self.last_rules, subject, &verdict.stored, None);
        let errors = of_rules.iter().filter(|each| each.is_error());
        let refused: HashSet<_> = errors.map(|error| &error.path).collect();
        of_last.retain(|finding| !refused.contains(&finding.path));
        of_rules.append(&mut of_last);
        let refused = Places::of(&found);
        of_rules.retain(|finding| !refused.cover(finding));
        let mut warnings: Vec<_> = of_rules.extract_if(.., |each| !each.is_error()).collect();
        found.append(&mut of_rules);

        let mut traps = traps.finish();
        let warned = Places::of(&warnings);
        traps.retain(|each| !(ON_AMOUNTS.contains(&each.rule.as_str()) && warned.hold(each)));
        warnings.append(&mut traps);
        let refused = Places::of(&found);
        warnings.retain(|finding| !refused.hold(finding));
        found.append(&mut warnings);
        found
    }

    pub(crate) fn check_relations(
        &self,
        subject: &Subject<'_>,
        app: &DynamicApp,
        all: &Neighbours<'_>,
    ) -> Vec<Finding> {
        engine::run(&self.relations, subject, subject.spec, Some((app, all)))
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
