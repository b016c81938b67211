use cozystack_schema::__private::Scrubber;
use k8s_openapi::{apimachinery::pkg::apis::meta::v1::Time, jiff::Timestamp};
use serde::Deserialize;
use serde_json::Value;

use crate::{ObjectId, diagnosis::RecentEvent};

pub(super) const HELM_RELEASE: &str = "HelmRelease";

/// A core Event. Its writers differ in which fields they fill.
#[derive(Deserialize)]
pub(super) struct Event(Value);

impl Event {
    /// A field of `involvedObject`.
    pub(super) fn involved(&self, key: &str) -> &str {
        self.0["involvedObject"][key].as_str().unwrap_or_default()
    }

    pub(super) fn is_about(&self, kind: &str, name: &str) -> bool {
        self.involved("kind") == kind && self.involved("name") == name
    }

    pub(super) fn helm_release(&self) -> Option<&str> {
        (self.involved("kind") == HELM_RELEASE).then(|| self.involved("name"))
    }

    pub(super) fn is_warning(&self) -> bool {
        self.0["type"] == "Warning"
    }

    /// It may quote secrets.
    pub(super) fn message(&self) -> &str {
        self.0["message"].as_str().unwrap_or_default()
    }

    pub(super) fn masked_line(&self, secrets: &Scrubber) -> String {
        let masked = secrets.scrub(self.message());
        masked.lines().next().unwrap_or_default().to_owned()
    }

    pub(super) fn last_seen(&self) -> Option<Timestamp> {
        let times = [
            &self.0["series"]["lastObservedTime"],
            &self.0["lastTimestamp"],
            &self.0["eventTime"],
            &self.0["metadata"]["creationTimestamp"],
        ];
        times.iter().find_map(|time| time.as_str()?.parse().ok())
    }

    pub(super) fn to_recent(&self, secrets: &Scrubber) -> RecentEvent {
        let mut message = self.masked_line(secrets);
        // An earlier failure can quote an earlier spec, whose secrets this client never saw.
        if self.is_warning() && self.helm_release().is_some() {
            message.truncate(message.find(": ").unwrap_or(message.len()));
        }
        let count = self.0["series"]["count"]
            .as_u64()
            .or(self.0["count"].as_u64());
        let [kind, namespace, name] = ["kind", "namespace", "name"].map(|key| self.involved(key));
        RecentEvent {
            object: ObjectId::new(kind, namespace, name),
            is_warning: self.is_warning(),
            reason: self.0["reason"].as_str().unwrap_or_default().to_owned(),
            message,
            count: count.unwrap_or(1),
            last_seen: self.last_seen().map(Time),
        }
    }
}
