use std::borrow::Cow;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{self as meta, Time};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// What the platform reports about an application. Connection details are not here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Status {
    /// `Ready` and `Released` of the Helm release, and `WorkloadsReady` once there is a monitor.
    /// Nothing says which spec they are about: just after an update they describe the old one.
    pub conditions: Vec<Condition>,
    /// The revision of the chart that was last tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// For a Tenant, the namespace that it gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// For a Tenant, how many external addresses it uses.
    #[serde(rename = "externalIPsCount", skip_serializing_if = "Option::is_none")]
    pub external_ips_count: Option<i64>,
}

impl Status {
    /// The condition of a type, such as `Ready`.
    pub fn condition(&self, type_: &str) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| condition.type_ == type_)
    }
}

/// One aspect of a [`Status`].
///
/// To put it in the status of your own resource, use it as it is, or convert it to Kubernetes' own
/// `Condition` with `into`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Condition {
    /// The aspect, such as `Ready`.
    #[serde(rename = "type")]
    pub type_: String,
    /// `True`, `False` or `Unknown`.
    pub status: String,
    /// The cause in one word, such as `UpgradeFailed`.
    pub reason: String,
    /// The cause in full, with the secrets of the current spec masked.
    pub message: String,
    /// When the condition last changed, in whole seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_transition_time: Option<Time>,
}

impl Condition {
    /// Whether the status is `True`.
    pub fn is_true(&self) -> bool {
        self.status == "True"
    }

    /// Whether the status is `False`. An `Unknown` one is neither true nor false.
    pub fn is_false(&self) -> bool {
        self.status == "False"
    }
}

/// Kubernetes' own must have a time, so a missing one becomes the Unix epoch.
impl From<Condition> for meta::Condition {
    fn from(condition: Condition) -> Self {
        let epoch = Time(Default::default());
        Self {
            type_: condition.type_,
            status: condition.status,
            reason: condition.reason,
            message: condition.message,
            last_transition_time: condition.last_transition_time.unwrap_or(epoch),
            observed_generation: None,
        }
    }
}

impl From<meta::Condition> for Condition {
    fn from(condition: meta::Condition) -> Self {
        Self {
            type_: condition.type_,
            status: condition.status,
            reason: condition.reason,
            message: condition.message,
            last_transition_time: Some(condition.last_transition_time),
        }
    }
}

impl JsonSchema for Condition {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "required": ["type", "status"],
            "properties": {
                "type": {"type": "string", "description": "The aspect, such as Ready."},
                "status": {"type": "string", "description": "True, False or Unknown."},
                "reason": {"type": "string", "description": "The cause in one word."},
                "message": {"type": "string", "description": "The cause in full."},
                "lastTransitionTime": {
                    "type": "string",
                    "format": "date-time",
                    "description": "When the condition last changed.",
                },
            },
        })
    }
}

impl JsonSchema for Status {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Status".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "properties": {
                "conditions": {"type": "array", "items": Condition::json_schema(generator)},
                "version": {"type": "string"},
                "namespace": {"type": "string"},
                "externalIPsCount": {"type": "integer"},
            },
        })
    }
}
