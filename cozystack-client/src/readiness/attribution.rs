//! Which write a `Ready` condition is about, for a caller who may not read the HelmRelease.
//!
//! Flux runs one attempt at a time for each Helm release. So at most one outcome after an update
//! is an earlier write's, and Flux's Event says whether it is. An update that goes back to the
//! installed spec starts no attempt: there the Helm revision is the evidence, or Flux's own writes.

use cozystack_models::{
    __private::{Verdict, raw_status},
    Application, Observed,
};
use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::Time,
    jiff::{SignedDuration, Timestamp},
};

use crate::{
    content::{content_digest, version},
    last_write::{Awaiting, Installed, LastWrite, ReadyStamp},
};

/// The steps of one reconcile that wait for nothing show within this time: `Ready=Unknown` after
/// its start, and the Event and the last status writes after its outcome. It is no evidence by
/// itself, and only holds other evidence back until a contradiction would have shown.
const STEP_SHOWS_WITHIN: SignedDuration = SignedDuration::from_secs(3);
/// The same with no Events to read: an earlier outcome is followed by the next attempt.
const NEXT_ATTEMPT_SHOWS_WITHIN: SignedDuration = SignedDuration::from_secs(10);
/// A time further ahead than clocks differ is damage, and would hold a wait up for good.
const LARGEST_SKEW: SignedDuration = SignedDuration::from_hours(24);

/// The outcome of one attempt, from its Event.
#[derive(Clone)]
pub(crate) struct Attempt {
    /// The `resourceVersion` that it began from.
    pub(crate) began_from: u64,
    pub(crate) message: String,
    /// Whether later attempts that ended alike were counted on this Event.
    pub(crate) is_repeated: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Events<'a> {
    NotRead,
    /// With the latest attempt that they tell of.
    Read(Option<&'a Attempt>),
}

/// What the reads of one application have shown so far.
#[derive(Default)]
pub(crate) struct Attribution {
    /// The latest update that may still lack its outcome.
    update: Option<Awaiting>,
    /// The first outcome that was seen after that update.
    first_outcome: Option<ReadyStamp>,
    /// An outcome that is known to be that update's.
    own_outcome: Option<ReadyStamp>,
    flux_writes: Option<FluxWrites>,
    installed: Option<Installed>,
}

/// Flux's own writes, which show as new versions with the same content and the same `Ready`.
struct FluxWrites {
    unchanged: (String, Option<ReadyStamp>),
    version: u64,
    /// When that version was first seen.
    seen_at: Time,
    count: usize,
    /// Those that cannot be the last writes of the attempt that set `Ready`.
    later_count: usize,
    is_attempt_over: bool,
}

impl Attribution {
    pub(crate) fn installed(&self) -> Option<&Installed> {
        self.installed.as_ref()
    }

    /// Our own update, whose response has the exact version and status.
    pub(crate) fn wrote<K: Application>(&mut self, response: &Observed<K>, now: Timestamp) {
        let before = version(response).map(|version| version.saturating_sub(1));
        if let Some(update) = LastWrite::of(response).awaiting {
            self.follow(update.on(response, before));
        }
        self.observe(response, now);
    }

    /// Notes a read. A watch's events must stay out, since some have a monitor's version.
    pub(crate) fn observe<K: Application>(&mut self, live: &Observed<K>, now: Timestamp) {
        self.follow_annotation(live);
        let (Some(update), Some(version), None) = (&self.update, version(live), &self.own_outcome)
        else {
            return;
        };
        let newest = self.flux_writes.as_ref().map(|writes| writes.version);
        if Some(version) < newest || Some(version) <= update.base {
            return;
        }
        let ready = ReadyStamp::of(live);
        if self.first_outcome.is_none() && ready != update.ready {
            self.first_outcome = ready.clone().filter(ReadyStamp::is_outcome);
        }
        let is_attempt_over = ready.as_ref().is_some_and(|it| has_stood(it, now));
        let unchanged = (content_digest(live), ready);
        match &mut self.flux_writes {
            Some(writes) if writes.unchanged == unchanged => {
                if version > writes.version {
                    (writes.version, writes.seen_at) = (version, Time(now));
                    writes.count += 1;
                    writes.later_count += usize::from(writes.is_attempt_over);
                }
                writes.is_attempt_over = is_attempt_over;
            }
            writes => {
                *writes = Some(FluxWrites {
                    unchanged,
                    version,
                    seen_at: Time(now),
                    count: 0,
                    later_count: 0,
                    is_attempt_over,
                });
            }
        }
    }

