pub(crate) mod builder;
mod control;
mod disturb;
mod inspect;

use std::{fmt, sync::Arc};

use crate::{NAMESPACE, Role, api::caller::Caller, service::Server};

/// A Cozystack platform in this process. Clones share it.
///
/// It starts with the namespaces `default`, `tenant-root` and `tenant-acme`, and no applications.
/// Its own methods work behind the API: they are not logged, do not lag and cause no [`Fault`].
#[derive(Clone)]
pub struct Simulator(Arc<Server>);

/// Connecting.
impl Simulator {
    /// A client with a cluster administrator's rights. Like any [`kube::Client`], it must be made
    /// inside a tokio runtime.
    pub fn client(&self) -> kube::Client {
        self.0.client(Caller::Operator, NAMESPACE)
    }

    /// A client with a role in the tenant that owns `namespace`, and no other rights.
    pub fn client_as(&self, namespace: &str, role: Role) -> kube::Client {
        let home = namespace.to_owned();
        self.0.client(Caller::Tenant { home, role }, namespace)
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").finish_non_exhaustive()
    }
}
