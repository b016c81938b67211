use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use cozystack_models::__private::{any_definition, with_marks_of};
use cozystack_schema::{__private::Scrubber, Catalog, Definition, Release};
use cozystack_validate::{ClusterFacts, Validator};

use crate::{
    Error, Fleet, Kind, Namespace, ObjectId, Warning,
    collection::Collection,
    own_writes::OwnWrites,
    platform::LiveCatalog,
    release::Releases,
    transport::{Transport, without_credentials},
};

/// A connection to one Cozystack platform.
///
/// Clones are cheap and share what they know, so that none builds on a read older than another's
/// write. Make one and pass it around.
///
/// ```no_run
/// # async fn run() -> Result<(), cozystack::client::Error> {
/// use cozystack::{client::Cozystack, kinds::Redis};
///
/// let cozy = Cozystack::connect().await?;
/// let caches = cozy.namespace("tenant-acme").apps::<Redis>();
/// caches.apply(&Redis::new("sessions")).await?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Cozystack {
    pub(crate) transport: Transport,
    pub(crate) live_catalog: Arc<LiveCatalog>,
    pub(crate) own_writes: Arc<OwnWrites>,
    releases: Releases,
    set_up_validator: Arc<dyn Fn(Validator) -> Validator + Send + Sync>,
    /// For each generated kind that the caller named, what adds its marks.
    own_kinds: BTreeMap<&'static str, fn(Definition) -> Definition>,
}

impl Cozystack {
    /// Connects as `kubectl` would: by `KUBECONFIG`, `~/.kube/config`, or the pod's service account.
    ///
    /// # Errors
    ///
    /// [`Error::Config`] if there are no usable settings, or the login plugin fails.
    pub async fn connect() -> Result<Self, Error> {
        Self::from_config(kube::Config::infer().await.map_err(unusable)?)
    }

    /// Connects with these settings. Call it inside a tokio runtime.
    ///
    /// # Errors
    ///
    /// [`Error::Config`] if the settings are unusable, or the login plugin fails.
    pub fn from_config(mut config: kube::Config) -> Result<Self, Error> {
        // kube would repeat any request, a create too.
        config.default_retry = false;
        let client = config.clone().try_into().map_err(unusable)?;
        Ok(Self::on(Transport::new(client, Some(config))))
    }

    /// Uses a client that the caller made. Make it with `default_retry` off in its `kube::Config`,
    /// or `kube` repeats a write whose fate is unknown before this client can look.
    pub fn new(client: kube::Client) -> Self {
        Self::on(Transport::new(client, None))
    }

    fn on(transport: Transport) -> Self {
        Self {
            transport,
            live_catalog: Arc::default(),
            own_writes: Arc::default(),
            releases: Releases::default(),
            set_up_validator: Arc::new(std::convert::identity),
            own_kinds: BTreeMap::new(),
        }
    }

    /// Sets up the validator that checks each write: allow or deny rules, or add your own.
    ///
    /// The closure gets one that has the live catalog and the namespace's facts. Several calls
    /// add up, in their order.
    #[must_use]
    pub fn with_validator(
        mut self,
        set_up: impl Fn(Validator) -> Validator + Send + Sync + 'static,
    ) -> Self {
        let earlier = self.set_up_validator;
        self.set_up_validator = Arc::new(move |validator| set_up(earlier(validator)));
        self
    }

    /// Names the release whose chart rules apply, in place of the one nearest to the live catalog.
    /// Its built-in catalog stands in if the live one cannot be read.
    #[must_use]
    pub fn with_release(mut self, release: Release) -> Self {
        self.live_catalog = Arc::new(LiveCatalog::of_release(release));
        self
    }

    /// Makes a kind that you generated known to the untyped calls, such as an export or a sync, so
    /// that they too mask its secrets and mind what its changes destroy.
    #[must_use]
    pub fn with_kind<K: Kind>(mut self) -> Self {
        self.own_kinds.insert(K::KIND, with_marks_of::<K>);
        self
    }

    /// Sets how long a call may take, retries included, unless it has a timeout of its own. The
    /// default is a minute.
    #[must_use]
    pub fn with_call_timeout(mut self, timeout: Duration) -> Self {
        self.transport.call_timeout = timeout;
        self
    }

