//! Applications are compared here, and validated as a set: their server can do neither.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Catalog;
use cozystack_validate::{ClusterFacts, Findings, Validator};

use super::{Outcome, Verdict};
use crate::{
    Action, Allow, Refusal,
    sync::{
        Change, Error, Plan, Reason, apply::Payload, discovery::Target, live::Live,
        namespaces::Presence, survey::Wanted, wait::State,
    },
    write::{Intent, WritePlan},
};

struct Planned {
    position: usize,
    target: Target,
    is_kind_coming: bool,
    write: WritePlan,
}

/// What the validator needs to know of one namespace.
#[derive(Default)]
struct Surroundings {
    facts: ClusterFacts,
    /// The stored applications that the set's may refer to.
    related: Vec<DynamicApp>,
}

impl Plan {
    pub(super) async fn compare_applications(
        &mut self,
        wanted: Vec<Wanted>,
        catalog: &Catalog,
    ) -> Result<Vec<Verdict>, Error> {
        let mut by_namespace: BTreeMap<String, Vec<Planned>> = BTreeMap::new();
        let mut tenants = HashMap::new();
        for wanted in wanted {
            let planned = Planned::new(wanted, catalog)?;
            let key = &planned.target.key;
            if let Some(namespace) = key.makes_namespace() {
                tenants.insert(namespace, planned.write.new.clone());
            }
            let namespace = by_namespace.entry(key.namespace.clone());
            namespace.or_default().push(planned);
        }
        let validator = Validator::new(catalog.clone());
        let surroundings = self
            .syncer
            .read_each(&by_namespace, |(namespace, planned)| {
                self.surroundings(namespace, planned, &validator)
            });
        let surroundings = surroundings.await?;
        let mut verdicts = Vec::new();
        for ((namespace, planned), mut around) in by_namespace.into_iter().zip(surroundings) {
            // The quotas of the tenants in a namespace come out of the one that makes it.
            around.related.extend(tenants.remove(&namespace));
            let findings = self.validate(&planned, around, validator.clone());
            let judged = planned.into_iter().zip(findings);
            verdicts.extend(judged.map(|(planned, findings)| self.judge(planned, findings)));
        }
        Ok(verdicts)
    }

    async fn surroundings(
        &self,
        name: &str,
        planned: &[Planned],
        validator: &Validator,
    ) -> Result<Surroundings, crate::Error> {
        let mut around = Surroundings::default();
        if self.work.namespaces.presence(name) == Presence::Absent {
            return Ok(around);
        }
        let namespace = self.syncer.cozy.namespace(name);
        around.facts = namespace.facts().await?;
        let kinds: BTreeSet<&str> = planned.iter().map(|it| &*it.target.key.kind).collect();
        let related = kinds.iter().flat_map(|kind| validator.related_kinds(kind));
        let related: BTreeSet<&str> = related.collect();
        for kind in related {
            let listed = match namespace.apps_of_kind(kind).list().await {
                Err(error) if error.is_out_of_reach() => continue,
                listed => listed?,
            };
            let imported = listed.iter().map(|live| live.import(validator.catalog()));
            around.related.extend(imported.flatten());
        }
        Ok(around)
    }

    /// Each application's findings.
    fn validate(
        &self,
        planned: &[Planned],
        around: Surroundings,
        validator: Validator,
    ) -> Vec<Findings> {
        let set: Vec<_> = planned.iter().map(|it| it.write.new.clone()).collect();
        let identity = |app: &DynamicApp| {
            (
                app.kind.clone(),
                app.namespace().map(str::to_owned),
                app.name().to_owned(),
            )
        };
        let written: HashSet<_> = set.iter().map(identity).collect();
        let mut existing = around.related;
        existing.retain(|app| !written.contains(&identity(app)));
        existing.extend(planned.iter().filter_map(|it| it.write.old.clone()));
        let validator = self.syncer.cozy.set_up(validator.with_facts(around.facts));
        let mut each = vec![Findings::new(); set.len()];
        for mut finding in validator.check_set(&set, &existing) {
            if let Some(index) = finding.object {
                finding.object = Some(planned[index].position);
                each[index].push(finding);
            }
        }
        each
    }

    fn judge(&mut self, planned: Planned, findings: Findings) -> Verdict {
        let Planned {
            target,
            is_kind_coming,
            mut write,
            ..
        } = planned;
        let mut objections = Vec::new();
        if findings.has_errors() {
            objections.push(Reason::Invalid(findings.errors().cloned().collect()));
        }
        self.findings.extend(findings);
        if write.new.is_read() && !self.syncer.allows(Allow::WritingARead) {
            objections.push(Reason::Dangerous(Refusal::WritingARead));
        }
        let preview = &mut write.preview;
        let refusal = preview.refusal(&self.syncer.options.allowed);
        objections.extend(refusal.map(Reason::Dangerous));
        let outcome = match (preview.action, &write.live) {
            (Action::Unchanged, Some(live)) => {
                Outcome::Unchanged(State::of_application(live, self.syncer.transport()))
            }
            (action, _) => {
                let change = Change {
                    notes: preview.notes(),
                    impact: preview.impact.clone(),
                    dropped_overrides: preview.dropped_overrides.clone(),
                    ..Change::new(action, &target, std::mem::take(&mut preview.diff))
                };
                Outcome::Changed(change.into(), Payload::Application(write.into()))
            }
        };
        Verdict {
            target,
            outcome,
            objections,
            refused_for_now: None,
            awaits_definition: is_kind_coming,
        }
    }
}

impl Planned {
    fn new(wanted: Wanted, catalog: &Catalog) -> Result<Self, Error> {
        let Wanted {
            target,
            mut manifest,
            live,
            is_kind_coming,
        } = wanted;
        let configured = DynamicApp::from_json(manifest.json.take());
        let configured = configured.map_err(|error| manifest.error(error))?;
        let live = match live {
            Some(Live::Application(live)) => Some(*live),
            _ => None,
        };
        let write = WritePlan::new(catalog, Intent::apply(&configured), live);
        Ok(Self {
            position: manifest.position,
            target,
            is_kind_coming,
            write: write.map_err(|error| manifest.error(error))?,
        })
    }
}
