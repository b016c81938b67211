//! The annotation in which a write leaves what a read cannot show. `docs/client.md` has the format.

use std::time::Duration;

use cozystack_models::{Application, Condition, LAST_WRITE_ANNOTATION, Observed};
use cozystack_schema::Path;
use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::Time,
    jiff::{SignedDuration, Timestamp},
};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const LARGEST_SKEW: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct LastWrite {
    #[serde(rename = "v")]
    pub(crate) format: u32,
    /// Tells this write from any other when an answer is lost or writers race.
    pub(crate) id: String,
    /// The `id` of the write that this one was built on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) after: String,
    #[serde(with = "paths", skip_serializing_if = "Vec::is_empty")]
    pub(crate) pins: Vec<Path>,
    #[serde(with = "paths", skip_serializing_if = "Vec::is_empty")]
    pub(crate) nulls: Vec<Path>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) labels: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) annotations: Vec<String>,
    pub(crate) at: Option<Time>,
    /// Whether the spec changed as the server shows it.
    pub(crate) spec_changed: bool,
    /// When the attempt began that was running at the time of the write, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) busy_since: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) awaiting: Option<Awaiting>,
}

/// An update whose outcome the conditions did not show yet when it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Awaiting {
    pub(crate) since: Time,
    /// The `Ready` condition that the update found.
    pub(crate) ready: Option<ReadyStamp>,
    /// Whether the stored spec surely differs from the last one tried, so that an attempt must come.
    pub(crate) certain: bool,
    /// Whether an earlier write's outcome was still to come.
    pub(crate) overlapping: bool,
}

/// What tells one `Ready` condition from the next. The message stays out: it can quote the spec.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ReadyStamp {
    status: String,
    reason: String,
    time: Option<Time>,
    revision: Option<u64>,
}

impl LastWrite {
    /// An annotation that is missing, damaged or of a later format is no hint at all.
    pub(crate) fn of<K: Application>(live: &Observed<K>) -> Self {
        let text = live.annotation(LAST_WRITE_ANNOTATION);
        text.and_then(Self::parse).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        let record: Self = serde_json::from_str(text).ok()?;
        (record.format == FORMAT).then_some(record)
    }

    /// The record of a write that is about to be sent.
    pub(crate) fn stamped(self, now: Timestamp) -> Self {
        Self {
            format: FORMAT,
            id: crate::random_id(),
            at: Some(Time(now)),
            ..self
        }
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a record has only string keys")
    }
}

impl ReadyStamp {
    pub(crate) fn of<K: Application>(live: &Observed<K>) -> Option<Self> {
        let ready = live.status().condition("Ready")?;
        Some(Self {
            status: ready.status.clone(),
            reason: ready.reason.clone(),
            time: ready.last_transition_time.clone(),
            revision: revision(ready),
        })
    }
}

/// The `2` of "… succeeded for release tenant-acme/redis-cache.v2 with chart …". Two successes can
/// fall within one second, and then only this tells them apart.
fn revision(ready: &Condition) -> Option<u64> {
    let number = |word: &str| word.rsplit_once(".v")?.1.parse().ok();
    let words = ready.message.split(' ').filter(|_| ready.is_true());
    words.filter_map(number).next()
}

/// How much of `span` is left, counted from `start`.
///
/// A start further ahead than clocks differ is damage, and would hold up waits and deletes for good.
pub(crate) fn time_left(start: &Time, span: Duration, now: Timestamp) -> Option<Duration> {
    if start.0.duration_since(now) > LARGEST_SKEW {
        return None;
    }
    let passed = now.duration_since(start.0).try_into().unwrap_or_default();
    Some(span.saturating_sub(passed)).filter(|left| !left.is_zero())
}

/// Paths in the form that parses back, whatever their keys hold.
mod paths {
    use serde::{Deserializer, Serializer, de};

    use super::{Deserialize, Path};

    pub(super) fn serialize<S: Serializer>(paths: &[Path], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(paths.iter().map(|path| format!("{path:#}")))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Path>, D::Error> {
        let texts = Vec::<String>::deserialize(input)?;
        let parse = |text: &String| text.parse().map_err(de::Error::custom);
        texts.iter().map(parse).collect()
    }
}
