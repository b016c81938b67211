use std::{
    fmt,
    sync::Arc,
    time::{Duration, SystemTime},
};

use cozystack_schema::Catalog;
use serde_json::Value;

use crate::{
    Builder, Disruption, Error, Fault, NAMESPACE, Personality, Request, Role,
    api::access::Caller,
    defaults,
    service::{Server, locked},
    store::Key,
    world::World,
};

/// A Cozystack platform in this process. Clones share it.
///
/// It starts with the namespaces `default`, `tenant-root` and `tenant-acme`, and no applications.
/// Its own methods work behind the API: they are not logged, do not lag and cause no [`Fault`].
#[derive(Clone)]
pub struct Simulator(Arc<Server>);

/// Starting and connecting.
impl Simulator {
    /// A simulator with the [`Builder`]'s defaults.
    pub fn new(catalog: Catalog) -> Self {
        Self::builder(catalog).build()
    }

    /// A simulator to set up.
    pub fn builder(catalog: Catalog) -> Builder {
        Builder::new(catalog)
    }

    pub(crate) fn start(world: World, fallback: Option<kube::Client>) -> Self {
        Self(Arc::new(Server::new(world, fallback)))
    }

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

/// Looking behind the API.
impl Simulator {
    /// The spec that is really stored, with no default filled in. It is null if none was sent.
    pub fn stored(&self, kind: &str, namespace: &str, name: &str) -> Option<Value> {
        let world = self.0.world();
        let key = world.locate(kind, namespace, name).ok()?;
        Some(world.releases[&key].values.clone())
    }

    /// What Helm runs for the stored spec: that spec over today's chart defaults.
    pub fn effective(&self, kind: &str, namespace: &str, name: &str) -> Option<Value> {
        let stored = self.stored(kind, namespace, name)?;
        Some(self.catalog().get(kind)?.effective(&stored))
    }

    /// Every application, as `Redis tenant-acme/cache`, sorted. Terminating ones count, and the
    /// modules that a Tenant brings do not.
    pub fn applications(&self) -> Vec<String> {
        let world = self.0.world();
        let mut all: Vec<_> = (world.releases.values())
            .filter(|release| !release.is_module)
            .map(|each| format!("{} {}/{}", each.kind, each.key.namespace, each.name))
            .collect();
        all.sort();
        all
    }

    /// Every request since the start or the last [`clear_requests`](Self::clear_requests), in the
    /// order in which they were sent.
    pub fn requests(&self) -> Vec<Request> {
        locked(&self.0.log).requests().to_vec()
    }

    /// Those of [`requests`](Self::requests) that [ask for a change](Request::is_write).
    pub fn writes(&self) -> Vec<Request> {
        let mut requests = self.requests();
        requests.retain(Request::is_write);
        requests
    }

    /// Empties the request log.
    pub fn clear_requests(&self) {
        locked(&self.0.log).clear();
    }

    /// All that would have harmed a real platform so far.
    pub fn faults(&self) -> Vec<Fault> {
        self.0.world().faults.clone()
    }

    /// The catalog that is served now.
    pub fn catalog(&self) -> Catalog {
        self.0.world().catalog.clone()
    }

    /// The server that is played.
    pub fn personality(&self) -> Personality {
        self.0.world().settings.personality
    }

    /// The simulated clock's time.
    pub fn now(&self) -> SystemTime {
        let world = self.0.world();
        world.clock.wall(world.now).into()
    }
}

/// Changing the platform.
impl Simulator {
    /// Creates or replaces an object of any served kind, as another tool did a while ago: if the
    /// installer runs, an application has its outcome and outputs at once. Any other object keeps
    /// the `status` that it is given. The default namespace is `tenant-acme`.
    pub fn seed(&self, object: Value) -> Result<(), Error> {
        let seeded = self.0.world().seed(object);
        seeded.map_err(|refusal| Error::Refused(refusal.message))
    }

