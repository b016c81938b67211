//! Which stored objects each resource shows. Cozystack's server stores nothing of its own.

use cozystack_schema::Definition;
use serde_json::Value;

use super::caller::Caller;
use crate::state::{
    labels::{KEY_PREFIX, KIND_LABEL, TENANT_MODULE_LABEL, TENANT_RESOURCE_LABEL},
    object::text,
    tenancy::is_tenant_namespace,
};

pub(crate) enum View {
    Plain,
    Application(Definition),
    HelmRelease,
    TenantModule,
    TenantNamespace,
    TenantSecret,
}

impl View {
    pub(crate) fn stored_name(&self, name: &str) -> String {
        match self {
            Self::Application(definition) => definition.release_name(name),
            _ => name.to_owned(),
        }
    }

    pub(crate) fn label<'a>(&self, stored: &'a Value, key: &str) -> Option<&'a str> {
        let labels = &stored["metadata"]["labels"];
        match self {
            Self::Application(_) => labels[format!("{KEY_PREFIX}{key}")].as_str(),
            _ => labels[key].as_str(),
        }
    }

    pub(crate) fn includes(&self, stored: &Value, caller: &Caller) -> bool {
        let labels = &stored["metadata"]["labels"];
        match self {
            Self::Plain | Self::HelmRelease => true,
            Self::Application(definition) => labels[KIND_LABEL] == definition.kind(),
            Self::TenantModule => labels[TENANT_MODULE_LABEL] == "true",
            Self::TenantSecret => labels[TENANT_RESOURCE_LABEL] == "true",
            Self::TenantNamespace => {
                let name = text(&stored["metadata"]["name"]);
                is_tenant_namespace(name) && caller.reaches(name)
            }
        }
    }
}
