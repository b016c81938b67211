use super::{NameError, check_name};
use crate::kinds::Tenant;

const MAX_NAMESPACE: usize = 63;

/// The namespace that a tenant gets when it is created in `parent_namespace`.
///
/// ```
/// use cozystack_models::names::tenant_namespace;
///
/// assert_eq!(tenant_namespace("tenant-root", "acme")?, "tenant-acme");
/// assert_eq!(tenant_namespace("tenant-acme", "dev")?, "tenant-acme-dev");
/// assert!(tenant_namespace("tenant-root", "acme-dev").is_err());
/// # Ok::<(), cozystack_models::names::NameError>(())
/// ```
pub fn tenant_namespace(parent_namespace: &str, name: &str) -> Result<String, NameError> {
    check_name(&Tenant::definition(), name)?;
    let stem = if parent_namespace == "tenant-root" {
        "tenant"
    } else {
        parent_namespace
    };
    let namespace = format!("{stem}-{name}");
    if namespace.len() > MAX_NAMESPACE {
        return Err(NameError::NamespaceTooLong(namespace));
    }
    Ok(namespace)
}

pub(super) fn check_format(name: &str) -> Result<(), NameError> {
    let is_valid = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    if is_valid {
        Ok(())
    } else {
        Err(NameError::TenantFormat(name.to_owned()))
    }
}
