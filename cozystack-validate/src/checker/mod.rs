//! Runs the stages that check one application, on each patch release that its catalog may be.

mod findings;
mod variant;

use std::sync::OnceLock;

use cozystack_models::{Application, DynamicApp, catalog};
use cozystack_schema::{Catalog, Definition, PathPattern, PlatformVersion, VersionRange};
use serde_json::Value;

use self::{findings::StageFindings, variant::Variant};
use crate::{
    ClusterFacts, Finding,
    common::secrets,
    engine::{Neighbours, Subject},
};

/// A catalog whose kinds are each made ready for checking on first use.
pub(crate) struct Checkers {
    pub(crate) catalog: Catalog,
    patches: OnceLock<Vec<Catalog>>,
    /// Few enough that a scan, which compares lengths first, beats a map.
    kinds: Vec<(String, OnceLock<Box<KindChecker>>)>,
}

impl Checkers {
    pub(crate) fn new(catalog: Catalog) -> Self {
        let slot = |definition: &Definition| (definition.kind().to_owned(), OnceLock::new());
        Self {
            kinds: catalog.definitions().map(slot).collect(),
            patches: OnceLock::new(),
            catalog,
        }
    }

    pub(crate) fn get(&self, kind: &str) -> Option<&KindChecker> {
        let (_, slot) = self.kinds.iter().find(|(name, _)| name == kind)?;
        if let Some(checker) = slot.get() {
            return Some(checker);
        }
        let definition = self.catalog.get(kind)?;
        let patches = self.patches.get_or_init(|| catalog::patches(&self.catalog));
        Some(slot.get_or_init(|| {
            Box::new(KindChecker::new(
                definition,
                self.catalog.version(),
                patches,
            ))
        }))
    }
}

/// What a check rests on besides the application.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// The spec that this write replaces.
    pub(crate) old: Option<&'a Value>,
    pub(crate) facts: &'a ClusterFacts,
    /// The paths that are not known yet.
    pub(crate) unknown: &'a [PathPattern],
    /// Whether only what is written is known, as in a Kustomize patch.
    pub(crate) is_patch: bool,
}

/// One kind's schemas and rules, ready to run.
pub(crate) struct KindChecker {
    pub(crate) definition: Definition,
    version: PlatformVersion,
    /// The patches that the catalog may be.
    versions: VersionRange,
    /// One for each schema that those patches serve, oldest first.
    variants: Vec<Variant>,
    /// The top-level fields in which the variants differ.
    varying_fields: Vec<String>,
    /// Whether they also differ in the default of a field that all of them have.
    has_varying_default: bool,
}

impl KindChecker {
    fn new(definition: &Definition, version: PlatformVersion, patches: &[Catalog]) -> Self {
        let mut variants: Vec<Variant> = Vec::new();
        for patch in patches {
            let served = patch.get(definition.kind()).unwrap_or(definition);
            let only = VersionRange::only(patch.version());
            match variants
                .iter_mut()
                .find(|each| each.definition.ptr_eq(served))
            {
                Some(variant) => variant.versions = variant.versions.or(only),
                None => variants.push(Variant::new(served, version, only)),
            }
        }
        let first = variants[0].definition.schema();
        let (mut varying_fields, mut has_varying_default) = (Vec::new(), false);
        for variant in &variants[1..] {
            let later = variant.definition.schema();
            for (key, field) in later.properties() {
                let earlier = first.property(key);
                if earlier != Some(field) {
                    varying_fields.push(key.to_owned());
                    has_varying_default |= earlier
                        .is_some_and(|earlier| earlier.default_value() != field.default_value());
                }
            }
        }
        Self {
            definition: definition.clone(),
            version,
            versions: patches.iter().map(Catalog::version).collect(),
            variants,
            varying_fields,
            has_varying_default,
        }
    }

