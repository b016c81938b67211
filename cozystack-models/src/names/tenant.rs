use super::check::{NameError, check_name};
use crate::kinds::Tenant;

const MAX_NAMESPACE: usize = 63;

/// The namespace that a tenant gets when it is created in `parent_namespace`.
///
/// ```
/// use cozystack::names::tenant_namespace;
///
/// assert_eq!(tenant_namespace("tenant-root", "acme")?, "tenant-acme");
/// assert_eq!(tenant_namespace("tenant-acme", "dev")?, "tenant-acme-dev");
/// assert!(tenant_namespace("tenant-root", "acme-dev").is_err());
/// # Ok::<(), cozystack::names::NameError>(())
/// ```
///
/// # Errors
///
/// The name is not one for a tenant, or the namespace would be over 63 characters.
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
