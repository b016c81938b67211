//! What client-go's event recorder remembers, to count repeats and to limit its rate.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use super::object::Key;

#[derive(Default)]
pub(crate) struct Recorder {
    /// By the kind and key of the object that the Events are about.
    pub(crate) subjects: BTreeMap<(String, Key), EventHistory>,
    /// Whether a test makes it lose every Event.
    pub(crate) loses_all: bool,
}

#[derive(Default)]
pub(crate) struct EventHistory {
    pub(crate) uid: String,
    /// When the rate limit will have its whole burst again.
    pub(crate) refilled_at: Duration,
    /// For each reason, when it last came, and its recent messages.
    pub(crate) similar: BTreeMap<String, (Duration, BTreeSet<String>)>,
    /// The name of the Event that counts each reason and message.
    pub(crate) counted_on: BTreeMap<(String, String), String>,
}
