use std::{fmt, sync::Arc, time::Duration};

use serde::Serialize;

use super::{
    cluster::Cluster,
    error::Error,
    event::{Event, Listeners},
    execute::{Execution, Executor},
    inventory::{Inventory, Policy},
    options::Options,
    plan::plan,
    read::Snapshot,
    report::Plan,
    set::{self, Manifest},
};
use crate::{Allow, Cozystack};

/// How often a sync plans again because others of the set got in first.
const REPLANS: usize = 5;

/// Syncs sets of objects under one [`Inventory`]. Made by [`Cozystack::sync`].
///
/// [`run`](Self::run) does it all. To look before anything is written, split it:
///
/// ```no_run
/// # use cozystack::client::sync::{Error, Syncer};
/// # async fn run(syncer: Syncer, objects: Vec<serde_json::Value>) -> Result<(), Error> {
/// let plan = syncer.plan(&objects).await?;
/// if plan.changes().iter().all(|change| change.impact.rolls().is_empty()) {
///     plan.apply().await?;
/// }
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Syncer {
    cozy: Cozystack,
    inventory: Inventory,
    options: Options,
    listeners: Listeners,
}

impl Cozystack {
    /// Starts a [`sync`](crate::sync) of the set that this inventory records. It makes no request.
    ///
    /// A set with no application also syncs to a cluster with no Cozystack.
    pub fn sync(&self, inventory: Inventory) -> Syncer {
        Syncer {
            cozy: self.clone(),
            options: Options::new(inventory.namespace()),
            inventory,
            listeners: Listeners::default(),
        }
    }
}

/// Options.
impl Syncer {
    /// The field manager of server-side apply. By default `cozystack-sync`.
    pub fn field_manager(mut self, name: impl Into<String>) -> Self {
        self.options.field_manager = name.into();
        self
    }

    /// The namespace of objects that name none. By default the inventory's.
    pub fn default_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.options.default_namespace = namespace.into();
        self
    }

    /// Which existing objects the set may take over. By default none.
    pub fn policy(mut self, policy: Policy) -> Self {
        self.options.policy = policy;
        self
    }

    /// Plans and reports, and changes nothing, not even the inventory. A plan that would be refused
    /// is still an error.
    pub fn dry_run(mut self, dry_run: bool) -> Self {
        self.options.dry_run = dry_run;
        self
    }

    /// Takes over the fields of ordinary objects that another manager has set differently.
    pub fn force_conflicts(mut self, force: bool) -> Self {
        self.options.force_conflicts = force;
        self
    }

    /// With `false`, objects that have left the set stay in the cluster and in the inventory.
    pub fn prune(mut self, prune: bool) -> Self {
        self.options.prune = prune;
        self
    }

    /// With `false`, waits only where a later step needs an earlier one or Flux needs a worker, and
    /// so prunes without knowing that the set is ready.
    pub fn wait(mut self, wait: bool) -> Self {
        self.options.wait = wait;
        self
    }

    /// The limit on each wait for readiness, a namespace, a new kind or the inventory's lock. By
    /// default 15 minutes.
    pub fn reconcile_timeout(mut self, timeout: Duration) -> Self {
        self.options.reconcile_timeout = timeout;
        self
    }

    /// The limit on each wait for deleted objects to go. By default 10 minutes.
    pub fn prune_timeout(mut self, timeout: Duration) -> Self {
        self.options.prune_timeout = timeout;
        self
    }

    /// How many requests run at once: 16 by default, and at least 1.
    pub fn concurrency(mut self, requests: usize) -> Self {
        self.options.concurrency = requests.max(1);
        self
    }

    /// Accepts one more danger, such as [`Allow::DataLoss`].
    pub fn allowing(mut self, allow: Allow) -> Self {
        self.options.allowed.push(allow);
        self
    }

    /// Adds a callback for each [`Event`].
    pub fn on_event(mut self, on_event: impl Fn(&Event<'_>) + Send + Sync + 'static) -> Self {
        self.listeners.add(Arc::new(on_event));
        self
    }

    /// Adds a callback for each line of the log, which is the events as they display.
    pub fn on_log(self, on_line: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.on_event(move |event| event.to_string().lines().for_each(&on_line))
    }
}

/// Running.
impl Syncer {
    /// Plans, reports the diff, applies, waits and prunes. Returns the plan that it executed.
    ///
    /// An object is anything that serializes as a manifest: a typed application, a `k8s-openapi`
    /// type, or JSON, which lets one set hold them all.
    ///
    /// With a ConfigMap inventory it waits for any other sync of the set, and then plans again.
    ///
    /// # Errors
    ///
    /// Those of [`plan`](Self::plan) and of [`Plan::apply`].
    pub async fn run<T: Serialize>(&self, objects: &[T]) -> Result<Plan, Error> {
        for _ in 0..REPLANS {
            let plan = self.plan(objects).await?;
            if let Execution::Done = plan.execute().await? {
                return Ok(plan);
            }
        }
        let plan = self.plan(objects).await?;
        plan.apply().await.map(|()| plan)
    }

    /// Compares the set with the cluster, reports the diff, and changes nothing.
    ///
    /// What would stop the sync is no error here: it is in [`Plan::blockers`].
    ///
    /// # Errors
    ///
    /// - [`Error::EmptySet`] if there is no object, unless [`prune`](Self::prune) is off.
    /// - [`Error::Manifest`] if an object is no manifest, or stands in the set twice.
    /// - [`Error::Inventory`] if the inventory cannot be read, or its ConfigMap is something else.
    /// - [`Error::Client`] if another read fails.
    pub async fn plan<T: Serialize>(&self, objects: &[T]) -> Result<Plan, Error> {
        if objects.is_empty() && self.options.prune {
            return Err(Error::EmptySet);
        }
        self.plan_with(set::parse(objects)?, self.options.clone())
            .await
    }

    /// Deletes all that the inventory owns, and then the inventory. The refusals of a prune apply.
    ///
    /// # Errors
    ///
    /// Those of [`plan_destroy`](Self::plan_destroy) and of [`Plan::apply`].
    pub async fn destroy(&self) -> Result<Plan, Error> {
        let plan = self.plan_destroy().await?;
        plan.apply().await?;
        Ok(plan)
    }

    /// What [`destroy`](Self::destroy) would do.
    ///
    /// # Errors
    ///
    /// [`Error::Inventory`] if the inventory cannot be read, and [`Error::Client`] if an object cannot.
    pub async fn plan_destroy(&self) -> Result<Plan, Error> {
        let options = Options {
            prune: true,
            destroy: true,
            ..self.options.clone()
        };
        self.plan_with(Vec::new(), options).await
    }

    async fn plan_with(&self, set: Vec<Manifest>, options: Options) -> Result<Plan, Error> {
        self.listeners.emit(Event::Comparing);
        let cluster = Cluster::new(self.cozy.clone(), options.concurrency);
        let snapshot = Box::pin(Snapshot::read(&cluster, &self.inventory, set, &options)).await?;
        let steps = plan(snapshot, &options);
        let executor = Executor::new(
            cluster,
            self.inventory.clone(),
            options,
            self.listeners.clone(),
        );
        let plan = Plan::new(steps, executor);
        plan.events().for_each(|event| self.listeners.emit(event));
        Ok(plan)
    }
}

impl fmt::Debug for Syncer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Syncer")
            .field("inventory", &self.inventory)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
