//! Flux's Events, which every role may read. Kubernetes drops them after an hour, and some at once.

use std::collections::HashMap;

use cozystack_models::{Application, Observed};
use k8s_openapi::api::core::v1::Event;

use crate::{
    Error,
    readiness::Attempt,
    transport::{Transport, Url},
};

/// By the `uid` that an application shares with its HelmRelease.
pub(crate) struct FluxEvents(HashMap<String, Told>);

#[derive(Default)]
struct Told {
    latest_attempt: Option<Attempt>,
    uninstall_ran: bool,
}

impl FluxEvents {
    /// Those of one HelmRelease or of all. `None` if the caller may not read Events.
    pub(crate) async fn read(
        transport: &Transport,
        namespace: &str,
        uid: Option<&str>,
    ) -> Result<Option<Self>, Error> {
        let selector = match uid {
            Some(uid) => format!("involvedObject.uid={uid}"),
            None => "involvedObject.kind=HelmRelease".to_owned(),
        };
        let url = Url::collection("v1", Some(namespace), "events")?;
        let url = url.with("fieldSelector", &selector);
        match transport.list(url, "Event").await {
            Err(error) if error.is_out_of_reach() => Ok(None),
            listed => Ok(Some(Self::of(listed?))),
        }
    }

    fn of(mut events: Vec<Event>) -> Self {
        let number = |text: &Option<String>| text.as_ref()?.parse::<u64>().ok();
        // Times have whole seconds. An Event's own version also moves when a repeat is counted.
        events.sort_by_key(|it| {
            (
                it.last_timestamp.clone(),
                number(&it.metadata.resource_version),
            )
        });
        let mut all = HashMap::<String, Told>::new();
        for event in events {
            let (object, reason) = (event.involved_object, event.reason.unwrap_or_default());
            let told = all.entry(object.uid.unwrap_or_default()).or_default();
            told.uninstall_ran |= reason.starts_with("Uninstall");
            if reason.starts_with("Install") || reason.starts_with("Upgrade") {
                told.latest_attempt = number(&object.resource_version).map(|began_from| Attempt {
                    began_from,
                    message: event.message.unwrap_or_default(),
                    is_repeated: event.count > Some(1),
                });
            }
        }
        Self(all)
    }

    pub(super) fn latest_attempt<K: Application>(&self, live: &Observed<K>) -> Option<&Attempt> {
        self.about(live)?.latest_attempt.as_ref()
    }

    /// Flux lets go of a HelmRelease whose uninstall has run only once that has succeeded.
    pub(crate) fn uninstall_ran<K: Application>(&self, live: &Observed<K>) -> bool {
        self.about(live).is_some_and(|told| told.uninstall_ran)
    }

    fn about<K: Application>(&self, live: &Observed<K>) -> Option<&Told> {
        self.0.get(live.metadata().uid.as_ref()?)
    }
}
