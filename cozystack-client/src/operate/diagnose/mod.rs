//! Gathers what a tenant can read about an application, and ranks what is wrong with it.

mod dependencies;
mod events;
mod instances;
mod ownership;
mod parts;
mod pods;
mod ranking;
mod refusals;
mod release;
mod surroundings;

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::{__private::Scrubber, Catalog};
use futures::try_join;

use self::{instances::Instances, ranking::Evidence, surroundings::Surroundings};
use super::{kinds, reader::Reader};
use crate::{Error, Readiness, diagnosis::Diagnosis, platform::served, transport::Transport};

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
    let spec = live.spec_json()?;
    let (around, missing, stop) = try_join!(
        Surroundings::read(reader, definition, live, subject.secrets),
        dependencies::missing(reader, catalog, definition, spec, readiness.is_ready()),
        kinds::stop_of(reader, definition, &app, spec),
    )?;
    let instances = instances::count(&around);
    let full_quota = match stop.is_none() && instances.iter().any(Instances::lacks_pods) {
        true => refusals::inferred(reader, catalog, live).await?,
        false => None,
    };
    let causes = ranking::causes(Evidence {
        readiness,
        status: live.status(),
        around: &around,
        instances: &instances,
        missing,
        stop,
        full_quota,
    });
    let shown = around.events.iter().take(EVENTS_SHOWN);
    Ok(Diagnosis {
        object: app,
        summary: ranking::summary(readiness, &causes, &instances),
        causes,
        events: shown
            .map(|event| event.to_recent(&around.secrets))
            .collect(),
        workloads: around.workloads,
    })
}
