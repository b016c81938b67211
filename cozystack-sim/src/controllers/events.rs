//! Core Events, recorded as client-go does: repeats are counted, similar ones are combined, and
//! their rate is limited. The API server drops each after an hour.

use std::time::Duration;

use serde_json::{Value, json};

use crate::state::{
    State,
    object::{Key, text, version_of},
    recorder::EventHistory,
    tables::EVENTS,
};

const TIME_TO_LIVE: Duration = Duration::from_secs(3600);
/// One object gets a burst of Events, then one in each interval.
const BURST: u32 = 25;
const REFILL: Duration = Duration::from_secs(300);
/// So many messages with one reason, with no pause this long between them, become one Event.
const SIMILAR: usize = 10;
const SIMILAR_WITHIN: Duration = Duration::from_secs(600);

pub(super) struct Event<'a> {
    pub(super) component: &'a str,
    /// The `involvedObject`.
    pub(super) subject: Value,
    pub(super) is_warning: bool,
    pub(super) reason: &'a str,
    pub(super) message: String,
    /// Null for none.
    pub(super) annotations: Value,
}

pub(super) fn record(state: &mut State, mut event: Event) {
    let [namespace, name, uid] = ["namespace", "name", "uid"].map(|it| text(&event.subject[it]));
    let subject = Key::new(namespace, name);
    if state.recorder.loses_all || !state.has_namespace(namespace) {
        return;
    }
    let (now, serial) = (state.now, state.next_serial());
    let kind = text(&event.subject["kind"]).to_owned();
    let history = state
        .recorder
        .subjects
        .entry((kind, subject.clone()))
        .or_default();
    if history.uid != uid {
        *history = EventHistory {
            uid: uid.to_owned(),
            ..EventHistory::default()
        };
    }
    let mut identity = (event.reason.to_owned(), event.message.clone());
    if combines(history, &event, now) {
        identity.1.clear();
        event
            .message
            .insert_str(0, "(combined from similar events): ");
        event.annotations = Value::Null;
    }
    let refilled_at = history.refilled_at.max(now) + REFILL;
    if refilled_at > now + REFILL * BURST {
        return;
    }
    history.refilled_at = refilled_at;
    let name = history.counted_on.entry(identity);
    let name = name.or_insert_with(|| format!("{}.{serial:016x}", subject.name));
    let key = Key::new(&subject.namespace, name);
    store(state, key, event);
}

/// Records a Warning that has no annotations.
pub(super) fn warn(
    state: &mut State,
    component: &str,
    subject: Value,
    reason: &str,
    message: String,
) {
    let annotations = Value::Null;
    record(
        state,
        Event {
            component,
            subject,
            is_warning: true,
            reason,
            message,
            annotations,
        },
    );
}

fn combines(history: &mut EventHistory, event: &Event, now: Duration) -> bool {
    let (last, messages) = history.similar.entry(event.reason.to_owned()).or_default();
    if now - *last > SIMILAR_WITHIN {
        messages.clear();
    }
    *last = now;
    messages.insert(event.message.clone());
    let combines = messages.len() >= SIMILAR;
    if combines {
        messages.pop_first();
    }
    combines
}

/// A repeat changes only the count, the message and the time, so its subject's `resourceVersion`
/// and its annotations stay those of the first.
fn store(state: &mut State, key: Key, event: Event) {
    let time = state.timestamp();
    let mut object = state.store.get(EVENTS, &key).cloned().unwrap_or_else(|| {
        let mut first = json!({
            "apiVersion": "v1", "kind": "Event",
            "metadata": {"name": key.name, "namespace": key.namespace},
            "involvedObject": event.subject, "reason": event.reason,
            "type": if event.is_warning { "Warning" } else { "Normal" },
            "source": {"component": event.component}, "firstTimestamp": time, "eventTime": null,
            "reportingComponent": event.component, "reportingInstance": "",
        });
        if !event.annotations.is_null() {
            first["metadata"]["annotations"] = event.annotations;
        }
        first
    });
    object["count"] = (object["count"].as_u64().unwrap_or(0) + 1).into();
    object["message"] = event.message.into();
    object["lastTimestamp"] = time.into();
    state.upsert(EVENTS, object);
    let version = state.store.version();
    state.after(TIME_TO_LIVE, move |state| {
        if state.store.get(EVENTS, &key).map(version_of) == Some(version) {
            state.store.remove(EVENTS, &key);
        }
    });
}

pub(crate) fn drop_all(state: &mut State) {
    let keys: Vec<_> = state.store.scan(EVENTS, "", None).map(Key::of).collect();
    keys.iter().for_each(|key| state.store.remove(EVENTS, key));
}
