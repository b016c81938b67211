//! An update that loses no one's write, on a server with no compare-and-swap.

use std::time::Duration;

use cozystack_models::{
    __private::{set_verdict, verdict},
    DynamicApp, Observed,
};
use cozystack_schema::{Catalog, Path, same_value};
use cozystack_validate::Validator;
use k8s_openapi::jiff::SignedDuration;

use super::{
    document::{Document, overlap},
    draft::{Draft, SpecChange},
    merge::Merge,
    plan::WritePlan,
    send::{reflects_write, send},
};
use crate::{
    Error, Refusal,
    collection::{Collection, History, SHOWS_WITHIN},
    content::is_same_content,
    last_write::{LastWrite, ReadyStamp},
    poll::{Poll, backoff},
    readiness::{Events, is_being_deleted},
    transport::Retries,
};

type Live = Observed<DynamicApp>;

/// A rival's write this young may be one that is about to be repaired or taken back.
const CONTENDED_FOR: SignedDuration = SignedDuration::from_secs(2);
/// A repair comes within one round trip. Jitter makes it up to twice as long, so rivals spread out.
const QUIET_FOR: Duration = Duration::from_millis(200);

pub(super) struct Update<'a> {
    collection: &'a Collection,
    catalog: &'a Catalog,
    plan: &'a WritePlan,
    planned_on: &'a Live,
    history: History,
    merge: Merge<'a>,
    /// What the caller wants stored, and the paths at which that differs from what they read.
    wanted: Document,
    changed: Vec<Path>,
    retries: Retries,
}

