//! The platform's label keys.

use cozystack_models::GROUP;
use serde_json::{Value, json};

use super::object::text;

/// What an application's label and annotation keys get in front, on its HelmRelease.
pub(crate) const KEY_PREFIX: &str = "apps.cozystack.io-";
pub(crate) const GROUP_LABEL: &str = "apps.cozystack.io/application.group";
pub(crate) const KIND_LABEL: &str = "apps.cozystack.io/application.kind";
pub(crate) const NAME_LABEL: &str = "apps.cozystack.io/application.name";
pub(crate) const TENANT_RESOURCE_LABEL: &str = "internal.cozystack.io/tenantresource";
pub(crate) const TENANT_MODULE_LABEL: &str = "internal.cozystack.io/tenantmodule";
pub(crate) const NO_DELETE_LABEL: &str = "platform.cozystack.io/no-delete";

/// The labels that tie an object to an application.
pub(crate) fn lineage_labels(kind: &str, name: &str) -> Value {
    json!({GROUP_LABEL: GROUP, KIND_LABEL: kind, NAME_LABEL: name})
}

/// The kind and name of the application that an object's labels tie it to.
pub(crate) fn application_of(object: &Value) -> [&str; 2] {
    [KIND_LABEL, NAME_LABEL].map(|label| text(&object["metadata"]["labels"][label]))
}
