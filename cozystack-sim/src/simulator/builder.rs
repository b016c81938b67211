use std::{fmt, sync::Arc, time::SystemTime};

use cozystack_schema::Catalog;
use kube::core::{ApiResource, ClusterResourceScope, NamespaceResourceScope};

use super::Simulator;
use crate::{
    Installer, Personality,
    api::{
        ApiServer,
        resource::{Registry, Resource},
    },
    clock::Clock,
    controllers::platform,
    service::Server,
    state::{State, settings::Settings},
};

/// Sets up a [`Simulator`]. Made by [`Simulator::builder`].
#[must_use]
pub struct Builder {
    catalog: Catalog,
    settings: Settings,
    namespaces: Vec<String>,
    registry: Registry,
    fallback: Option<kube::Client>,
    start_time: Option<SystemTime>,
}

/// Starting.
impl Simulator {
    /// A simulator with the [`Builder`]'s defaults.
    pub fn new(catalog: Catalog) -> Self {
        Self::builder(catalog).build()
    }

    /// A simulator to set up.
    pub fn builder(catalog: Catalog) -> Builder {
        Builder::new(catalog)
    }
}

impl Builder {
    fn new(catalog: Catalog) -> Self {
        let settings = Settings {
            personality: Personality::of(catalog.version()),
            version: None,
            has_oidc: true,
            runs_pods: true,
            installer: Installer::default(),
            serves_definitions: true,
            serves_openapi: true,
            serves_version: true,
            checks_resource_versions: false,
            has_fallback: false,
        };
        Self {
            catalog,
            settings,
            namespaces: Vec::new(),
            registry: Registry::standard(),
            fallback: None,
            start_time: None,
        }
    }

    /// The server to play. By default it is that of the catalog's version, and v1.6.2 for the line 1.6.
    pub fn personality(mut self, personality: Personality) -> Self {
        self.settings.personality = personality;
        self.settings.version = None;
        self
    }

    /// The tag that the platform tells as its version, such as `v1.6.6`. The server, the roles and
    /// the outputs are then that patch's, whatever the catalog. A tag that is no known version is
    /// only told.
    pub fn version(mut self, tag: impl Into<String>) -> Self {
        let tag = tag.into();
        if let Ok(version) = tag.parse() {
            self.settings.personality = Personality::of(version);
        }
        self.settings.version = Some(tag);
        self
    }

    /// Whether people log in through OIDC, as they do by default. With it, an Info has a kubeconfig,
    /// and on v1.6.6 no token.
    pub fn oidc(mut self, enabled: bool) -> Self {
        self.settings.has_oidc = enabled;
        self
    }

    /// The controllers' pace, or [`Installer::off`].
    pub fn installer(mut self, installer: Installer) -> Self {
        self.settings.installer = installer;
        self
    }

    /// One more namespace to start with. It is a tenant's if its name begins with `tenant-`, and
    /// `tenant-acme-dev` descends from `tenant-acme`.
    pub fn namespace(mut self, name: impl Into<String>) -> Self {
        self.namespaces.push(name.into());
        self
    }

    /// Also serves a namespaced resource, such as an operator's own, with a status subresource.
    pub fn resource<K>(self) -> Self
    where
        K: kube::Resource<DynamicType = (), Scope = NamespaceResourceScope>,
    {
        self.serve(&ApiResource::erase::<K>(&()), true)
    }

    /// Like [`resource`](Self::resource), for a cluster-scoped one.
    pub fn cluster_resource<K>(self) -> Self
    where
        K: kube::Resource<DynamicType = (), Scope = ClusterResourceScope>,
    {
        self.serve(&ApiResource::erase::<K>(&()), false)
    }

    fn serve(mut self, resource: &ApiResource, namespaced: bool) -> Self {
        self.registry.add(Resource::custom(resource, namespaced));
        self
    }

    /// Sends all that is outside Cozystack's API groups to another server, such as a real
    /// kube-apiserver. Those requests are still logged, disrupted and held to the caller's role.
    /// The simulator's namespaces are created and deleted there too.
    pub fn fallback(mut self, client: kube::Client) -> Self {
        self.settings.has_fallback = true;
        self.fallback = Some(client);
        self
    }

    /// Answers every request for ApplicationDefinitions with a 403.
    pub fn without_definitions(mut self) -> Self {
        self.settings.serves_definitions = false;
        self
    }

    /// Answers every request for OpenAPI with a 403.
    pub fn without_openapi(mut self) -> Self {
        self.settings.serves_openapi = false;
        self
    }

    /// Leaves out the dashboard's ConfigMap, which tells the platform's version.
    pub fn without_version(mut self) -> Self {
        self.settings.serves_version = false;
        self
    }

    /// Leaves out pods, Workloads and monitors, which take most of a large fleet's memory.
    /// `WorkloadsReady` still turns true, and no quota refuses anything.
    pub fn without_workloads(mut self) -> Self {
        self.settings.runs_pods = false;
        self
    }

    /// Refuses an application's update with a 409 if its `resourceVersion` is stale. No release is
    /// known to do so, but upstream has worked on it.
    pub fn check_resource_versions(mut self) -> Self {
        self.settings.checks_resource_versions = true;
        self
    }

    /// What the simulated clock shows at the start, cut to a whole second. By default, now.
    pub fn start_time(mut self, time: SystemTime) -> Self {
        self.start_time = Some(time);
        self
    }

    /// Starts the simulator. With a paused clock, call this inside the test's runtime.
    pub fn build(self) -> Simulator {
        let clock = Clock::starting_at(self.start_time.unwrap_or_else(SystemTime::now));
        let mut state = State::new(self.settings, self.catalog, clock);
        platform::install(&mut state, &self.namespaces);
        let api = ApiServer::new(state, self.registry);
        Simulator(Arc::new(Server::new(api, self.fallback)))
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("settings", &self.settings)
            .field("namespaces", &self.namespaces)
            .finish_non_exhaustive()
    }
}