    /// A client whose every request impersonates this user, so that the platform's roles decide
    /// what it may do. Your own login needs the permission to impersonate.
    ///
    /// It has this client's settings, and reads the catalog and its permissions anew. On a client
    /// that already acts as someone, it replaces that identity. With an empty name, every call
    /// fails.
    ///
    /// ```no_run
    /// # use cozystack::{client::{Cozystack, Error}, kinds::Postgres};
    /// # async fn run(cozy: Cozystack) -> Result<(), Error> {
    /// let acme = cozy.acting_as("alice", ["tenant-acme-admin"]).namespace("tenant-acme");
    /// acme.apps::<Postgres>().create(&Postgres::new("orders")).await?;
    /// # Ok(()) }
    /// ```
    #[must_use]
    #[doc(alias = "impersonate")]
    pub fn acting_as(
        &self,
        user: impl Into<String>,
        groups: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let groups = groups.into_iter().map(Into::into).collect();
        Self {
            transport: self.transport.acting_as(user.into(), groups),
            live_catalog: Arc::new(self.live_catalog.unread()),
            releases: self.releases.for_another_identity(),
            ..self.clone()
        }
    }

    /// Passes each [`Warning`] to a callback. Without one they are logged through `tracing`.
    #[must_use]
    pub fn on_warning(mut self, on_warning: impl Fn(&Warning) + Send + Sync + 'static) -> Self {
        self.transport.on_warning = Some(Arc::new(on_warning));
        self
    }

    /// The `kube` client underneath, for other resources. After [`acting_as`](Self::acting_as) it
    /// impersonates too.
    pub fn kube_client(&self) -> &kube::Client {
        self.transport.kube_client()
    }

    /// Reads the kinds that the platform serves now: from its ApplicationDefinitions, or else from
    /// OpenAPI, or else, with a warning, from a built-in catalog. Its version is the exact patch, if
    /// the platform tells it.
    ///
    /// # Errors
    ///
    /// [Those of any request](Error#errors-of-any-request). An outage is no reason to fall back.
    pub async fn catalog(&self) -> Result<Catalog, Error> {
        let (live, transport) = (&self.live_catalog, &self.transport);
        let read = async {
            live.with_patch(transport, live.refresh(transport).await?)
                .await
        };
        Ok(self.marked(transport.limit(read).await?))
    }

    /// One namespace, such as `tenant-acme`. This makes no request.
    pub fn namespace(&self, name: impl Into<String>) -> Namespace {
        Namespace {
            cozy: self.clone(),
            name: name.into(),
        }
    }

    /// Every namespace that the caller can reach, for lists and watches across tenants. This makes
    /// no request.
    pub fn all_namespaces(&self) -> Fleet {
        Fleet {
            transport: self.transport.clone(),
            live_catalog: self.live_catalog.clone(),
        }
    }

    /// The names of the tenant namespaces that the caller can reach.
    ///
    /// # Errors
    ///
    /// The server cannot be reached, or refuses the caller.
    pub async fn tenant_namespaces(&self) -> Result<Vec<String>, Error> {
        self.all_namespaces().namespace_names().await
    }

    pub(crate) fn collection(&self, kind: &str, namespace: &str) -> Collection {
        Collection {
            transport: self.transport.clone(),
            live_catalog: self.live_catalog.clone(),
            own_writes: self.own_writes.clone(),
            releases: self.releases.clone(),
            with_marks: self.own_kinds.get(kind).copied(),
            kind: kind.to_owned(),
            namespace: namespace.to_owned(),
        }
    }

    /// Hides every secret that this client has seen in an application.
    pub(crate) fn secrets_of(&self, object: &ObjectId) -> Scrubber {
        let mut secrets = any_definition(&object.kind).scrubber(&serde_json::Value::Null);
        self.releases.memory.add_secrets(object, &mut secrets);
        secrets
    }

    pub(crate) fn marked(&self, catalog: Catalog) -> Catalog {
        let own = self.own_kinds.iter();
        let marked = own.filter_map(|(kind, mark)| catalog.get(kind).cloned().map(mark));
        catalog.clone().with(marked)
    }

    pub(crate) fn validator(&self, catalog: Catalog, facts: ClusterFacts) -> Validator {
        self.set_up(Validator::new(catalog).with_facts(facts))
    }

    /// A validator with the caller's own settings on top.
    pub(crate) fn set_up(&self, validator: Validator) -> Validator {
        (self.set_up_validator)(validator)
    }
}

fn unusable(error: impl std::error::Error) -> Error {
    let reason = without_credentials(&error);
    Error::Config { reason }
}

impl fmt::Debug for Cozystack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cozystack").finish_non_exhaustive()
    }
}
