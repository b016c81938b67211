//! Watches: how one starts, and the open ones.

use std::{io, sync::Arc, time::Duration};

use bytes::Bytes;
use futures::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{
    ApiServer,
    call::Call,
    read::Query,
    refusal::Refusal,
    resource::Resource,
    response::{Response, broken_connection},
    route::Target,
    view::View,
};
use crate::state::{
    object::{Change, version_of},
    store::Store,
    watches::Subscriber,
};

struct Watch {
    query: Query,
    events: mpsc::UnboundedSender<io::Result<Bytes>>,
}

impl Watch {
    fn send(&self, event: &str, object: &Value) {
        let line = format!("{{\"type\":\"{event}\",\"object\":{object}}}\n");
        _ = self.events.send(Ok(line.into()));
    }

    fn add_newer_than(&self, version: u64, store: &Store) {
        for stored in self.query.run(store, None) {
            if version_of(stored) > version {
                self.send("ADDED", &self.query.resource.present(stored));
            }
        }
    }

    fn end_initial_events(&self, version: u64) {
        let resource = &self.query.resource;
        let mut bookmark = json!({
            "kind": resource.kind, "apiVersion": resource.api_version(),
            "metadata": {
                "resourceVersion": version.to_string(),
                "annotations": {"k8s.io/initial-events-end": "true"},
            },
        });
        if matches!(resource.view, View::Application(_)) {
            bookmark["status"] = json!({});
        }
        self.send("BOOKMARK", &bookmark);
    }

    /// Sends what comes before the live events. Returns whether the watch goes on.
    fn start(&self, since: u64, streams_list: bool, store: &Store) -> bool {
        let resource = &self.query.resource;
        if since == 0 || streams_list {
            self.add_newer_than(0, store);
            if streams_list || resource.is_aggregated() {
                self.end_initial_events(store.version());
            }
        } else if resource.is_aggregated() {
            // Cozystack's server starts from the present, so deletions in the gap are lost.
            self.add_newer_than(since, store);
        } else if let Some(changes) = store.changes_since(&resource.table, since) {
            changes.into_iter().for_each(|change| self.report(change));
        } else {
            self.send(
                "ERROR",
                &Refusal::new(410, "too old resource version").to_json(),
            );
            return false;
        }
        true
    }
}

impl Subscriber for Watch {
    /// An object that enters or leaves the selection is added or deleted.
    fn report(&self, change: &Change) {
        if change.is_from_monitor && !matches!(self.query.resource.view, View::Application(_)) {
            return;
        }
        let [old, new] = [&change.old, &change.new]
            .map(|state| state.as_deref().filter(|stored| self.query.covers(stored)));
        let (event, stored) = match (old, new) {
            (None, Some(new)) => ("ADDED", new),
            (Some(_), Some(new)) => ("MODIFIED", new),
            (Some(old), None) => ("DELETED", old),
            (None, None) => return,
        };
        let mut object = self.query.resource.present(stored);
        object["metadata"]["resourceVersion"] = change.version.to_string().into();
        self.send(event, &object);
    }

    fn is_closed(&self) -> bool {
        self.events.is_closed()
    }

    fn break_off(&self) {
        _ = self.events.send(Err(broken_connection()));
    }
}

impl ApiServer {
    pub(super) fn watch(
        &mut self,
        call: &Call,
        resource: &Arc<Resource>,
        target: &Target,
    ) -> Result<Response, Refusal> {
        if self.state.now < self.watches_down_until {
            return Err(Refusal::new(
                503,
                "the simulator was told to keep watches down",
            ));
        }
        let number = |name| call.request.parameter(name)?.parse::<u64>().ok();
        let (events, mut received) = mpsc::unbounded_channel();
        let watch = Watch {
            query: Query::new(call, resource, target)?,
            events,
        };
        let since = number("resourceVersion").unwrap_or(0);
        if watch.start(
            since,
            call.request.flag("sendInitialEvents"),
            &self.state.store,
        ) {
            let scope = watch.query.scope.clone();
            (self.state.store.watches).add(&resource.table, scope, Box::new(watch));
        }
        let seconds = number("timeoutSeconds").filter(|seconds| *seconds > 0);
        let timeout = tokio::time::sleep(Duration::from_secs(seconds.unwrap_or(1800)));
        let mut timeout = Box::pin(timeout);
        // Events come first, so that a slow reader still gets all that happened in time.
        let events = stream::poll_fn(move |context| match received.poll_recv(context) {
            std::task::Poll::Pending => timeout.as_mut().poll(context).map(|()| None),
            ready => ready,
        });
        Ok(Response::streaming(200, events.boxed()))
    }
}
