use std::{collections::HashSet, fmt};

use cozystack_schema::Catalog;
use cozystack_validate::Findings;
use serde::Serialize;

use super::{
    Blocker, Change, Error, Event, Inventory, Kept, Reason, Syncer,
    apply::{Payload, Write},
    discovery::{Discovery, Target},
    key::Key,
    namespaces::{Namespaces, Presence},
    permissions::Need,
    prune::Deletion,
    set::Manifest,
    survey::Survey,
};
use crate::{Action, ObjectId};

/// What a sync will do, decided before anything is written. Made by [`Syncer::plan`].
///
/// It displays as the diff, and serializes as a report. Both have every secret masked, so a report
/// cannot be applied.
#[derive(Serialize)]
pub struct Plan {
    inventory: Inventory,
    pub(super) changes: Vec<Change>,
    pub(super) unchanged: Vec<ObjectId>,
    pub(super) kept: Vec<Kept>,
    pub(super) findings: Findings,
    blockers: Vec<Blocker>,
    #[serde(skip)]
    pub(super) syncer: Syncer,
    #[serde(skip)]
    pub(super) work: Work,
}

/// The side of a plan that holds secrets.
pub(super) struct Work {
    /// By stage, as are the deletions.
    pub(super) writes: Vec<Write>,
    pub(super) deletions: Vec<Deletion>,
    /// The unchanged objects that were not ready.
    pub(super) unready: Vec<Target>,
    /// Whether the inventory listed every member already.
    pub(super) is_recorded: bool,
    has_entries: bool,
    /// The entries that a ConfigMap inventory loses after the prune.
    pub(super) to_forget: Vec<Key>,
    pub(super) is_destroy: bool,
    pub(super) makes_inventory_namespace: bool,
    pub(super) members: HashSet<Key>,
    pub(super) namespaces: Namespaces,
    pub(super) discovery: Discovery,
    pub(super) catalog: Catalog,
}

impl Plan {
    /// The creates and updates in the order in which they are made, and then the deletions.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether any object is created, updated or deleted.
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The objects of the set that match already.
    pub fn unchanged(&self) -> &[ObjectId] {
        &self.unchanged
    }

    /// The objects that have left the set and are not pruned.
    pub fn kept(&self) -> &[Kept] {
        &self.kept
    }

    /// The validator's errors and warnings about the applications. [`Finding::object`] is the
    /// position in the set.
    ///
    /// [`Finding::object`]: cozystack_validate::Finding::object
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// All that stops the plan. With any, [`apply`](Self::apply) writes nothing.
    pub fn blockers(&self) -> &[Blocker] {
        &self.blockers
    }

    /// Carries out the plan: records the set, writes stage by stage, waits, and prunes.
    ///
    /// An application that has moved since the plan is a conflict, and so is any object that
    /// another inventory has taken. The call may be cancelled at any point.
    pub async fn apply(&self) -> Result<(), Error> {
        if !self.blockers.is_empty() {
            return Err(Error::Refused(self.blockers.clone()));
        }
        if self.syncer.options.dry_run {
            return Ok(());
        }
        let total = self.work.writes.len();
        self.syncer.emit(Event::Applying { total });
        let mut unready = self.write_all().await?;
        if self.syncer.options.wait {
            unready.extend_from_slice(&self.work.unready);
            self.syncer.wait_ready(unready).await?;
        }
        self.prune_all().await?;
        self.syncer.emit(Event::Done);
        Ok(())
    }

    pub(super) async fn make(
        syncer: Syncer,
        set: Vec<Manifest>,
        is_destroy: bool,
    ) -> Result<Self, Error> {
        syncer.emit(Event::Comparing);
        let survey = Survey::take(&syncer, set).await?;
        let mut plan = Self {
            inventory: syncer.inventory.clone(),
            changes: Vec::new(),
            unchanged: Vec::new(),
            kept: Vec::new(),
            findings: Findings::new(),
            blockers: survey.unplaced,
            syncer,
            work: Work {
                writes: Vec::new(),
                deletions: Vec::new(),
                unready: Vec::new(),
                is_recorded: survey.members.iter().all(|key| survey.listed.contains(key)),
                has_entries: !survey.listed.is_empty(),
                to_forget: Vec::new(),
                is_destroy,
                makes_inventory_namespace: false,
                members: survey.members,
                namespaces: survey.namespaces,
                discovery: survey.discovery,
                catalog: survey.catalog.clone(),
            },
        };
        plan.plan_inventory_namespace().await?;
        // Some objects are served under two kinds, such as a Secret and its TenantSecret.
        let uids = survey
            .wanted
            .iter()
            .filter_map(|it| it.live.as_ref()?.uid());
        let uids = uids.map(str::to_owned).collect();
        plan.plan_writes(survey.wanted, &survey.catalog).await?;
        plan.plan_prune(survey.leavers, uids, &survey.catalog)
            .await?;
        plan.check_permissions().await?;
        plan.events().for_each(|event| plan.syncer.emit(event));
        Ok(plan)
    }

