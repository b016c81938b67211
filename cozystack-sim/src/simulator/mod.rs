pub(crate) mod builder;
mod control;
mod disturb;
pub(crate) mod flux;
mod inspect;
mod workloads;

use std::{fmt, sync::Arc};

use crate::{NAMESPACE, Role, api::caller::Caller, controllers, service::Server, state::State};

/// A Cozystack platform in this process. Clones share it.
///
/// It starts with the namespaces `default`, `tenant-root` and `tenant-acme`, and no application
/// but the root Tenant.
/// Its own methods work behind the API: they are not logged, do not lag and cause no
/// [`Fault`](crate::Fault).
#[derive(Clone)]
pub struct Simulator(Arc<Server>);

/// Connecting.
impl Simulator {
    /// A client with a cluster administrator's rights. Like any [`kube::Client`], it must be made
    /// inside a tokio runtime.
    pub fn client(&self) -> kube::Client {
        self.0.client(Caller::operator(), NAMESPACE)
    }

    /// A client with a role in the tenant that owns `namespace`, and no other rights.
    pub fn client_as(&self, namespace: &str, role: Role) -> kube::Client {
        self.0.client(Caller::member(namespace, role), namespace)
    }

    /// A client of a tenant's service account, which has the rights of [`Role::SuperAdmin`].
    pub fn service_account(&self, namespace: &str) -> kube::Client {
        self.0.client(Caller::service_account(namespace), namespace)
    }

    /// A client whose rights follow from its name and groups, as an impersonated user's do.
    ///
    /// The groups `NS-view`, `NS-use`, `NS-admin` and `NS-super-admin` give that role in the
    /// namespace `NS`. Members of `system:masters` and `cozystack-cluster-admin` may do anything.
    /// The user `system:serviceaccount:NS:NS` is that tenant's service account.
    pub fn client_as_user(
        &self,
        user: &str,
        groups: impl IntoIterator<Item = impl Into<String>>,
    ) -> kube::Client {
        let caller = Caller::new(user, groups.into_iter().map(Into::into));
        self.0.client(caller, NAMESPACE)
    }

    /// Changes the state, and lets the controllers respond.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let state = &mut self.0.api().state;
        let result = change(state);
        controllers::catch_up(state);
        result
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").finish_non_exhaustive()
    }
}
