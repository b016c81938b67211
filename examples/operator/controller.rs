//! Keeps one Postgres for each `Shop`, and reports in the Shop's status whether it is ready.

use std::{sync::Arc, time::Duration};

use cozystack::{
    Observed,
    client::{Apps, Cozystack, Error, Owner, Readiness},
    kinds::{Postgres, postgres::PostgresSpec},
};
use futures::StreamExt;
use kube::{
    Api, CustomResource, ResourceExt,
    api::Patch,
    runtime::{
        Controller,
        controller::{self, Action},
        finalizer::{self, Event, finalizer},
        watcher,
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const FINALIZER: &str = "example.org/database";
/// A resumed watch of applications loses deletions, so every Shop is looked at now and then.
const LOOK_AGAIN: Duration = Duration::from_secs(300);
/// After this the Shop keeps its finalizer, and the clean-up is tried again.
const UNINSTALL_WITHIN: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default, CustomResource, Deserialize, Serialize, JsonSchema)]
#[kube(
    group = "example.org",
    version = "v1",
    kind = "Shop",
    namespaced,
    status = "ShopStatus"
)]
pub(crate) struct ShopSpec {
    /// Passed on as it is: what is unset here follows the platform's defaults.
    #[serde(default)]
    pub(crate) database: PostgresSpec,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
pub(crate) struct ShopStatus {
    pub(crate) ready: bool,
    pub(crate) message: String,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Cozystack(#[from] Error),
    #[error(transparent)]
    Kube(#[from] kube::Error),
    #[error("a Postgres of this name exists, and is not this shop's")]
    NotOurs,
}

struct Context {
    shops: Api<Shop>,
    databases: Apps<Postgres>,
}

/// Runs until it is dropped.
pub(crate) async fn run(cozy: Cozystack, namespace: &str) {
    let client = cozy.kube_client().clone();
    let shops = Api::<Shop>::namespaced(client.clone(), namespace);
    let watched = Api::<Observed<Postgres>>::namespaced(client, namespace);
    let databases = cozy.namespace(namespace).apps();
    let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(15));
    Controller::new(shops.clone(), watcher::Config::default())
        .watches(watched, watcher::Config::default(), Owner::mapper)
        .run(reconcile, retry, Arc::new(Context { shops, databases }))
        .for_each(async |outcome| {
            match outcome {
                // A database's last events come after its Shop is gone.
                Ok(_) | Err(controller::Error::ObjectNotFound(_)) => {}
                Err(error) => eprintln!("{error}"),
            }
        })
        .await;
}

async fn reconcile(
    shop: Arc<Shop>,
    context: Arc<Context>,
) -> Result<Action, finalizer::Error<Failure>> {
    finalizer(&context.shops, FINALIZER, shop, |event| async {
        match event {
            Event::Apply(shop) => keep(&shop, &context).await,
            Event::Cleanup(shop) => remove(&shop, &context.databases).await,
        }
    })
    .await
}

async fn keep(shop: &Shop, context: &Context) -> Result<Action, Failure> {
    let outcome = apply(shop, &context.databases).await;
    let status = match &outcome {
        Ok(readiness) => ShopStatus {
            ready: readiness.is_ready(),
            message: readiness.to_string(),
        },
        Err(failure) => ShopStatus {
            ready: false,
            message: failure.to_string(),
        },
    };
    let patch = Patch::Merge(json!({"status": status}));
    context
        .shops
        .patch_status(&shop.name_any(), &Default::default(), &patch)
        .await?;
    Ok(Action::requeue(match outcome? {
        Readiness::Unconfirmed { left, .. } => left,
        _ => LOOK_AGAIN,
    }))
}

async fn apply(shop: &Shop, databases: &Apps<Postgres>) -> Result<Readiness, Failure> {
    let (name, owner) = (shop.name_any(), Owner::of(shop));
    if databases
        .get_opt(&name)
        .await?
        .is_some_and(|live| !owner.owns(&live))
    {
        return Err(Failure::NotOurs);
    }
    let database = owner.mark(Postgres::new(name).with_spec(shop.spec.database.clone()));
    Ok(Readiness::of(&databases.apply(&database).await?.live))
}

/// The server drops owner references, so nothing else would delete the database.
async fn remove(shop: &Shop, databases: &Apps<Postgres>) -> Result<Action, Failure> {
    for database in databases.list_matching(Owner::of(shop).selector()).await? {
        databases.delete(database.name()).await?;
        databases
            .wait_deleted(database.name(), UNINSTALL_WITHIN)
            .await?;
    }
    Ok(Action::await_change())
}
