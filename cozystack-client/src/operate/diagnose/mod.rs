//! Gathers what a tenant can read about an application, and ranks what is wrong with it.

mod dependencies;
mod events;
mod instances;
mod ownership;
mod parts;
mod pods;
mod refusals;
mod release;
mod surroundings;

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::{__private::Scrubber, Catalog};
use futures::try_join;

use self::surroundings::Surroundings;
use super::{
    kinds::{self, Stop},
    reader::Reader,
};
use crate::{
    Error, Readiness,
    diagnosis::{CauseKind, Diagnosis},
    platform::served,
    transport::Transport,
};

/// What a wait that has run out may still spend on saying why.
const BRIEFLY: Duration = Duration::from_secs(2);
const EVENTS_SHOWN: usize = 20;

/// The application to diagnose.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) live: &'a Observed<DynamicApp>,
    pub(crate) readiness: &'a Readiness,
    /// Every secret that the client has seen in it.
    pub(crate) secrets: &'a Scrubber,
}

pub(crate) async fn diagnose_briefly(
    transport: &Transport,
    subject: Subject<'_>,
) -> Option<Diagnosis> {
    tokio::time::timeout(BRIEFLY, diagnose(transport, subject))
        .await
        .ok()?
        .ok()
}

pub(crate) async fn diagnose(
    transport: &Transport,
    subject: Subject<'_>,
) -> Result<Diagnosis, Error> {
    let Subject {
        catalog,
        live,
        readiness,
        ..
    } = subject;
    let reader = Reader {
        transport,
        namespace: live.namespace().unwrap_or_default(),
    };
    let (app, definition) = (
        reader.id(live.kind(), live.name()),
        served(catalog, live.kind())?,
    );
    let (spec, is_installed) = (live.spec_json()?, readiness.is_ready());
    let (around, missing, stop) = try_join!(
        Surroundings::read(reader, definition, live, subject.secrets),
        dependencies::missing(reader, catalog, definition, spec, is_installed),
        kinds::stop_of(reader, definition, &app, spec),
    )?;
    let instances = instances::count(&around);
    let lacks_pods = instances.iter().any(instances::Instances::lacks_pods);

    // Root causes first. A Helm release that failed while it waited is a symptom of what follows.
    let (release, is_symptom) = release::causes(readiness, &around);
    let mut causes = missing;
    let mut symptoms = Vec::new();
    if is_symptom {
        &mut symptoms
    } else {
        &mut causes
    }
    .extend(release);
    if !matches!(stop, Some(Stop::Seen(_))) {
        // An Event outlives its cause by an hour.
        if !is_installed || lacks_pods || around.workloads.is_empty() {
            causes.extend(refusals::reported(readiness, &around));
        }
        if lacks_pods
            && stop.is_none()
            && !causes
                .iter()
                .any(|each| each.kind == CauseKind::QuotaRefusal)
        {
            causes.extend(refusals::inferred(reader, catalog, live).await?);
        }
    }
    let (before_pods, after_pods) = parts::causes(&around);
    causes.extend(before_pods);
    causes.extend(pods::causes(&around, is_installed));
    causes.extend(after_pods);
    match stop {
        Some(Stop::Seen(cause)) => causes.push(cause),
        Some(Stop::Guessed(cause)) if is_installed && causes.is_empty() => causes.push(cause),
        _ => causes.extend(instances.iter().filter_map(instances::Instances::cause)),
    }
    causes.extend(symptoms);
    if *readiness == Readiness::Terminating {
        causes.retain(|cause| {
            matches!(
                cause.kind,
                CauseKind::Terminating | CauseKind::ReleaseFailed
            )
        });
    }

    let summary = match readiness {
        Readiness::Ready if causes.iter().any(|each| each.kind == CauseKind::Stopped) => {
            "stopped".to_owned()
        }
        Readiness::Ready if causes.is_empty() => "ready".to_owned(),
        Readiness::Ready => {
            instances::summary(&instances).unwrap_or_else(|| "installed, but not ready".to_owned())
        }
        Readiness::Failed(_) => "the Helm release failed".to_owned(),
        Readiness::Terminating => "being deleted".to_owned(),
        _ => "the current spec is not installed yet".to_owned(),
    };
    let shown = around.events.iter().take(EVENTS_SHOWN);
    Ok(Diagnosis {
        object: app,
        summary,
        causes,
        events: shown
            .map(|event| event.to_recent(&around.secrets))
            .collect(),
        workloads: around.workloads,
    })
}
