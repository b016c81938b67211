//! What a dry run finds. It holds secrets.

use cozystack_schema::__private::Scrubber;
use serde_json::Value;

use crate::{Action, sync::blocker::Reason, write::WritePlan};

/// A `resourceVersion` that no stored object has. The server ignores it on a create, so an object
/// that has appeared since the plan is not overwritten.
pub(crate) const IF_ABSENT: &str = "1";

/// What writing one object would do. The server says so for ordinary objects, and the client for
/// those of Cozystack's server.
pub(crate) struct DryRun {
    pub(crate) outcome: Outcome,
    pub(crate) objections: Vec<Reason>,
    /// Why admission refuses to create it now. That may pass once more of the set is written.
    pub(crate) refused_for_now: Option<String>,
}

pub(crate) enum Outcome {
    /// It cannot be compared, and an objection says why.
    Unknown,
    Unchanged,
    /// Changed or not, it is still to be validated.
    Application(Box<WritePlan>),
    Object(Box<Payload>, Box<Comparison>),
}

/// An ordinary object before and after its write.
pub(crate) struct Comparison {
    pub(crate) before: Option<Value>,
    pub(crate) after: Value,
    /// The server could not be asked.
    pub(crate) is_estimate: bool,
}

/// What is sent.
pub(crate) enum Payload {
    Application(Box<WritePlan>),
    Apply(Apply),
    Replace(Replace),
}

/// A POST or PUT of the whole object.
pub(crate) struct Replace {
    pub(crate) manifest: Value,
    /// The content that the plan rests on, if the object existed.
    pub(crate) before: Option<Value>,
    /// What is sent instead, to the Secret behind a TenantSecret, if a PUT would leave something.
    pub(crate) secret_patch: Option<Value>,
}

/// A server-side apply.
pub(crate) struct Apply {
    pub(crate) manifest: Value,
    pub(crate) force: bool,
    /// The `resourceVersion` at which the policy allowed the write.
    pub(crate) version: Value,
    /// The `managedFields` that it gets first, in which ours has taken over from others.
    pub(crate) managers: Option<Value>,
    pub(crate) secrets: Scrubber,
}

impl From<Outcome> for DryRun {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            objections: Vec::new(),
            refused_for_now: None,
        }
    }
}

impl Outcome {
    /// What is sent for an ordinary object.
    pub(crate) fn payload(&self) -> Option<&Payload> {
        match self {
            Self::Object(payload, _) => Some(payload),
            _ => None,
        }
    }

    /// The create or update, if there is one.
    pub(crate) fn action(&self) -> Option<Action> {
        match self {
            Self::Unknown | Self::Unchanged => None,
            Self::Application(write) => {
                Some(write.preview.action).filter(|it| *it != Action::Unchanged)
            }
            Self::Object(_, comparison) if comparison.before.is_some() => Some(Action::Update),
            Self::Object(..) => Some(Action::Create),
        }
    }
}