    pub(super) fn block(&mut self, key: &Key, reason: Reason) {
        let object = key.id();
        self.blockers.push(Blocker { object, reason });
    }

    async fn plan_inventory_namespace(&mut self) -> Result<(), Error> {
        let Some(key) = self.inventory.key().filter(|_| !self.work.is_recorded) else {
            return Ok(());
        };
        match self.work.namespaces.presence(&key.namespace) {
            Presence::Present | Presence::Hidden => {}
            _ if self.work.namespaces.is_coming(&key.namespace) => {}
            // A bare namespace would stand in the way of the Tenant that is meant to own it.
            Presence::Absent if !self.is_for_a_tenant(&key.namespace).await? => {
                self.work.makes_inventory_namespace = true;
            }
            _ => self.block(&key, Reason::NoNamespace),
        }
        Ok(())
    }

    async fn is_for_a_tenant(&self, namespace: &str) -> Result<bool, Error> {
        Ok(namespace.starts_with("tenant-") && !self.syncer.reachable_tenants().await?.is_empty())
    }

    async fn check_permissions(&mut self) -> Result<(), Error> {
        let Work {
            writes,
            deletions,
            discovery,
            ..
        } = &self.work;
        let mut needs: Vec<Need<'_>> = Vec::new();
        for Write {
            target,
            action,
            payload,
            ..
        } in writes
        {
            let verbs: &[_] = match (action, payload) {
                (Action::Create, Payload::Apply(_)) => &["create", "patch"],
                (Action::Create, _) => &["create"],
                (_, Payload::Apply(_)) => &["patch"],
                _ => &["update"],
            };
            // What the label store cannot list, it could never prune.
            let finding = self.inventory.key().is_none().then_some(&"list");
            needs.extend(verbs.iter().chain(finding).map(|verb| (*verb, target)));
        }
        needs.extend(deletions.iter().map(|it| ("delete", &it.target)));
        let config_map = self.inventory.key().and_then(|key| discovery.locate(&key));
        let first_verb = if self.work.has_entries {
            "update"
        } else {
            "create"
        };
        let last_verb = if self.work.is_destroy {
            "delete"
        } else {
            "update"
        };
        let verbs = [
            (first_verb, !self.work.is_recorded),
            (last_verb, !self.work.to_forget.is_empty()),
        ];
        let mut verbs = Vec::from_iter(verbs.into_iter().filter(|(_, is_used)| *is_used));
        verbs.dedup();
        needs.extend(
            verbs
                .into_iter()
                .filter_map(|(verb, _)| Some((verb, config_map.as_ref()?))),
        );
        let home = discovery.locate(&Key::new("", "Namespace", "", self.inventory.namespace()));
        let made = home.iter().filter(|_| self.work.makes_inventory_namespace);
        needs.extend(made.map(|namespace| ("create", namespace)));
        let denied = self.syncer.denied(needs, &self.work.namespaces).await?;
        self.blockers.extend(denied);
        Ok(())
    }

    fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let is_idle = self.changes.is_empty() && self.blockers.is_empty();
        (is_idle.then_some(Event::NoChanges).into_iter())
            .chain(self.changes.iter().map(Event::Planned))
            .chain(self.kept.iter().map(Event::Kept))
            .chain(self.findings.warnings().map(Event::Warning))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let events = self.events().map(|event| event.to_string());
        let blockers = self.blockers.iter().map(|it| format!("refused: {it}"));
        f.write_str(&Vec::from_iter(events.chain(blockers)).join("\n"))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("inventory", &self.inventory)
            .field("changes", &self.changes)
            .field("unchanged", &self.unchanged)
            .field("kept", &self.kept)
            .field("findings", &self.findings)
            .field("blockers", &self.blockers)
            .finish_non_exhaustive()
    }
}
