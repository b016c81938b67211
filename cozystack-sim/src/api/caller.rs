use crate::{Role, state::tenancy::descends_from};

#[derive(Clone)]
pub(crate) enum Caller {
    Operator,
    Tenant { home: String, role: Role },
}

impl Caller {
    pub(crate) fn reaches(&self, namespace: &str) -> bool {
        match self {
            Self::Operator => true,
            Self::Tenant { home, .. } => descends_from(namespace, home),
        }
    }

    pub(super) fn user(&self) -> &'static str {
        match self {
            Self::Operator => "operator",
            Self::Tenant {
                role: Role::SuperAdmin,
                ..
            } => "tenant",
            Self::Tenant { role, .. } => role.as_str(),
        }
    }
}
