//! Who makes a request.

use serde_json::{Value, json};

use super::refusal::Refusal;
use crate::{Role, state::tenancy::lineage};

const MASTERS: &str = "system:masters";
const CLUSTER_ADMINS: &str = "cozystack-cluster-admin";

#[derive(Clone)]
pub(crate) struct Caller {
    pub(super) user: String,
    groups: Vec<String>,
}

impl Caller {
    pub(crate) fn new(user: impl Into<String>, groups: impl IntoIterator<Item = String>) -> Self {
        Self {
            user: user.into(),
            groups: groups.into_iter().collect(),
        }
    }

    pub(crate) fn operator() -> Self {
        Self::new("operator", [MASTERS.to_owned()])
    }

    pub(crate) fn member(namespace: &str, role: Role) -> Self {
        let user = if role == Role::SuperAdmin {
            "tenant"
        } else {
            role.as_str()
        };
        Self::new(user, [group_of(namespace, role)])
    }

    pub(crate) fn service_account(namespace: &str) -> Self {
        Self::new(account_of(namespace), [])
    }

    pub(super) fn is_master(&self) -> bool {
        self.is_in(MASTERS)
    }

    pub(crate) fn is_cluster_admin(&self) -> bool {
        self.is_master() || self.is_in(CLUSTER_ADMINS)
    }

    fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|each| each == group)
    }

    /// The caller's strongest role in a namespace or above it. A tenant's service account is bound
    /// to every role.
    pub(super) fn role_in(&self, namespace: &str) -> Option<Role> {
        let is_bound =
            |tenant, role| self.user == account_of(tenant) || self.is_in(&group_of(tenant, role));
        let holds = |role: &Role| lineage(namespace).any(|tenant| is_bound(tenant, *role));
        [Role::SuperAdmin, Role::Admin, Role::Use, Role::View]
            .into_iter()
            .find(holds)
    }

    pub(super) fn reaches(&self, namespace: &str) -> bool {
        self.is_cluster_admin() || self.role_in(namespace).is_some()
    }

    /// The answer to a SelfSubjectReview.
    pub(super) fn review(&self) -> Value {
        let groups = self
            .groups
            .iter()
            .map(String::as_str)
            .chain(["system:authenticated"]);
        json!({
            "kind": "SelfSubjectReview", "apiVersion": "authentication.k8s.io/v1", "metadata": {},
            "status": {"userInfo": {"username": self.user, "groups": groups.collect::<Value>()}},
        })
    }

    /// Whom the request is served as, by its impersonation headers.
    pub(super) fn acting_as(&self, headers: &http::HeaderMap) -> Result<Self, Refusal> {
        let values = |name| {
            let all = headers.get_all(name).into_iter();
            all.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        let groups: Vec<_> = values("impersonate-group").collect();
        match values("impersonate-user").find(|user| !user.is_empty()) {
            None if groups.is_empty() => Ok(self.clone()),
            None => Err(Refusal::new(
                400,
                "requested groups without impersonating a user",
            )),
            Some(user) if self.is_cluster_admin() => Ok(Self::new(user, groups)),
            Some(user) => {
                let message = format!(
                    "users {user:?} is forbidden: User {:?} cannot impersonate resource \"users\" in API group \"\" at the cluster scope",
                    self.user
                );
                Err(Refusal::new(403, message).about("", "users", &user))
            }
        }
    }
}

fn group_of(namespace: &str, role: Role) -> String {
    format!("{namespace}-{}", role.as_str())
}

fn account_of(namespace: &str) -> String {
    format!("system:serviceaccount:{namespace}:{namespace}")
}
