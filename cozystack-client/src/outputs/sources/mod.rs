//! What outputs are read from, with a tenant's permissions. In a name, `$` is the Helm release's name.

mod secrets;
mod services;

use std::collections::BTreeMap;

use cozystack_models::{Application, Observed};
use cozystack_schema::{Catalog, Definition, Release};
use k8s_openapi::api::core::v1::{ConfigMap, Service};
use kube::core::PartialObjectMeta;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::OnceCell;

use super::{
    endpoint::{Endpoint, Protocol},
    published::{Published, PublishedSecret},
};
use crate::{Error, ObjectId, Readiness, operate::Reader, platform::served, transport::Url};

const CORE: &str = "core.cozystack.io/v1alpha1";

/// Reads the objects around one application. It is `pub` for the sealed trait only.
pub struct Sources<'a> {
    pub(super) reader: Reader<'a>,
    object: ObjectId,
    definition: &'a Definition,
    release: Release,
    spec: &'a Value,
    readiness: Readiness,
    secrets: OnceCell<BTreeMap<String, PublishedSecret>>,
}

/// The application itself.
impl<'a> Sources<'a> {
    pub(crate) fn new<K: Application>(
        reader: Reader<'a>,
        catalog: &'a Catalog,
        live: &'a Observed<K>,
    ) -> Result<Self, Error> {
        Ok(Self {
            reader,
            object: reader.id(live.kind(), live.name()),
            definition: served(catalog, live.kind())?,
            release: catalog.release(),
            spec: live.spec_json()?,
            readiness: Readiness::of(live),
            secrets: OnceCell::new(),
        })
    }

    /// Fails unless what is published comes from the current spec. Until Helm has finished with
    /// it, the Secrets hold an earlier spec's passwords, or new ones that no hook has set yet.
    pub(crate) fn require_outcome(&self) -> Result<(), Error> {
        let missing = match &self.readiness {
            Readiness::Failed(_) if self.user_names().next().is_some() => {
                "a successful Helm release, without which the users' passwords may not be in force"
                    .to_owned()
            }
            Readiness::Ready | Readiness::Failed(_) | Readiness::Terminating => return Ok(()),
            other => format!("the outcome of its current spec ({other})"),
        };
        Err(self.pending(missing))
    }

    pub(super) fn is_installed(&self) -> bool {
        self.readiness.is_ready()
    }

    pub(super) fn object(&self) -> &ObjectId {
        &self.object
    }

    pub(super) fn namespace(&self) -> &str {
        self.reader.namespace
    }

    pub(super) fn resolve(&self, template: &str) -> String {
        template.replacen('$', &self.definition.release_name(&self.object.name), 1)
    }

    /// A field of the spec. One that this platform's chart does not know is null.
    pub(super) fn field(&self, key: &str) -> &Value {
        let known = self.definition.schema().property(key);
        known.map_or(&Value::Null, |_| &self.spec[key])
    }

    pub(super) fn is_external(&self) -> bool {
        *self.field("external") == true
    }

    pub(super) fn is_replicated(&self) -> bool {
        self.field("replicas")
            .as_u64()
            .is_some_and(|count| count > 1)
    }

    pub(super) fn tls_enabled(&self) -> Option<bool> {
        self.field("tls")["enabled"].as_bool()
    }

    pub(super) fn user_names(&self) -> impl Iterator<Item = &str> {
        let users = self.field("users").as_object().into_iter().flatten();
        users.map(|(name, _)| name.as_str())
    }

    /// A user's password in the spec, if this platform's chart takes one.
    pub(super) fn written_password(&self, user: &str) -> Option<&str> {
        self.definition
            .schema()
            .property("users")?
            .entries()?
            .property("password")?;
        let password = self.spec["users"][user]["password"].as_str();
        password.filter(|password| !password.is_empty())
    }

    pub(super) fn pending(&self, missing: String) -> Error {
        Error::OutputsPending {
            object: self.object.clone(),
            missing,
        }
    }
}

/// Requests.
impl Sources<'_> {
    async fn get<T: DeserializeOwned>(
        &self,
        kind: &str,
        plural: &str,
        template: &str,
    ) -> Result<T, Error> {
        let name = self.resolve(template);
        let found = self.reader.get(["v1", kind, plural], &name).await?;
        found.ok_or_else(|| self.pending(format!("the {kind} {name:?}")))
    }

    pub(crate) async fn published(&self) -> Result<Published, Error> {
        let services: Vec<Service> = self
            .reader
            .list_of(["v1", "Service", "services"], &self.object)
            .await?;
        let named = |service: Service| (service.metadata.name.clone().unwrap_or_default(), service);
        Ok(Published {
            secrets: self.secrets().await?.clone(),
            services: services.into_iter().map(named).collect(),
        })
    }

    pub(super) async fn config_map(&self, name: &str) -> Result<BTreeMap<String, String>, Error> {
        let found: ConfigMap = self.get("ConfigMap", "configmaps", name).await?;
        Ok(found.data.unwrap_or_default())
    }

    /// The domain under which a tenant's applications are published.
    pub(super) async fn domain_of(&self, namespace: &str) -> Result<String, Error> {
        let url = Url::collection(CORE, None, "tenantnamespaces")?.join(namespace)?;
        let id = ObjectId::new("TenantNamespace", "", namespace);
        let found: Option<PartialObjectMeta> = match self.reader.transport.get(url, &id).await {
            // To a tenant, a namespace that does not exist yet is forbidden.
            Err(Error::Forbidden { .. }) if namespace != self.namespace() => None,
            other => other?,
        };
        let domain = found.and_then(|it| it.metadata.labels?.remove("namespace.cozystack.io/host"));
        domain.ok_or_else(|| self.pending(format!("the namespace {namespace:?} with its domain")))
    }

    /// `spec.host`, if it is set.
    pub(super) fn own_host(&self) -> Option<&str> {
        self.field("host").as_str().filter(|host| !host.is_empty())
    }

    /// Where the ingress publishes `subdomain`: under `spec.host`, or else the tenant's domain.
    pub(super) async fn ingress_endpoint(&self, subdomain: &str) -> Result<Endpoint, Error> {
        let domain = match self.own_host() {
            Some(host) => host.to_owned(),
            None => self.domain_of(self.namespace()).await?,
        };
        Ok(Protocol::HTTPS.at(format!("{}.{domain}", self.resolve(subdomain)), 443))
    }

    /// Like [`ingress_endpoint`](Self::ingress_endpoint), for the kinds whose `spec.host` is the whole name.
    pub(super) async fn ingress_or_own_host(&self, subdomain: &str) -> Result<Endpoint, Error> {
        match self.own_host() {
            Some(host) => Ok(Protocol::HTTPS.at(host, 443)),
            None => self.ingress_endpoint(subdomain).await,
        }
    }
}

impl std::fmt::Debug for Sources<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Sources").field(&self.object).finish()
    }
}
