//! How tenants' namespaces are named.

pub(crate) const ROOT: &str = "tenant-root";
pub(crate) const ROOT_HOST: &str = "example.org";

pub(crate) fn is_tenant_namespace(name: &str) -> bool {
    name.starts_with("tenant-")
}

pub(crate) fn namespace_of_tenant(parent: &str, name: &str) -> String {
    match parent {
        ROOT => format!("tenant-{name}"),
        _ => format!("{parent}-{name}"),
    }
}

/// The namespace of a tenant's parent, and the tenant's name.
pub(crate) fn parent_of(namespace: &str) -> Option<(&str, &str)> {
    match namespace.rsplit_once('-')? {
        _ if namespace == ROOT || !is_tenant_namespace(namespace) => None,
        ("tenant", name) => Some((ROOT, name)),
        split => Some(split),
    }
}

/// The namespace and name of the Tenant that owns a namespace. The root's lives in its own.
pub(crate) fn owner_of(namespace: &str) -> Option<(&str, &str)> {
    parent_of(namespace).or((namespace == ROOT).then_some((ROOT, "root")))
}

/// The namespace itself, then its ancestors.
pub(crate) fn lineage(namespace: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(namespace), |child| Some(parent_of(child)?.0))
}
