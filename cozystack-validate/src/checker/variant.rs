use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, PlatformVersion, VersionRange};

use super::findings::StageFindings;
use crate::{
    common::{self, traps::Traps},
    engine::{self, Neighbours, RuleSet, Section, Subject, patches::since_1_6},
    kinds,
    schema::{Observer, SchemaStage, Verdict},
};

/// Where the server drops a null in a required field that has a default.
pub(super) const DROPS_REQUIRED_NULLS: VersionRange = since_1_6(5);

/// One schema of a kind, with its rules.
pub(super) struct Variant {
    pub(super) definition: Definition,
    pub(super) schema: SchemaStage,
    /// The patches that serve this schema.
    pub(super) versions: VersionRange,
    rules: Vec<Section>,
    last_rules: Vec<Section>,
    relations: Vec<Section>,
}

impl Variant {
    pub(super) fn new(
        definition: &Definition,
        version: PlatformVersion,
        versions: VersionRange,
    ) -> Self {
        let own = kinds::get(definition.kind());
        let sections = |shared: &[RuleSet], own: &[RuleSet]| {
            let sets = shared.iter().chain(own);
            sets.filter_map(|set| set.section(definition, version))
                .collect()
        };
        Self {
            definition: definition.clone(),
            schema: SchemaStage::new(definition),
            versions,
            rules: sections(common::FIRST, own.map_or(&[], |kind| kind.rules)),
            last_rules: sections(common::LAST, &[]),
            relations: sections(common::RELATIONS, own.map(|kind| kind.relations).as_slice()),
        }
    }

    pub(super) fn check(&self, subject: &Subject<'_>) -> StageFindings {
        let mut traps = Traps::new(subject);
        let verdict = self.run_schema(subject, Some(&mut traps));
        StageFindings {
            versions: subject.versions,
            rules: engine::run(&self.rules, subject, &verdict.stored, None),
            last_rules: engine::run(&self.last_rules, subject, &verdict.stored, None),
            schema: verdict.errors,
            traps: traps.finish(),
        }
    }

    pub(super) fn check_schema(&self, subject: &Subject<'_>) -> StageFindings {
        StageFindings {
            versions: subject.versions,
            schema: self.run_schema(subject, None).errors,
            ..StageFindings::default()
        }
    }

    pub(super) fn check_relations(
        &self,
        subject: &Subject<'_>,
        app: &DynamicApp,
        all: &Neighbours<'_>,
    ) -> StageFindings {
        StageFindings {
            versions: subject.versions,
            rules: engine::run(&self.relations, subject, subject.spec, Some((app, all))),
            ..StageFindings::default()
        }
    }

    fn run_schema<'a>(
        &self,
        subject: &Subject<'a>,
        observer: Option<&mut dyn Observer>,
    ) -> Verdict<'a> {
        let new_name = subject.old.is_none().then_some(subject.name);
        let drops_nulls = !subject.versions.and(DROPS_REQUIRED_NULLS).is_empty();
        self.schema.check(
            new_name,
            subject.spec,
            subject.unknown,
            drops_nulls,
            observer,
        )
    }
}
