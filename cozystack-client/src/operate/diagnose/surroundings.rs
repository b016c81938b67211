use cozystack_models::{
    API_VERSION, DynamicApp, Observed,
    platform::{TenantSecret, WorkloadMonitor},
};
use cozystack_schema::{__private::Scrubber, Definition};
use futures::try_join;
use kube::core::PartialObjectMeta;
use serde_json::Value;

use super::{events::Event, ownership::Ownership};
use crate::{
    Error,
    diagnosis::WorkloadState,
    operate::{
        pod::Pod,
        reader::{Reader, application_of, claim_for, or_nothing},
        usage::attribute,
    },
};

/// Keys of published Secrets whose values are names, which a diagnosis must be able to show.
const NOT_SECRET: [&str; 9] = [
    "bucketName",
    "endpoint",
    "host",
    "namespace",
    "port",
    "provider",
    "type",
    "user",
    "username",
];

/// What belongs to one application, and nothing of its neighbours.
pub(super) struct Surroundings {
    /// The name of its Helm release.
    pub(super) release: String,
    pub(super) pods: Vec<Pod>,
    pub(super) services: Vec<Value>,
    pub(super) monitors: Vec<WorkloadMonitor>,
    pub(super) workloads: Vec<WorkloadState>,
    /// The newest first, and not masked yet.
    pub(super) events: Vec<Event>,
    pub(super) secrets: Scrubber,
}

impl Surroundings {
    pub(super) async fn read(
        reader: Reader<'_>,
        definition: &Definition,
        live: &Observed<DynamicApp>,
        seen: &Scrubber,
    ) -> Result<Self, Error> {
        let app = reader.id(live.kind(), live.name());
        let published = [
            "core.cozystack.io/v1alpha1",
            "TenantSecret",
            "tenantsecrets",
        ];
        let (pods, services, mut monitors, workloads, mut events, siblings, published) = try_join!(
            reader.pods_of(&app),
            reader.list_of(["v1", "Service", "services"], &app),
            reader.monitors(),
            reader.workloads(),
            reader.list::<Event>(["v1", "Event", "events"], &[]),
            reader.list::<PartialObjectMeta>(
                [API_VERSION, definition.kind(), definition.plural()],
                &[]
            ),
            async { or_nothing(reader.list_of::<TenantSecret>(published, &app).await) },
        )?;
        let release = definition.release_name(live.name());
        for monitor in &mut monitors {
            claim_for(&mut monitor.metadata, &app, &release);
        }
        let workloads = attribute(&monitors, &workloads);

        let mut ownership = Ownership::new(definition, live.metadata());
        let siblings = siblings
            .iter()
            .filter_map(|each| each.metadata.name.as_deref());
        siblings.for_each(|name| ownership.add_release(definition.release_name(name)));
        events
            .iter()
            .filter_map(Event::helm_release)
            .for_each(|name| ownership.add_release(name.to_owned()));
        let is_own =
            |monitor: &WorkloadMonitor| application_of(&monitor.metadata).as_ref() == Some(&app);
        for monitor in &monitors {
            ownership.add_monitor(&monitor.metadata, is_own(monitor));
        }
        for (owner, workload) in &workloads {
            ownership.add_workload(workload, owner.as_ref() == Some(&app));
        }
        pods.iter().for_each(|pod| ownership.add_own_pod(pod));
        events.retain(|event| ownership.covers(event));
        // Times have whole seconds, and among equals the server lists the newest last.
        events.sort_by_key(Event::last_seen);
        events.reverse();
        monitors.retain(is_own);

        let mut secrets = seen.clone();
        for (_, secret) in definition.secrets(live.spec_json()?) {
            secrets.add(secret);
        }
        let own = workloads
            .into_iter()
            .filter(|(owner, _)| owner.as_ref() == Some(&app));
        Ok(Self {
            release,
            pods,
            services,
            monitors,
            workloads: own.map(|(_, workload)| workload).collect(),
            events,
            secrets: with_published(secrets, &published),
        })
    }

    /// The newest warning about an object.
    pub(super) fn warning_about(&self, kind: &str, name: &str) -> Option<String> {
        let found =
            (self.events.iter()).find(|event| event.is_warning() && event.is_about(kind, name));
        found.map(|event| event.masked_line(&self.secrets))
    }
}

/// A probe's output can quote a password that the platform made up, and that no spec holds.
fn with_published(mut secrets: Scrubber, published: &[TenantSecret]) -> Scrubber {
    for secret in published {
        let keys = secret.data.get().into_iter().flat_map(|data| data.keys());
        let is_name = |key: &str| NOT_SECRET.contains(&key.rsplit('-').next().unwrap_or(key));
        for text in keys
            .filter(|key| !is_name(key))
            .filter_map(|key| secret.text(key))
        {
            // A URI or a file holds names too, and its password has a key of its own.
            if !text.expose().contains('\n') && !text.expose().contains("://") {
                secrets.add(&text.expose().as_str().into());
            }
        }
    }
    secrets
}
