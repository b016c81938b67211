use std::fmt;

use cozystack_schema::printable;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Serialize;

use crate::ObjectId;

/// A Kubernetes Event about an application or one of its parts. It displays as one line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RecentEvent {
    /// What it is about, such as a Pod or the HelmRelease.
    pub object: ObjectId,
    /// Whether its type is `Warning`.
    pub is_warning: bool,
    /// The cause in one word, such as `FailedScheduling`.
    pub reason: String,
    /// The first line of its message, with secrets masked.
    pub message: String,
    /// How often it happened.
    pub count: u64,
    /// When it last happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_seen: Option<Time>,
}

impl fmt::Display for RecentEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Time(time)) = &self.last_seen {
            write!(f, "{time:.0} ")?;
        }
        let severity = if self.is_warning { "Warning" } else { "Normal" };
        let ObjectId { kind, name, .. } = &self.object;
        let line = format!("{severity} {} {kind} {name}: {}", self.reason, self.message);
        f.write_str(&printable(&line))?;
        match self.count {
            0 | 1 => Ok(()),
            count => write!(f, " ({count} times)"),
        }
    }
}
