//! What one request stores, and the record that it leaves for later reads.

use cozystack_models::{
    __private::{LAST_WRITE_ANNOTATION, MANAGED_LABEL},
    API_VERSION, Application, DynamicApp, Observed,
};
use cozystack_schema::{Definition, Path};
use k8s_openapi::{apimachinery::pkg::apis::meta::v1::Time, jiff::Timestamp};
use kube::core::ObjectMeta;
use serde_json::{Value, json};

use super::metadata::Entries;
use crate::{
    Readiness,
    content::{digest, version},
    last_write::{Awaiting, FORMAT, Installed, LastWrite, ReadyStamp},
};

type Live = Observed<DynamicApp>;

#[derive(Clone)]
pub(super) struct Draft {
    /// The expanded spec, with the labels and annotations of all tools.
    pub(super) app: DynamicApp,
    pub(super) record: LastWrite,
    pub(super) spec_change: SpecChange,
    /// Whether the verdict on what it replaces comes from the HelmRelease itself.
    pub(super) has_seen_release: bool,
}

/// Whether a write changes the stored spec, which is what makes Flux reconcile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpecChange {
    None,
    /// Only what a read hides can differ.
    Possible,
    Certain,
}

impl LastWrite {
    /// What a read will hide of this spec.
    pub(super) fn of_spec(definition: &Definition, spec: &Value) -> Self {
        Self {
            pins: definition.pins(spec),
            nulls: definition.hidden_nulls(spec),
            digest: digest(&definition.serve(spec)),
            ..Self::default()
        }
    }
}

impl Draft {
    pub(super) fn new(app: DynamicApp, record: LastWrite, spec_change: SpecChange) -> Self {
        let record = LastWrite {
            format: FORMAT,
            id: crate::random_id(),
            ..record
        };
        Self {
            app,
            record,
            spec_change,
            has_seen_release: false,
        }
    }

    /// A long list is left out. A rival then compares the versions instead.
    pub(super) fn declare(&mut self, changed: Vec<Path>) {
        const MOST_PATHS: usize = 100;
        self.record.changed = Some(changed).filter(|paths| paths.len() <= MOST_PATHS);
    }

    /// Records what an update finds, so that any process can tell when its outcome has come.
    pub(super) fn build_on(&mut self, base: &Live, known: Option<Installed>, now: Timestamp) {
        let (earlier, readiness) = (LastWrite::of(base), Readiness::of(base));
        // A read hides what another tool stored, and whether Flux has seen it.
        let is_trusted = self.has_seen_release || earlier.describes(base);
        let is_settled = readiness.is_ready() && is_trusted && !self.record.is_repair();
        let update = Awaiting {
            since: Time(now),
            ready: None,
            certain: is_settled && self.spec_change == SpecChange::Certain,
            overlapping: !is_settled,
            base: None,
            revision: None,
        };
        let update = update.on(base, version(base));

        let record = &mut self.record;
        record.installed = installed(base, &earlier, &update, known);
        if let (SpecChange::Possible, Readiness::Ready) = (self.spec_change, &readiness) {
            let spec = record.spec_id();
            record
                .installed
                .iter_mut()
                .for_each(|it| it.spec.clone_from(&spec));
        }
        let running = update.ready.as_ref().filter(|_| update.found_attempt());
        record.busy_since = running.and_then(|ready| ready.time.clone());
        record.after = earlier.id;
        record.awaiting = match (self.spec_change, readiness) {
            (SpecChange::None, Readiness::Ready | Readiness::Failed(_)) => None,
            (SpecChange::None, _) => earlier.awaiting,
            _ => Some(update),
        };
    }

    pub(super) fn body(&self, base: Option<&Live>, now: Timestamp) -> Value {
        let with = |entries: &Option<Entries>, key: &str, value: String| {
            let mut entries = entries.clone().unwrap_or_default();
            entries.insert(key.to_owned(), value);
            Some(entries)
        };
        let (app, mut record) = (&self.app, self.record.clone());
        record.at = Some(Time(now));
        let annotations = &app.metadata.annotations;
        let metadata = ObjectMeta {
            name: Some(app.name().to_owned()),
            namespace: app.metadata.namespace.clone(),
            labels: with(&app.metadata.labels, MANAGED_LABEL, "true".to_owned()),
            annotations: with(annotations, LAST_WRITE_ANNOTATION, record.to_text()),
            uid: base.and_then(|base| base.metadata().uid.clone()),
            resource_version: base.and_then(|base| base.metadata().resource_version.clone()),
            ..ObjectMeta::default()
        };
        json!({"apiVersion": API_VERSION, "kind": app.kind, "metadata": metadata, "spec": app.spec})
    }
}

/// The newest Helm revision of which it is known, or can be presumed, which spec it holds.
fn installed(
    base: &Live,
    earlier: &LastWrite,
    update: &Awaiting,
    known: Option<Installed>,
) -> Option<Installed> {
    let holding = |revision, spec, presumed| Installed {
        revision,
        spec,
        presumed,
    };
    let (is_ours, awaited) = (earlier.describes(base), earlier.awaiting.as_ref());
    // Of two that tell of one revision, the last counts: the one that is no presumption.
    let known = [earlier.installed.clone(), known].into_iter().flatten();
    let known = known.max_by_key(|it| (it.revision, !it.presumed));
    match (
        ReadyStamp::of(base).and_then(|ready| ready.revision),
        update.revision,
    ) {
        (Some(revision), _) if !update.overlapping => {
            Some(holding(revision, earlier.spec_id_of(base), false))
        }
        (Some(revision), _)
            if !is_ours && known.as_ref().is_none_or(|it| it.revision < revision) =>
        {
            let before_ours = awaited.map_or(Some(0), |it| it.revision);
            let is_our_outcome =
                !earlier.digest.is_empty() && before_ours == revision.checked_sub(1);
            let spec = match is_our_outcome {
                true => earlier.spec_id(),
                false => earlier.spec_id_of(base),
            };
            Some(holding(revision, spec, true))
        }
        // The running attempt began after our last write.
        (None, Some(newest))
            if update.found_attempt()
                && is_ours
                && !awaited.is_some_and(Awaiting::found_attempt) =>
        {
            Some(holding(
                newest.saturating_add(1),
                earlier.spec_id_of(base),
                false,
            ))
        }
        _ => known,
    }
}
