//! The platform's label keys.

/// What an application's label and annotation keys get in front, on its HelmRelease.
pub(crate) const KEY_PREFIX: &str = "apps.cozystack.io-";
pub(crate) const GROUP_LABEL: &str = "apps.cozystack.io/application.group";
pub(crate) const KIND_LABEL: &str = "apps.cozystack.io/application.kind";
pub(crate) const NAME_LABEL: &str = "apps.cozystack.io/application.name";
pub(crate) const TENANT_RESOURCE_LABEL: &str = "internal.cozystack.io/tenantresource";
pub(crate) const TENANT_MODULE_LABEL: &str = "internal.cozystack.io/tenantmodule";