    /// Moves a default, such as a pool's `talos.version`, as a new chart would.
    pub fn set_default(
        &self,
        kind: &str,
        path: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let catalog = self.catalog();
        let moved = defaults::moved(catalog.require(kind)?, path, &value.into());
        let moved = moved.ok_or_else(|| Error::NoField {
            kind: kind.to_owned(),
            path: path.to_owned(),
        })?;
        self.set_catalog(catalog.with([moved]));
        Ok(())
    }

    /// Upgrades the platform. Stored specs, conditions and the personality stay as they are. Open
    /// watches end, since a real server restarts.
    pub fn set_catalog(&self, catalog: Catalog) {
        self.0.world().upgrade(catalog);
    }

    /// Ends an attempt on the stored spec by hand. A success makes the application's outputs.
    pub fn set_ready(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        ready: bool,
    ) -> Result<(), Error> {
        self.drive(kind, namespace, name, |world, key| {
            world.conclude_by_hand(key, ready);
        })
    }

    /// Sets `WorkloadsReady`. The installer leaves it alone from then on.
    pub fn set_workloads_ready(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        ready: bool,
    ) -> Result<(), Error> {
        self.drive(kind, namespace, name, |world, key| {
            world.set_workloads(key, ready, true);
        })
    }

    /// Shows exactly the `version` and `conditions` of this status, and stops any attempt that is
    /// under way. Each call is one watch event, so a recorded trace can be played.
    pub fn set_status(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        status: Value,
    ) -> Result<(), Error> {
        let status = serde_json::from_value(status)
            .map_err(|error| Error::Refused(format!("not an application's status: {error}")))?;
        self.drive(kind, namespace, name, |world, key| {
            world.set_status(key, status);
        })
    }

    fn drive(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        step: impl FnOnce(&mut World, &Key),
    ) -> Result<(), Error> {
        let mut world = self.0.world();
        let key = world.locate(kind, namespace, name)?;
        step(&mut world, &key);
        Ok(())
    }
}

/// Disturbing the API.
impl Simulator {
    /// From now on, gets and lists show each change of an application only after `lag`. Watches do
    /// not lag. As on the real server, an update or delete finds only what a get would.
    pub fn lag_reads(&self, lag: Duration) {
        self.0.world().lag = lag;
    }

    /// Disrupts the `n`-th request from now, where 1 is the next.
    pub fn disrupt_nth(&self, n: usize, disruption: Disruption) {
        let mut seen = 0;
        let is_nth = move |_: &Request| {
            seen += 1;
            seen == n
        };
        self.disrupt_next(is_nth, disruption);
    }

    /// Disrupts the next request that matches. Call it twice for the next two.
    ///
    /// The predicate runs before the request arrives. It may use the simulator, for example to
    /// [`seed`](Self::seed) a rival's write, but must not add or clear disruptions.
    pub fn disrupt_next(
        &self,
        matches: impl FnMut(&Request) -> bool + Send + 'static,
        disruption: Disruption,
    ) {
        locked(&self.0.disruptions).add(Box::new(matches), disruption, true);
    }

    /// Disrupts every request that matches, until [`clear_disruptions`](Self::clear_disruptions).
    pub fn disrupt_all(
        &self,
        matches: impl FnMut(&Request) -> bool + Send + 'static,
        disruption: Disruption,
    ) {
        locked(&self.0.disruptions).add(Box::new(matches), disruption, false);
    }

    /// Forgets the disruptions that still wait for a request.
    pub fn clear_disruptions(&self) {
        locked(&self.0.disruptions).clear();
    }

    /// Returns once some request hangs: the moment at which a test cancels its caller.
    pub async fn hanging(&self) {
        self.0.hanging().await;
    }

    /// Ends every open watch, as a server's timeout does.
    pub fn cut_watches(&self) {
        self.0.world().store.watches.cut();
    }

    /// Breaks every open watch with a connection error, and answers new ones with a 503 for `time`.
    pub fn keep_watches_down(&self, time: Duration) {
        let mut world = self.0.world();
        world.watches_down_until = world.now.saturating_add(time);
        world.store.watches.break_off();
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").finish_non_exhaustive()
    }
}
