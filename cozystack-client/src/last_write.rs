//! The annotation in which a write leaves what a read cannot show. `docs/client.md` has the format.

use cozystack_models::{__private::LAST_WRITE_ANNOTATION, Application, Condition, Observed};
use cozystack_schema::Path;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::content::{digest, spec_digest};

/// Members are only ever added, since a reader ignores those that it does not know.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct LastWrite {
    #[serde(rename = "v")]
    pub(crate) format: u32,
    /// Tells this write from any other when a response is lost or writers race.
    pub(crate) id: String,
    /// The `id` of the write that this one was built on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) after: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) pins: Vec<Path>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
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
    /// Of the spec as the server shows it. Another tool's edit leaves the annotation, and not this.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) digest: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) installed: Option<Installed>,
    /// What the caller changed, so that a writer who overwrites it can put it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) changed: Option<Vec<Path>>,
    /// The changes of earlier writes that this one puts back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) restored: Vec<Edit>,
    /// The writes that ended in a conflict, and must not be put back.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) withdrawn: Vec<String>,
    /// How often a delete has created the application again in order to uninstall it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) deleting: Option<u8>,
}

/// An update whose outcome the conditions did not show yet when it was written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Awaiting {
    pub(crate) since: Time,
    /// The `Ready` condition that the update found.
    pub(crate) ready: Option<ReadyStamp>,
    /// Whether the stored spec surely differs from the last one tried, so that an attempt must come.
    pub(crate) certain: bool,
    /// Whether an earlier write's outcome may still have been to come.
    pub(crate) overlapping: bool,
    /// The last `resourceVersion` before the update. An attempt that began from a later one is its.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) base: Option<u64>,
    /// The newest Helm revision before the update, if the conditions told it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) revision: Option<u64>,
}

/// Which spec a Helm revision holds. Going back to that spec starts no attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Installed {
    pub(crate) revision: u64,
    /// A [`LastWrite::spec_id`].
    pub(crate) spec: String,
    /// Whether another tool's update may have come between that spec and the revision.
    pub(crate) presumed: bool,
}

/// One path that one write changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) path: Path,
    pub(crate) write: String,
    /// That write's `resourceVersion`. Of two edits of one path, the later one stands.
    pub(crate) version: u64,
}

/// What tells one `Ready` condition from the next. The message stays out: it can quote the spec.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ReadyStamp {
    status: String,
    reason: String,
    pub(crate) time: Option<Time>,
    pub(crate) revision: Option<u64>,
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

    pub(crate) fn is_repair(&self) -> bool {
        !(self.restored.is_empty() && self.withdrawn.is_empty())
    }

    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a record has only string keys")
    }

    /// Whether the spec is still the one that this write stored, as far as a read can tell.
    pub(crate) fn describes<K: Application>(&self, live: &Observed<K>) -> bool {
        !self.id.is_empty() && (self.digest.is_empty() || self.digest == spec_digest(live))
    }

    /// Equal for two writes that stored the same spec.
    pub(crate) fn spec_id(&self) -> String {
        digest(&json!([self.digest, self.pins, self.nulls]))
    }

    /// The [`spec_id`](Self::spec_id) of what is stored, given the read's own record.
    pub(crate) fn spec_id_of<K: Application>(&self, live: &Observed<K>) -> String {
        let mut record = match self.describes(live) {
            true => self.clone(),
            false => Self::default(),
        };
        record.digest = spec_digest(live);
        record.spec_id()
    }
}

impl Awaiting {
    /// Whether the update found an attempt running, whose outcome comes first.
    pub(crate) fn found_attempt(&self) -> bool {
        self.ready.as_ref().is_some_and(|ready| !ready.is_outcome())
    }

    /// Takes the status and the version from the read that the update replaces.
    pub(crate) fn on<K: Application>(self, live: &Observed<K>, base: Option<u64>) -> Self {
        let newest = match live.status().condition("Released") {
            Some(released) => revision(released),
            None => live
                .status()
                .condition("Ready")
                .and_then(revision)
                .or(Some(0)),
        };
        Self {
            ready: ReadyStamp::of(live),
            base,
            revision: newest,
            ..self
        }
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

    pub(crate) fn is_true(&self) -> bool {
        self.status == "True"
    }

    pub(crate) fn is_outcome(&self) -> bool {
        self.is_true() || self.status == "False"
    }
}

/// The `2` of "… succeeded for release tenant-acme/redis-cache.v2 with chart …". Two successes can
/// fall within one second, and then only this tells them apart.
fn revision(condition: &Condition) -> Option<u64> {
    let number = |word: &str| word.rsplit_once(".v")?.1.parse().ok();
    let words = condition.message.split(' ').filter(|_| condition.is_true());
    words.filter_map(number).next()
}
