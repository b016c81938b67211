//! Failures, as Kubernetes `Status` objects.

use serde_json::{Map, Value, json};

use crate::cause::Cause;

pub(crate) struct Refusal {
    pub(crate) code: u16,
    pub(crate) reason: &'static str,
    pub(crate) message: String,
    pub(crate) details: Value,
}

/// `redises.apps.cozystack.io`, or `secrets` in the core group.
pub(crate) fn qualified(name: &str, group: &str) -> String {
    match group {
        "" => name.to_owned(),
        _ => format!("{name}.{group}"),
    }
}

impl Refusal {
    pub(crate) fn new(code: u16, message: impl Into<String>) -> Self {
        let reason = match code {
            400 => "BadRequest",
            401 => "Unauthorized",
            403 => "Forbidden",
            404 => "NotFound",
            405 => "MethodNotAllowed",
            409 => "Conflict",
            410 => "Expired",
            413 => "RequestEntityTooLarge",
            415 => "UnsupportedMediaType",
            422 => "Invalid",
            429 => "TooManyRequests",
            503 => "ServiceUnavailable",
            504 => "Timeout",
            _ => "",
        };
        Self {
            code,
            reason,
            message: message.into(),
            details: Value::Null,
        }
    }

    pub(crate) fn about(mut self, group: &str, kind: &str, name: &str) -> Self {
        let known = [("name", name), ("group", group), ("kind", kind)].into_iter();
        let known = known.filter(|(_, value)| !value.is_empty());
        let details: Map<_, _> = known.map(|(k, v)| (k.to_owned(), v.into())).collect();
        self.details = details.into();
        self
    }

    pub(crate) fn injected(code: u16) -> Self {
        Self::new(code, "the simulator was told to fail this request")
    }

    pub(crate) fn not_served() -> Self {
        Self::new(404, "the server could not find the requested resource").about("", "", "")
    }

    pub(crate) fn method_not_allowed() -> Self {
        Self::new(
            405,
            "the server does not allow this method on the requested resource",
        )
    }

    pub(crate) fn not_found(group: &str, plural: &str, name: &str) -> Self {
        let message = format!("{} {name:?} not found", qualified(plural, group));
        Self::new(404, message).about(group, plural, name)
    }

    pub(crate) fn already_exists(group: &str, plural: &str, name: &str) -> Self {
        let message = format!("{} {name:?} already exists", qualified(plural, group));
        let refusal = Self::new(409, message).about(group, plural, name);
        Self {
            reason: "AlreadyExists",
            ..refusal
        }
    }

    pub(crate) fn conflict(group: &str, plural: &str, name: &str, why: &str) -> Self {
        let resource = qualified(plural, group);
        let message = format!("Operation cannot be fulfilled on {resource} {name:?}: {why}");
        Self::new(409, message).about(group, plural, name)
    }

    pub(crate) fn invalid(group: &str, kind: &str, name: &str, cause: &Cause) -> Self {
        let Cause {
            field,
            reason,
            message,
        } = cause;
        let whole = format!(
            "{} {name:?} is invalid: {field}: {message}",
            qualified(kind, group)
        );
        let mut refusal = Self::new(422, whole).about(group, kind, name);
        refusal.details["causes"] = json!([{"reason": reason, "message": message, "field": field}]);
        refusal
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut status = json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure",
            "message": self.message, "code": self.code,
        });
        if !self.reason.is_empty() {
            status["reason"] = self.reason.into();
        }
        if !self.details.is_null() {
            status["details"] = self.details.clone();
        }
        status
    }
}
