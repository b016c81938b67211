//! The checks, of one application and of a set.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Path, PathPattern};
use rayon::prelude::*;
use serde_json::Value;

use super::Validator;
use crate::{
    Candidate, Finding, Findings, Footprint, FootprintError, Impact, checker::Surroundings,
    common::other_releases::unknown_kind, engine::Neighbours, kinds,
};

impl Validator {
    /// Checks one application alone, as a first install.
    pub fn check(&self, app: &impl Application) -> Findings {
        let mut found = self.check_alone(app, &app.spec_json(), self.surroundings(None));
        found.extend(self.unknown_rule_findings());
        self.apply_settings(app, found)
    }

    /// Runs only the schema stage: the spec over the chart's defaults, against the kind's schema.
    pub fn check_schema(&self, app: &impl Application) -> Findings {
        let found = match self.kinds.get(app.kind()) {
            Some(kind) => kind.check_schema(app, &app.spec_json(), self.surroundings(None)),
            None => vec![unknown_kind(app.kind(), self.catalog())],
        };
        if found.is_empty() {
            Findings::new()
        } else {
            self.apply_settings(app, found)
        }
    }

    /// Checks a write, beside the applications that exist.
    ///
    /// `old` is the configuration that it replaces. With it, a field of another release that stays
    /// as it was is only a warning, the rules on creation are off, and those on transitions are on.
    pub fn check_write(
        &self,
        app: &impl Application,
        old: Option<&DynamicApp>,
        existing: &[DynamicApp],
    ) -> Findings {
        let written = app.as_dynamic();
        let all = self.neighbours(std::slice::from_ref(&written), existing);
        let around = self.surroundings(old);
        let mut found = self.check_alone(app, &written.spec, around);
        found.extend(self.check_beside(&written, &all, around));
        found.extend(self.unknown_rule_findings());
        self.apply_settings(app, found)
    }

    /// Checks each application of a set, and the rules across them.
    ///
    /// One of `existing` with the same kind, namespace and name is the configuration that it
    /// replaces. Only the set gets findings, each with its position as [`Finding::object`].
    pub fn check_set(&self, set: &[DynamicApp], existing: &[DynamicApp]) -> Findings {
        self.check_each(set, existing, |position, app, all| {
            let around = self.surroundings(all.replaced_by(app));
            let mut found = self.check_alone(app, &app.spec, around);
            found.extend(self.check_beside(app, all, around));
            if position == 0 {
                found.extend(self.unknown_rule_findings());
            }
            found
        })
    }

    /// Like [`check_set`](Self::check_set), with only the rules across objects.
    pub fn check_relations(&self, set: &[DynamicApp], existing: &[DynamicApp]) -> Findings {
        self.check_each(set, existing, |_, app, all| {
            self.check_beside(app, all, self.surroundings(all.replaced_by(app)))
        })
    }

    /// The rules across a set, on every core. `unknown` gives the paths that are not known yet in
    /// the object at each position.
    pub(crate) fn check_relations_partial<'a>(
        &self,
        set: &[DynamicApp],
        unknown: impl Fn(usize) -> &'a [PathPattern] + Sync,
    ) -> Vec<(usize, Finding)> {
        let all = self.neighbours(set, &[]);
        let check = |(position, app)| {
            let around = Surroundings {
                unknown: &[&self.settings.unknown, unknown(position)].concat(),
                ..self.surroundings(None)
            };
            let found = self.apply_settings(app, self.check_beside(app, &all, around));
            found.into_iter().map(move |finding| (position, finding))
        };
        set.par_iter().enumerate().flat_map_iter(check).collect()
    }

    /// Like [`Impact::of_change`], where a value that is not known yet counts as unchanged.
    pub fn impact(&self, old: &impl Application, new: &impl Application) -> Impact {
        Impact::of_partly_known(self.catalog(), old, new, &self.settings.unknown)
    }

    /// Like [`Footprint::of`], with this validator's catalog.
    ///
    /// # Errors
    ///
    /// Those of [`Footprint::of`], and [`FootprintError::NotKnownYet`] if the footprint rests on a
    /// value that is not known yet.
    pub fn footprint(&self, app: &impl Application) -> Result<Footprint, FootprintError> {
        Footprint::of_partly_known(self.catalog(), app, &self.settings.unknown)
    }

    pub(super) fn surroundings<'a>(&'a self, old: Option<&'a DynamicApp>) -> Surroundings<'a> {
        Surroundings {
            old: old.map(|old| &old.spec),
            facts: &self.settings.facts,
            unknown: &self.settings.unknown,
            is_patch: false,
        }
    }

    fn neighbours<'a>(
        &'a self,
        set: &'a [DynamicApp],
        existing: &'a [DynamicApp],
    ) -> Neighbours<'a> {
        Neighbours::new(self.catalog(), set, existing, kinds::add_to_index)
    }

    fn check_each(
        &self,
        set: &[DynamicApp],
        existing: &[DynamicApp],
        check: impl Fn(usize, &DynamicApp, &Neighbours<'_>) -> Vec<Finding>,
    ) -> Findings {
        let all = self.neighbours(set, existing);
        let check = |(position, app)| {
            let found = self.apply_settings(app, check(position, app, &all));
            found.into_iter().map(move |finding| Finding {
                object: Some(position),
                ..finding
            })
        };
        set.iter().enumerate().flat_map(check).collect()
    }

    pub(super) fn check_alone(
        &self,
        app: &impl Application,
        spec: &Value,
        around: Surroundings<'_>,
    ) -> Vec<Finding> {
        let Some(kind) = self.kinds.get(app.kind()) else {
            return vec![unknown_kind(app.kind(), self.catalog())];
        };
        let allowances = self.allowances(app);
        let is_allowed =
            |finding: &Finding| allowances.allows(finding) || self.settings.policy.allows(finding);
        let mut found = kind.check(app, spec, around, is_allowed);
        found.extend(allowances.faults);
        // A caller's rule could not tell what a patch leaves out from a default.
        if !around.is_patch {
            let candidate = Candidate::new(app, &kind.definition, spec, around.old, around.unknown);
            let rules = self.settings.rules.iter();
            found.extend(rules.flat_map(|rule| candidate.checked_by(rule.as_ref())));
        }
        found
    }

    fn check_beside(
        &self,
        app: &DynamicApp,
        all: &Neighbours<'_>,
        around: Surroundings<'_>,
    ) -> Vec<Finding> {
        let kind = self.kinds.get(app.kind());
        kind.map(|kind| kind.check_relations(app, all, around))
            .unwrap_or_default()
    }

    /// A warning for each of [`unknown_rules`](Self::unknown_rules).
    pub(crate) fn unknown_rule_findings(&self) -> impl Iterator<Item = Finding> {
        self.unknown_rules()
            .into_iter()
            .map(|unknown| unknown.to_finding(Path::root()))
    }
}
