use std::{iter::successors, time::Duration};

use cozystack_schema::{__private::Scrubber, printable};
use http::{header::RETRY_AFTER, response::Parts};
use kube::client::AuthError;
use serde::Deserialize;

use super::credentials::BadIdentity;
use crate::{BoxError, Error, ObjectId};

/// For a moment after a restart, Cozystack's server takes every caller for this user.
const ANONYMOUS: &str = r#"User "system:anonymous""#;

/// A request that did not succeed, before it is known what that means to the caller.
#[derive(Debug)]
pub(crate) enum Failure {
    /// No answer came. A write may have been carried out all the same.
    Lost {
        request: String,
        source: BoxError,
    },
    Answered(Box<Status>),
}

/// The parts of a Kubernetes `Status` that we read, with the message masked.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Status {
    pub(crate) code: u16,
    pub(crate) reason: String,
    pub(crate) message: String,
    details: Details,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Details {
    name: String,
    kind: String,
    causes: Vec<Cause>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Cause {
    reason: String,
    field: String,
}

impl Status {
    /// The fields that a server-side apply found in another manager's hands.
    pub(crate) fn conflicting_fields(&self) -> Vec<String> {
        let causes = self.details.causes.iter();
        let conflicts = causes.filter(|cause| cause.reason == "FieldManagerConflict");
        conflicts.map(|cause| cause.field.clone()).collect()
    }
}

impl Failure {
    pub(super) fn answered(head: &Parts, body: &[u8], secrets: &Scrubber) -> Self {
        // A body that is no Status, such as a proxy's page, could hold anything.
        let mut status: Box<Status> = serde_json::from_slice(body).unwrap_or_default();
        status.code = head.status.as_u16();
        status.message = match status.message.as_str() {
            "" => head
                .status
                .canonical_reason()
                .unwrap_or("no reason given")
                .to_owned(),
            message => printable(&secrets.scrub(message)).into_owned(),
        };
        let seconds = head.headers.get(RETRY_AFTER);
        let seconds = seconds.and_then(|value| value.to_str().ok()?.parse().ok());
        status.retry_after = seconds.map(Duration::from_secs);
        Self::Answered(status)
    }

    /// The credentials could not be had or sent. Repeating the request would not help.
    pub(super) fn of_login(error: &kube::Error) -> Option<Self> {
        let mut causes = successors(Some(error as &dyn std::error::Error), |each| each.source());
        let login = causes.find(|cause| cause.is::<AuthError>() || cause.is::<BadIdentity>())?;
        let message = without_credentials(login);
        Some(Self::Answered(Box::new(Status {
            code: if login.is::<BadIdentity>() { 400 } else { 401 },
            message,
            ..Status::default()
        })))
    }

    pub(crate) fn code(&self) -> Option<u16> {
        self.status().map(|status| status.code)
    }

    pub(crate) fn status(&self) -> Option<&Status> {
        match self {
            Self::Lost { .. } => None,
            Self::Answered(status) => Some(status),
        }
    }

    /// Whether the request may or may not have been carried out. A 503 is among these, since the
    /// aggregator sends one when its connection to Cozystack's server breaks.
    pub(crate) fn is_in_doubt(&self) -> bool {
        matches!(self.code(), None | Some(502..=504))
    }

    /// Whether the server did nothing, and may take the same request in a moment.
    pub(crate) fn is_turned_away(&self) -> bool {
        self.status().is_some_and(|status| {
            status.code == 429 || (status.code == 403 && status.message.contains(ANONYMOUS))
        })
    }

    /// Whether a write lost against another write of the HelmRelease, such as Flux's of its status.
    pub(crate) fn is_write_conflict(&self) -> bool {
        self.status().is_some_and(|status| {
            status.code == 409 || status.message.contains("the object has been modified")
        })
    }

    /// Whether the server says that the object is not there, in either of its ways.
    pub(crate) fn says_missing(&self) -> bool {
        self.status()
            .is_some_and(|status| status.code == 404 || is_missing_release(&status.message))
    }

    pub(crate) fn retry_after(&self) -> Option<Duration> {
        self.status()?.retry_after
    }

    /// What the failure means for a request about `object`, whose name is empty for a list.
    pub(crate) fn about(self, object: &ObjectId) -> Error {
        let status = match self {
            Self::Lost { request, source } => return Error::Connection { request, source },
            Self::Answered(status) => *status,
        };
        let Status {
            code,
            reason,
            message,
            details,
            ..
        } = status;
        let exists = || Error::already_exists(object, Vec::new());
        match code {
            401 => Error::Unauthorized { message },
            403 if message.contains(ANONYMOUS) => Error::Server {
                code: 503,
                message: format!(
                    "it is starting and does not know the caller yet, or the kubeconfig has no credentials ({message})"
                ),
            },
            403 => Error::Forbidden { message },
            404 if details.name.is_empty() => Error::KindNotServed {
                kind: object.kind.clone(),
            },
            404 if details.kind == "namespaces" => {
                Error::not_found(&ObjectId::new("Namespace", "", &details.name))
            }
            404 => Error::not_found(object),
            409 if reason == "AlreadyExists" => exists(),
            409 => Error::conflict(object),
            400 | 413 | 422 => Error::Rejected { message },
            // Before v1.6.4, whatever the HelmRelease's write refuses is a 500 with no reason.
            500 if message.contains(" is invalid: ") => Error::Rejected { message },
            500 if message.ends_with("already exists") => exists(),
            500 if message.contains("Operation cannot be fulfilled") => Error::conflict(object),
            500 if message.contains(" is forbidden: ") => Error::Forbidden { message },
            500 if is_missing_release(&message) => Error::not_found(object),
            _ => Error::Server { code, message },
        }
    }
}

fn is_missing_release(message: &str) -> bool {
    message.contains("HelmRelease") && message.ends_with("not found")
}

/// Only the first line is kept: a YAML error goes on to quote the kubeconfig, tokens and all, and a
/// failed login plugin's error quotes its output.
pub(crate) fn without_credentials(error: &dyn std::error::Error) -> String {
    let text = error.to_string();
    let line = text.lines().next().unwrap_or_default();
    printable(line.split(": Output {").next().unwrap_or(line)).into_owned()
}