    /// Whether Events could change the verdict on this read.
    pub(crate) fn needs_events<K: Application>(&mut self, live: &Observed<K>) -> bool {
        self.follow_annotation(live);
        let (Some(update), Some(ready)) = (&self.update, ReadyStamp::of(live)) else {
            return false;
        };
        let is_same_success = ready.is_true() && update.ready.as_ref() == Some(&ready);
        let is_decided = is_same_success || self.is_own_outcome(&ready);
        ready.is_outcome() && update.base.is_some() && !is_decided
    }

    /// Whether the read's `Ready` is about the stored spec.
    pub(crate) fn decide<K: Application>(
        &mut self,
        live: &Observed<K>,
        events: Events<'_>,
        now: Timestamp,
    ) -> Verdict {
        self.follow_annotation(live);
        let verdict = match (&self.update, ReadyStamp::of(live)) {
            (Some(update), Some(ready)) if !self.is_own_outcome(&ready) => {
                self.weigh(update, live, &ready, events, now)
            }
            _ => Verdict::Current,
        };
        if verdict == Verdict::Current {
            self.confirm(live);
        }
        verdict
    }

    /// Remembers that the read's `Ready` is about the stored spec.
    pub(crate) fn confirm<K: Application>(&mut self, live: &Observed<K>) {
        self.follow_annotation(live);
        let Some(ready) = ReadyStamp::of(live).filter(ReadyStamp::is_outcome) else {
            return;
        };
        let (record, known) = (LastWrite::of(live), self.installed.as_ref());
        if let Some(revision) = ready.revision
            && known.is_none_or(|known| known.revision < revision)
            && record.describes(live)
        {
            self.installed = Some(Installed {
                revision,
                spec: record.spec_id_of(live),
                presumed: false,
            });
        }
        self.own_outcome = Some(ready);
    }

    fn follow_annotation<K: Application>(&mut self, live: &Observed<K>) {
        if let Some(update) = LastWrite::of(live).awaiting {
            self.follow(update);
        }
    }

    fn follow(&mut self, update: Awaiting) {
        let is_later = |known: &Awaiting| match (update.base, known.base) {
            (Some(new), Some(old)) => new > old,
            _ => update.since > known.since,
        };
        if self.update.as_ref().is_none_or(is_later) {
            *self = Self {
                update: Some(update),
                installed: self.installed.take(),
                ..Self::default()
            };
        }
    }

    fn is_own_outcome(&self, ready: &ReadyStamp) -> bool {
        let own = self.own_outcome.as_ref();
        own.is_some_and(|own| own == ready || own.time < ready.time)
    }

