//! Syncs whose every output is searched for secrets.

use std::sync::{Arc, Mutex};

use cozystack::{
    Catalog, Release, catalog,
    client::{
        Cozystack,
        sync::{Blocker, Error, Inventory, Plan, Syncer},
    },
    sim::Simulator,
};
use serde_json::{Value, json};

use crate::manifests::{ENCODED, HOME, PASSWORD};

#[track_caller]
pub(crate) fn assert_no_secret(output: &str) {
    assert!(
        !output.contains(PASSWORD) && !output.contains(ENCODED),
        "{output}"
    );
}

/// A simulator that plays v1.6.2, which executes dry runs and strips finalizers.
pub(crate) fn platform() -> Simulator {
    Simulator::new(catalog::builtin(Release::V1_6))
}

/// For tests that sync many times. The label store asks about every kind, so a few stand for all.
pub(crate) fn few_kinds() -> Catalog {
    let all = catalog::builtin(Release::V1_6);
    let kinds = ["Redis", "Postgres", "TCPBalancer", "Tenant", "Info"];
    Catalog::new(Release::V1_6, kinds.map(|it| all.get(it).unwrap().clone()))
}

/// An inventory in each store.
pub(crate) fn both_stores(namespace: &str, name: &str) -> [Inventory; 2] {
    [
        Inventory::config_map(namespace, name),
        Inventory::labels(namespace, name),
    ]
}

pub(crate) fn syncer(client: kube::Client, inventory: Inventory) -> Syncer {
    let cozy = Cozystack::new(client).on_warning(|warning| assert_no_secret(&warning.message));
    cozy.sync(inventory)
        .on_event(|event| assert_no_secret(&format!("{event} {event:?}")))
}

/// An administrator's sync of the set `shop`, by labels.
pub(crate) fn shop(sim: &Simulator) -> Syncer {
    syncer(sim.client(), Inventory::labels(HOME, "shop"))
}

/// Both stages of a sync, with the outcome checked for secrets.
pub(crate) async fn sync(syncer: &Syncer, set: &[Value]) -> Result<Plan, Error> {
    let plan = checked(syncer.plan(set).await)?;
    assert_no_secret(&format!("{plan} {plan:?} {}", json!(plan)));
    checked(plan.apply().await).map(|()| plan)
}

fn checked<T>(outcome: Result<T, Error>) -> Result<T, Error> {
    outcome.inspect_err(|error| assert_no_secret(&format!("{error} {error:?}")))
}

/// The changes of a sync that succeeds, as `create Redis tenant-acme/cache`.
pub(crate) async fn changes(syncer: &Syncer, set: &[Value]) -> Vec<String> {
    let plan = sync(syncer, set).await.unwrap();
    let changes = plan.changes().iter();
    changes
        .map(|it| format!("{} {}", it.action, it.object))
        .collect()
}

/// The one blocker of a sync that is refused.
pub(crate) async fn blocker(syncer: &Syncer, set: &[Value]) -> Blocker {
    match sync(syncer, set).await {
        Err(Error::Refused(mut blockers)) if blockers.len() == 1 => blockers.remove(0),
        other => panic!("{other:#?}"),
    }
}

/// The lines that a syncer logs.
#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub(crate) fn of(syncer: Syncer) -> (Syncer, Self) {
        let log = Self::default();
        let lines = log.0.clone();
        (
            syncer.on_log(move |line| lines.lock().unwrap().push(line.to_owned())),
            log,
        )
    }

    pub(crate) fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}
