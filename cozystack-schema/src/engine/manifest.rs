//! A definition as an ApplicationDefinition object.

use serde_json::{Value, json};

use crate::{Dashboard, Definition, DefinitionError};

impl Definition {
    /// Reads an ApplicationDefinition object.
    ///
    /// # Errors
    ///
    /// It names no kind or plural, its schema is not the text of a JSON object, or
    /// [`new`](Self::new) refuses it.
    pub fn from_manifest(manifest: &Value) -> Result<Self, DefinitionError> {
        let application = &manifest["spec"]["application"];
        let name_at = |key, path| {
            application[key]
                .as_str()
                .ok_or_else(|| DefinitionError::Missing {
                    name: manifest["metadata"]["name"]
                        .as_str()
                        .unwrap_or_default()
                        .to_owned(),
                    path,
                })
        };
        let kind = name_at("kind", "spec.application.kind")?;
        let plural = name_at("plural", "spec.application.plural")?;
        let prefix = manifest["spec"]["release"]["prefix"]
            .as_str()
            .unwrap_or_default();
        let unreadable = |reason| DefinitionError::Schema {
            kind: kind.to_owned(),
            reason,
        };
        let text = match &application["openAPISchema"] {
            Value::String(text) if !text.trim().is_empty() => text,
            Value::String(_) | Value::Null => "{}",
            _ => {
                return Err(unreadable(
                    "it must be written as a string of JSON".to_owned(),
                ));
            }
        };
        let schema = serde_json::from_str(text).map_err(|error| match error.to_string() {
            reason if reason.starts_with("recursion limit") => {
                DefinitionError::TooDeep(kind.to_owned())
            }
            reason => unreadable(reason),
        })?;
        let dashboard = Dashboard::read(&manifest["spec"]["dashboard"]);
        Ok(Self::new(kind, plural, prefix, schema)?.with_dashboard(dashboard))
    }

    /// The definition as an ApplicationDefinition object.
    pub fn to_manifest(&self) -> Value {
        let singular = self.kind().to_lowercase();
        let mut manifest = json!({
            "apiVersion": "cozystack.io/v1alpha1",
            "kind": "ApplicationDefinition",
            "metadata": {"name": singular},
            "spec": {
                "application": {
                    "kind": self.kind(),
                    "plural": self.plural(),
                    "singular": singular,
                    "openAPISchema": self.schema().to_json().to_string(),
                },
                "release": {"prefix": self.prefix()},
            },
        });
        if let Some(dashboard) = self.dashboard() {
            manifest["spec"]["dashboard"] = dashboard.to_manifest();
        }
        manifest
    }
}