impl<'a> Update<'a> {
    pub(super) async fn new(
        collection: &'a Collection,
        catalog: &'a Catalog,
        plan: &'a WritePlan,
        (planned_on, old): (&'a Live, &DynamicApp),
    ) -> Result<Self, Error> {
        let definition = &plan.definition;
        let old = Document::new(definition, planned_on.metadata(), &old.spec);
        let wanted = Document::new(definition, &plan.new.metadata, &plan.new.spec);
        let history = collection.history(planned_on.name()).await?;
        Ok(Self {
            collection,
            catalog,
            plan,
            planned_on,
            history: history.after(planned_on),
            changed: old.changes_to(&wanted),
            merge: Merge::new(definition, old),
            wanted,
            retries: collection.transport.retries(),
        })
    }

    /// Returns the first read that shows the write.
    pub(super) async fn run(mut self) -> Result<Live, Error> {
        self.history.catch_up().await?;
        if !self.history.is_watching() && self.history.latest().is_some() {
            self.collection.transport.warn(&format!(
                "{} cannot be watched, so this update may overwrite another made at the same time",
                self.plan.preview.object
            ));
        }
        if self.plan.is_edit {
            self.wait_for_quiet().await?;
        }
        let planned = self.plan.draft();
        let id = planned.record.id.clone();
        let base = loop {
            let (base, mut draft) = (self.catch_up().await?, self.rebased(&planned)?);
            draft.declare(self.changed.clone());
            if self.store(draft, base).await? {
                break base;
            }
        };
        let stored_at = self.position_of(&id).await?;
        if let Some(own) = stored_at.filter(|own| *own > base + 1) {
            self.repair(&id, base, own).await?;
        }
        let read = self.collection.read(self.planned_on.name()).await?;
        // With no watch, a later write that did not build on ours may have undone it for good.
        let is_safe = stored_at.is_some() && self.history.is_watching();
        match read.filter(|read| is_safe || reflects_write(&id, read)) {
            Some(read) => Ok(self.with_verdict(read)),
            None => Err(self.conflict()),
        }
    }

    /// Lets a race that is under way end, so that the edit does not build on a write that loses it.
    async fn wait_for_quiet(&mut self) -> Result<(), Error> {
        let (record, object) = (LastWrite::of(self.planned_on), &self.plan.preview.object);
        let now = self.collection.transport.now();
        let is_young = record
            .at
            .as_ref()
            .is_some_and(|at| now.duration_since(at.0).abs() < CONTENDED_FOR);
        // A repair, also our own, shows that there are rivals, whose repairs may still be on their way.
        let is_alone = self.collection.own_writes.is_own(object, &record.id) && !record.is_repair();
        if !is_young || is_alone {
            return Ok(());
        }
        for pause in
            backon::BackoffBuilder::build(backoff(QUIET_FOR, QUIET_FOR).with_jitter()).take(3)
        {
            let before = self.history.versions().len();
            self.history.until(pause, |_| false).await?;
            if self.history.versions().len() == before {
                break;
            }
        }
        Ok(())
    }

    /// Returns the latest version, unless the application is no longer there to be updated.
    async fn catch_up(&mut self) -> Result<usize, Error> {
        self.history.catch_up().await?;
        let is_same = |live: &&Live| live.metadata().uid == self.planned_on.metadata().uid;
        match self.history.latest().filter(is_same) {
            None => Err(self.conflict()),
            Some(live) if is_being_deleted(live) => {
                let object = &self.plan.preview.object;
                Err(Error::refused(object, Refusal::Terminating))
            }
            Some(_) => {
                self.merge.follow(self.history.versions())?;
                Ok(self.history.versions().len() - 1)
            }
        }
    }

    /// The planned write over the latest version. Only an edit can move, and only past other fields.
    fn rebased(&mut self, planned: &Draft) -> Result<Draft, Error> {
        self.merge.restart();
        let versions = self.history.versions();
        let (index, latest) = (versions.len() - 1, &versions[versions.len() - 1]);
        if is_same_content(&latest.live, self.planned_on) {
            return Ok(planned.clone());
        }
        let mut merged = self.merge.document(index).clone();
        let theirs = self.merge.document(0).changes_to(&merged);
        let is_disjoint = !theirs
            .iter()
            .any(|it| self.changed.iter().any(|own| overlap(it, own)));
        // What another tool stored in a spec takes a new look, and perhaps a refusal.
        let is_known = latest.live.spec_json()? == self.planned_on.spec_json()?
            || (!latest.record.digest.is_empty() && latest.record.describes(&latest.live));
        for path in &self.changed {
            merged.copy(path, &self.wanted);
        }
        if !(self.plan.is_edit && is_disjoint && is_known && self.is_valid(&merged, index)) {
            return Err(self.conflict());
        }
        let mut draft = self.draft_of(merged, index);
        draft.record.id.clone_from(&planned.record.id);
        Ok(draft)
    }

    /// Sends one PUT over a version, and returns false if it must be drafted and sent again.
    async fn store(&mut self, mut draft: Draft, base: usize) -> Result<bool, Error> {
        let Self {
            collection, plan, ..
        } = *self;
        let (object, memory) = (&plan.preview.object, &collection.releases.memory);
        let base = self.with_verdict(self.history.versions()[base].live.clone());
        let installed = memory.attribute(&base, |it| it.installed().cloned());
        draft.build_on(&base, installed, collection.transport.now());
        let outcome = send(collection, &plan.definition, &draft, Some(&base)).await?;
        let is_response = outcome.is_ok();
        let stored = match outcome {
            Ok(stored) => stored,
            Err(failure) => {
                let is_stored = |history: &History| {
                    let mut versions = history.versions().iter();
                    versions.any(|it| reflects_write(&draft.record.id, &it.live))
                };
                // A lagging replica answers a PUT with 404. The watch tells whether that is true.
                let may_pass =
                    failure.is_in_doubt() || failure.says_missing() || failure.is_write_conflict();
                if !may_pass || !self.retries.pause_after(&failure).await {
                    return Err(failure.about(object));
                }
                self.history.reopen().await;
                if failure.is_write_conflict() {
                    self.history.refresh_version().await?;
                }
                let limit = if failure.is_in_doubt() {
                    SHOWS_WITHIN
                } else {
                    Duration::ZERO
                };
                self.history.until(limit, is_stored).await?;
                match self
                    .history
                    .last_shown()
                    .filter(|_| is_stored(&self.history))
                {
                    Some(stored) => stored.clone(),
                    None => return Ok(false),
                }
            }
        };
        collection.own_writes.wrote(object, &stored, Some(&base));
        // A version from the watch may have a later status than the write found.
        if draft.spec_change != SpecChange::None && is_response {
            let now = collection.transport.now();
            memory.attribute(&stored, |it| it.wrote(&stored, now));
        }
        Ok(true)
    }

    /// Where a write that the server accepted stands among the versions.
    async fn position_of(&mut self, id: &str) -> Result<Option<usize>, Error> {
        if self.history.is_watching() {
            let shows = |it: &History| it.position(id).is_some() || !it.is_watching();
            self.history.expect(shows).await?;
        }
        Ok(self.history.position(id))
    }

    /// Puts back the writes that ours replaced. If one changed the same field, ours is taken back.
    async fn repair(&mut self, id: &str, base: usize, own: usize) -> Result<(), Error> {
        let versions = &self.history.versions()[..=own];
        self.merge.follow(versions)?;
        let has_lost = self
            .merge
            .collides(&self.changed, &versions[base], (base, own))
            || !self.is_valid(&self.merge.result(), own - 1);
        if has_lost {
            self.merge.withdraw(id, &self.changed, base);
        }
        let pauses = backoff(Duration::from_millis(10), Duration::from_millis(500));
        let mut poll = Poll::within(Duration::MAX).with_backoff(pauses.with_jitter());
        loop {
            let latest = self.catch_up().await?;
            if self.merge.is_done_by(&self.history.versions()[latest]) {
                break;
            }
            let mut draft = self.draft_of(self.merge.result(), latest);
            draft.declare(Vec::new());
            (draft.record.restored, draft.record.withdrawn) = self.merge.declarations();
            let repair = draft.record.id.clone();
            if self.store(draft, latest).await? {
                match self.position_of(&repair).await? {
                    Some(position) if position == latest + 1 => break,
                    Some(_) => drop(poll.pause().await),
                    None => return Err(self.conflict()),
                }
            }
        }
        // Reads must not go back behind the repair, also if it was another writer's.
        if let Some(latest) = self
            .history
            .versions()
            .last()
            .filter(|it| it.record.id != id)
        {
            let object = &self.plan.preview.object;
            self.collection.own_writes.saw(object, latest.number);
        }
        if has_lost {
            Err(self.conflict())
        } else {
            Ok(())
        }
    }

    /// Two valid changes of one spec can make an invalid one.
    fn is_valid(&self, merged: &Document, theirs: usize) -> bool {
        let sides = [&self.wanted, self.merge.document(theirs)];
        if sides
            .iter()
            .any(|side| same_value(side.spec(), merged.spec()))
        {
            return true;
        }
        let validator = Validator::new(self.catalog.clone());
        let errors = |document: &Document| {
            let findings = validator.check(&document.clone().into_app(&self.plan.new));
            Vec::from_iter(
                findings
                    .errors()
                    .map(|it| (it.rule.clone(), it.path.clone())),
            )
        };
        let known = sides.map(errors).concat();
        errors(merged).iter().all(|error| known.contains(error))
    }

    fn draft_of(&self, document: Document, base: usize) -> Draft {
        let is_same = same_value(document.spec(), self.merge.document(base).spec());
        let app = document.into_app(&self.plan.new);
        let mut record = LastWrite::of_spec(&self.plan.definition, &app.spec);
        record.spec_changed = !is_same;
        let versions = self.history.versions().iter();
        let records = Vec::from_iter(versions.map(|it| &it.record).chain([&self.plan.record]));
        let own_keys = |entries: &Option<_>, keys: fn(&LastWrite) -> &Vec<String>| {
            let entries: &super::metadata::Entries = entries.as_ref()?;
            let is_own = |key: &&String| records.iter().any(|it| keys(it).contains(key));
            Some(Vec::from_iter(entries.keys().filter(is_own).cloned()))
        };
        record.labels = own_keys(&app.metadata.labels, |it| &it.labels).unwrap_or_default();
        record.annotations =
            own_keys(&app.metadata.annotations, |it| &it.annotations).unwrap_or_default();
        let change = if is_same {
            SpecChange::None
        } else {
            SpecChange::Certain
        };
        Draft::new(app, record, change)
    }

    /// Gives a later read the planned read's verdict if that still holds, with no request.
    fn with_verdict(&self, mut live: Live) -> Live {
        let (before, awaiting) = (self.planned_on, LastWrite::of(&live).awaiting);
        let still_holds = ReadyStamp::of(&live) == ReadyStamp::of(before)
            && live.spec_json().ok() == before.spec_json().ok()
            && (awaiting.is_none() || awaiting == LastWrite::of(before).awaiting);
        let (memory, now) = (
            &self.collection.releases.memory,
            self.collection.transport.now(),
        );
        let decide = || memory.attribute(&live, |it| it.decide(&live, Events::NotRead, now));
        let verdict = verdict(before)
            .filter(|_| still_holds)
            .unwrap_or_else(decide);
        set_verdict(&mut live, verdict);
        live
    }

    fn conflict(&self) -> Error {
        Error::conflict(&self.plan.preview.object)
    }
}
