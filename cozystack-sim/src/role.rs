/// A role in a tenant. It holds in the tenant's descendants too. Stronger roles compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Reads applications, Services and backups.
    View,
    /// Also reads credentials, and starts, stops and restarts machines.
    Use,
    /// Also writes most kinds, but no tenants, pools, modules or third-party kinds.
    Admin,
    /// Writes every kind. A tenant's service account has these rights.
    SuperAdmin,
}

impl Role {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::View => "view",
            Self::Use => "use",
            Self::Admin => "admin",
            Self::SuperAdmin => "super-admin",
        }
    }
}
