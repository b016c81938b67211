//! The kinds of PATCH.

use cozystack_schema::same_value;
use serde_json::{Value, json};

use super::{call::Call, refusal::Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PatchKind {
    Json,
    Merge,
    Strategic,
    Apply,
}

impl PatchKind {
    pub(super) fn of(call: &Call) -> Result<Self, Refusal> {
        let header = call.head.headers.get(http::header::CONTENT_TYPE);
        let content_type = header
            .and_then(|value| value.to_str().ok())
            .unwrap_or_default();
        match content_type.split(';').next().unwrap_or_default() {
            "application/json-patch+json" => Ok(Self::Json),
            "application/merge-patch+json" => Ok(Self::Merge),
            "application/strategic-merge-patch+json" => Ok(Self::Strategic),
            "application/apply-patch+yaml" => Ok(Self::Apply),
            other => Err(Refusal::new(
                415,
                format!("{other:?} is not a kind of patch"),
            )),
        }
    }

    /// The kind of patch, if the simulator imitates it for ordinary objects.
    pub(super) fn supported(call: &Call) -> Result<Self, Refusal> {
        let unsupported = match Self::of(call)? {
            Self::Apply => "server-side apply",
            Self::Strategic => "strategic merge patches",
            kind => return Ok(kind),
        };
        let advice =
            "use a merge patch, or put a real API server behind it with `Builder::fallback`";
        Err(Refusal::new(
            415,
            format!("the simulator does not imitate {unsupported}; {advice}"),
        ))
    }

    /// All but a JSON patch merge maps and replace lists, as they do where no list has a key.
    pub(super) fn apply(self, mut object: Value, patch: &Value) -> Result<Value, Refusal> {
        if self == Self::Json {
            let steps: json_patch::Patch = serde_json::from_value(patch.clone())
                .map_err(|_| Refusal::new(400, "the body is not a JSON patch"))?;
            for step in steps.0 {
                // Kubernetes takes a missing member for null, and kube's finalizers rely on that.
                if let json_patch::PatchOperation::Test(test) = &step
                    && test.value.is_null()
                    && object.pointer(test.path.as_str()).is_none()
                {
                    continue;
                }
                json_patch::patch(&mut object, &[step])
                    .map_err(|error| Refusal::new(422, error.to_string()))?;
            }
        } else {
            json_patch::merge(&mut object, patch);
        }
        Ok(object)
    }
}

/// No owners are stored for an application, so every live value belongs to a manager that never
/// was, and an apply conflicts with each one that it would change.
pub(super) fn check_apply(live: &Value, applied: &Value) -> Result<(), Refusal> {
    const OWNER: &str = "conflict with \"before-first-apply\" using apps.cozystack.io/v1alpha1";
    let mut fields = Vec::new();
    for part in ["/metadata/annotations", "/metadata/labels", "/spec"] {
        if let (Some(live), Some(applied)) = (live.pointer(part), applied.pointer(part)) {
            collect_changes(live, applied, part.replace('/', "."), &mut fields);
        }
    }
    let count = match fields.len() {
        0 => return Ok(()),
        1 => "1 conflict".to_owned(),
        count => format!("{count} conflicts"),
    };
    let mut refusal = Refusal::new(
        409,
        format!("Apply failed with {count}: {OWNER}: {}", fields.join(", ")),
    );
    let cause = |field| json!({"reason": "FieldManagerConflict", "message": OWNER, "field": field});
    refusal.details = json!({"causes": fields.iter().map(cause).collect::<Vec<_>>()});
    Err(refusal)
}

fn collect_changes(live: &Value, applied: &Value, path: String, fields: &mut Vec<String>) {
    if let (Value::Object(live), Value::Object(applied)) = (live, applied) {
        for (key, applied) in applied {
            if let Some(live) = live.get(key) {
                collect_changes(live, applied, format!("{path}.{key}"), fields);
            }
        }
    } else if !same_value(live, applied) {
        fields.push(path);
    }
}