    fn weigh<K: Application>(
        &self,
        update: &Awaiting,
        live: &Observed<K>,
        ready: &ReadyStamp,
        events: Events<'_>,
        now: Timestamp,
    ) -> Verdict {
        let attempt = events.attempt_behind(live).zip(update.base);
        let began_after = attempt.map(|(attempt, base)| attempt.began_from > base);
        if began_after == Some(true) {
            return Verdict::Current;
        }
        let record = LastWrite::of(live);
        let known = [&self.installed, &record.installed].into_iter().flatten();
        let mut known = known.filter(|it| Some(it.revision) == ready.revision);
        let installed = known
            .next()
            .map(|it| (it.spec == record.spec_id_of(live), it.presumed));
        let is_unchanged = update.ready.as_ref() == Some(ready);
        // An annotation with no version and this shape is that of a write that changed no value.
        let changed_nothing = update.base.is_none() && !update.certain && !update.overlapping;
        if installed == Some((true, false)) || (is_unchanged && changed_nothing) {
            return current_if(has_passed(&update.since, STEP_SHOWS_WITHIN, now));
        }
        if !is_unchanged
            && began_after.is_none()
            && let Some(verdict) = self.weigh_new_outcome(update, ready, events, now)
        {
            return verdict;
        }
        let must_be_attempted =
            (update.certain && is_unchanged) || installed == Some((false, false));
        if !ready.is_true() || (must_be_attempted && record.describes(live)) {
            return Verdict::Stale;
        }
        // Flux's first write restores its finalizer, and the second shows that a worker has begun.
        let is_presumed = installed == Some((true, true));
        let has_reconciled =
            |writes: &&FluxWrites| writes.later_count >= 2 || (is_presumed && writes.count >= 1);
        match self.flux_writes.as_ref().filter(has_reconciled) {
            Some(writes) if writes.unchanged.1.as_ref() == Some(ready) => {
                current_if(has_passed(&writes.seen_at, STEP_SHOWS_WITHIN, now))
            }
            _ if installed == Some((false, true)) && self.count_of_flux_writes() == 0 => {
                Verdict::Stale
            }
            _ => Verdict::Unknown,
        }
    }

    /// An outcome that came after the update and has no Event. `None` if it is an earlier write's.
    fn weigh_new_outcome(
        &self,
        update: &Awaiting,
        ready: &ReadyStamp,
        events: Events<'_>,
        now: Timestamp,
    ) -> Option<Verdict> {
        let revisions = ready.revision.zip(update.revision);
        let new_revisions = revisions.map(|(now, before)| now.saturating_sub(before));
        let is_second = self.first_outcome.as_ref().is_some_and(|it| it != ready);
        if is_second || new_revisions > Some(1) || !(update.overlapping || update.found_attempt()) {
            return Some(Verdict::Current);
        }
        if update.found_attempt() && (!ready.is_true() || new_revisions == Some(1)) {
            return None;
        }
        // No attempt was running, or Flux found nothing to do. An Event may still say otherwise.
        let grace = match events {
            Events::Read(_) => STEP_SHOWS_WITHIN,
            Events::NotRead => NEXT_ATTEMPT_SHOWS_WITHIN,
        };
        let changed = ready.time.as_ref().unwrap_or(&update.since);
        Some(current_if(has_passed(changed, grace, now)))
    }

    fn count_of_flux_writes(&self) -> usize {
        self.flux_writes.as_ref().map_or(0, |writes| writes.count)
    }
}

impl<'a> Events<'a> {
    /// The attempt that set the read's `Ready`, if the latest Event is surely about that one.
    fn attempt_behind<K: Application>(self, live: &Observed<K>) -> Option<&'a Attempt> {
        let Self::Read(Some(attempt)) = self else {
            return None;
        };
        let status = raw_status(live);
        let message = &status.condition("Ready")?.message;
        // A failure's Event goes on with Helm's log.
        let is_same = !message.is_empty() && attempt.message.starts_with(message);
        (is_same && !attempt.is_repeated).then_some(attempt)
    }
}

fn current_if(is_proven: bool) -> Verdict {
    match is_proven {
        true => Verdict::Current,
        false => Verdict::Unknown,
    }
}

fn has_stood(ready: &ReadyStamp, now: Timestamp) -> bool {
    let time = ready.time.as_ref();
    time.is_none_or(|time| has_passed(time, STEP_SHOWS_WITHIN, now))
}

fn has_passed(start: &Time, span: SignedDuration, now: Timestamp) -> bool {
    let passed = now.duration_since(start.0);
    passed >= span || passed < -LARGEST_SKEW
}