    /// The schema stage, the rules, and the traps that hold for any kind. A general rule's error
    /// hides a kind's own warning on that field, unless it `is_allowed`.
    pub(crate) fn check(
        &self,
        app: &impl Application,
        spec: &Value,
        around: Surroundings<'_>,
        is_allowed: impl Fn(&Finding) -> bool,
    ) -> Vec<Finding> {
        self.on_each_patch(self.subject(app, spec, around), |variant, subject| {
            let mut found = variant.check(subject);
            found.last_rules.retain(|each| !is_allowed(&each.finding));
            found
        })
    }

    pub(crate) fn check_schema(
        &self,
        app: &impl Application,
        spec: &Value,
        around: Surroundings<'_>,
    ) -> Vec<Finding> {
        let serving = if self.writes_varying_field(spec) {
            &self.variants[..]
        } else {
            &self.variants[..1]
        };
        if serving
            .iter()
            .all(|variant| variant.schema.is_surely_valid(app.name(), spec))
        {
            return Vec::new();
        }
        self.on_each_patch(self.subject(app, spec, around), Variant::check_schema)
    }

    pub(crate) fn check_relations(
        &self,
        app: &DynamicApp,
        all: &Neighbours<'_>,
        around: Surroundings<'_>,
    ) -> Vec<Finding> {
        let found =
            self.variants[0].check_relations(&self.subject(app, &app.spec, around), app, all);
        findings::merge(vec![found], self.versions)
    }

    /// Checks once for each group of patches that may treat this spec in a way of its own.
    fn on_each_patch(
        &self,
        subject: Subject<'_>,
        check: impl Fn(&Variant, &Subject<'_>) -> StageFindings,
    ) -> Vec<Finding> {
        let varies = self.has_varying_default
            || [Some(subject.spec), subject.old]
                .into_iter()
                .flatten()
                .any(|spec| self.writes_varying_field(spec));
        let dropping = if subject.has_null {
            variant::DROPS_REQUIRED_NULLS
        } else {
            VersionRange::ALL
        };
        let by_nulls = [dropping.complement(), dropping];
        let mut passes = Vec::new();
        for variant in if varies {
            &self.variants[..]
        } else {
            &self.variants[..1]
        } {
            let served_on = if varies {
                variant.versions
            } else {
                self.versions
            };
            let groups = by_nulls.iter().map(|group| group.and(served_on));
            for versions in groups.filter(|group| !group.is_empty()) {
                passes.push(check(
                    variant,
                    &Subject {
                        definition: &variant.definition,
                        option_fields: variant.schema.option_fields(),
                        versions,
                        ..subject
                    },
                ));
            }
        }
        findings::merge(passes, self.versions)
    }

    fn writes_varying_field(&self, spec: &Value) -> bool {
        self.varying_fields
            .iter()
            .any(|key| spec.get(key).is_some())
    }

    fn subject<'a>(
        &'a self,
        app: &'a impl Application,
        spec: &'a Value,
        around: Surroundings<'a>,
    ) -> Subject<'a> {
        let metadata = app.metadata();
        let (mut has_null, mut has_hidden_secret) = (false, false);
        for_each_scalar(spec, &mut |scalar| match scalar {
            Value::String(text) => has_hidden_secret |= secrets::is_hidden(text),
            other => has_null |= other.is_null(),
        });
        Subject {
            name: app.name(),
            namespace: app.namespace(),
            labels: metadata.labels.as_ref(),
            annotations: metadata.annotations.as_ref(),
            has_owners: metadata.owner_references.iter().flatten().count() > 0,
            has_finalizers: metadata.finalizers.iter().flatten().count() > 0,
            is_read: app.is_read(),
            spec,
            has_null,
            has_hidden_secret,
            old: around.old,
            definition: &self.definition,
            option_fields: &[],
            version: self.version,
            versions: self.versions,
            facts: around.facts,
            unknown: around.unknown,
            is_patch: around.is_patch,
        }
    }
}

fn for_each_scalar(value: &Value, visit: &mut impl FnMut(&Value)) {
    match value {
        Value::Object(members) => members
            .values()
            .for_each(|member| for_each_scalar(member, visit)),
        Value::Array(items) => items.iter().for_each(|item| for_each_scalar(item, visit)),
        scalar => visit(scalar),
    }
}
