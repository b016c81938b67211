//! Comparing the set with what is stored, which decides the writes.

mod applications;
mod owned_fields;
mod replaced;
mod server_side;

use std::collections::HashSet;

use cozystack_schema::Catalog;
use serde_json::Value;

pub(super) use self::replaced::content as replaced_content;
use super::{
    Change, Error, Plan, Reason,
    apply::{Payload, Write},
    discovery::{Resource, Target},
    live::Live,
    namespaces::Presence,
    order::Order,
    survey::Wanted,
    wait::State,
};
use crate::Refusal;

/// The members of `metadata` that only the server sets.
const SERVER_FIELDS: [&str; 6] = [
    "creationTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// How one object of the set compares.
struct Verdict {
    target: Target,
    outcome: Outcome,
    objections: Vec<Reason>,
    /// Why admission refuses to create it now. That may pass once more of the set is written.
    refused_for_now: Option<String>,
    /// Whether the set brings or changes the definition of its kind.
    awaits_definition: bool,
}

enum Outcome {
    Unchanged(State),
    Changed(Box<Change>, Payload),
    /// It cannot be compared, and an objection says why.
    Unknown,
}

impl Plan {
    pub(super) async fn plan_writes(
        &mut self,
        mut wanted: Vec<Wanted>,
        catalog: &Catalog,
    ) -> Result<(), Error> {
        wanted.retain(|wanted| self.admit(wanted));
        let home = self.syncer.inventory.clone();
        let mut order = Order::new(home.namespace(), &self.work.members);
        let (mut applications, mut definitions, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for wanted in wanted {
            let key = &wanted.target.key;
            if key.is_application() {
                order.note(key, &wanted.manifest.json["spec"]);
                applications.push(wanted);
            } else if key.is_crd() {
                definitions.push(wanted);
            } else {
                others.push(wanted);
            }
        }
        let mut verdicts = self.compare_applications(applications, catalog).await?;
        let definitions = self.compare_objects(definitions, &HashSet::new()).await?;
        let redefined = definitions.iter().flat_map(Verdict::redefines).collect();
        verdicts.extend(definitions);
        verdicts.extend(self.compare_objects(others, &redefined).await?);
        verdicts.sort_by_cached_key(|it| (order.stage(&it.target.key), it.target.key.clone()));
        let swaying = verdicts.iter().filter(|it| it.sways_admission()).count();
        for mut verdict in verdicts {
            verdict.settle_refusal(swaying > usize::from(verdict.sways_admission()));
            self.adopt(verdict, &order);
        }
        Ok(())
    }

    /// Notes what speaks against writing it, and returns whether it can be compared all the same.
    fn admit(&mut self, Wanted { target, live, .. }: &Wanted) -> bool {
        let (key, namespaces) = (&target.key, &self.work.namespaces);
        let is_made = namespaces.is_coming(&key.namespace)
            || self.work.makes_inventory_namespace
                && key.namespace == self.syncer.inventory.namespace();
        let has_place = match namespaces.presence(&key.namespace) {
            Presence::Present | Presence::Hidden => true,
            Presence::Absent | Presence::Terminating => is_made,
        };
        if live.as_ref().is_some_and(Live::is_terminating) {
            self.block(key, Reason::Dangerous(Refusal::Terminating));
            return false;
        }
        let ownership = live.as_ref().map(|it| self.syncer.inventory.ownership(it));
        let objection = ownership.and_then(|it| self.syncer.options.policy.objection(it));
        for reason in objection
            .into_iter()
            .chain((!has_place).then_some(Reason::NoNamespace))
        {
            self.block(key, reason);
        }
        true
    }

    async fn compare_objects(
        &self,
        wanted: Vec<Wanted>,
        redefined: &HashSet<(String, String)>,
    ) -> Result<Vec<Verdict>, Error> {
        let compare = |wanted: Wanted| {
            let Wanted {
                target,
                manifest,
                live,
                is_kind_coming,
            } = wanted;
            let kind = (target.key.group.clone(), target.key.kind.clone());
            let object = Object {
                manifest: without_server_fields(manifest.json),
                live: match live {
                    Some(Live::Object(live)) => Some(live),
                    _ => None,
                },
                is_served: !is_kind_coming
                    && self.work.namespaces.presence(&target.key.namespace) != Presence::Absent,
                awaits_definition: is_kind_coming || redefined.contains(&kind),
                target,
            };
            async move {
                match object.target.resource.has_server_side_apply() {
                    true => server_side::compare(&self.syncer, object).await,
                    false => Ok(replaced::compare(object)),
                }
            }
        };
        Ok(self.syncer.read_each(wanted, compare).await?)
    }

    fn adopt(&mut self, verdict: Verdict, order: &Order<'_>) {
        let Verdict {
            target,
            outcome,
            objections,
            awaits_definition,
            ..
        } = verdict;
        for reason in objections {
            self.block(&target.key, reason);
        }
        match outcome {
            Outcome::Unknown => {}
            Outcome::Unchanged(state) => {
                self.unchanged.push(target.key.id());
                self.work
                    .unready
                    .extend((state != State::Reached).then_some(target));
            }
            Outcome::Changed(change, payload) => {
                self.work.writes.push(Write {
                    stage: order.stage(&target.key),
                    target,
                    action: change.action,
                    payload,
                    awaits_definition,
                });
                self.changes.push(*change);
            }
        }
    }
}

/// An object that is no application.
struct Object {
    target: Target,
    manifest: Value,
    live: Option<Value>,
    /// Whether its kind and its namespace are there now, so that the server can be asked about it.
    is_served: bool,
    awaits_definition: bool,
}

impl Verdict {
    /// Whether writing it can change what admission says of another object.
    fn sways_admission(&self) -> bool {
        let (group, kind) = self.target.key.group_kind();
        matches!(self.outcome, Outcome::Changed(..))
            && (group == "rbac.authorization.k8s.io"
                || kind.ends_with("Class")
                || [
                    "Namespace",
                    "ServiceAccount",
                    "ResourceQuota",
                    "LimitRange",
                    "Service",
                ]
                .contains(&kind))
    }

    fn settle_refusal(&mut self, may_pass: bool) {
        match (self.refused_for_now.take(), &mut self.outcome) {
            (Some(message), Outcome::Changed(change, _)) if may_pass => change.notes.push(format!(
                "the server refuses it now, which an earlier step may mend: {message}"
            )),
            (refusal, _) => self.objections.extend(refusal.map(Reason::Rejected)),
        }
    }

    /// The groups and kinds whose CRD this changes.
    fn redefines(&self) -> Vec<(String, String)> {
        let Outcome::Changed(_, Payload::Apply(apply)) = &self.outcome else {
            return Vec::new();
        };
        let kind = |it: &std::sync::Arc<Resource>| (it.group().to_owned(), it.kind.clone());
        Resource::defined_by(&apply.manifest)
            .iter()
            .map(kind)
            .collect()
    }
}

pub(super) fn without_server_fields(mut object: Value) -> Value {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.retain(|field, _| !SERVER_FIELDS.contains(&field.as_str()));
    }
    object
}

/// A stored object as a manifest would have it.
pub(super) fn as_manifest(live: &Value) -> Value {
    let mut manifest = without_server_fields(live.clone());
    manifest.as_object_mut().map(|all| all.remove("status"));
    manifest
}
