//! What a wait that ran out says of each object.

use std::collections::HashMap;

use cozystack_schema::Catalog;
use futures::future::join_all;

use super::awaited::Awaited;
use crate::{
    ObjectId, Readiness, Waiting,
    diagnosis::Diagnosis,
    operate::{Subject, diagnose_briefly},
    sync::{cluster::Cluster, key::Key, live::Live},
};

/// An error displays no more objects than this.
const MOST_DIAGNOSES: usize = 20;

/// How each object stands and, a line each, what keeps an application from being ready.
pub(super) async fn describe_pending(
    cluster: &Cluster,
    catalog: &Catalog,
    awaited: &[Awaited],
    last_read: &HashMap<Key, Live>,
) -> Vec<(ObjectId, String)> {
    let mut diagnoses = Vec::new();
    for one in awaited.iter().take(MOST_DIAGNOSES) {
        let live = last_read.get(&one.target.key).filter(|_| !one.is_deleted());
        diagnoses.push(diagnose(cluster, catalog, live));
    }
    let mut diagnoses = join_all(diagnoses).await.into_iter();
    let describe = |one: &Awaited| {
        let state = one
            .state
            .clone()
            .unwrap_or_else(|| Waiting::Server.to_string());
        let causes = diagnoses
            .next()
            .flatten()
            .into_iter()
            .flat_map(|it| it.causes);
        let text = causes.fold(state, |text, cause| format!("{text}\n  {cause}"));
        (one.target.key.id(), text)
    };
    awaited.iter().map(describe).collect()
}

async fn diagnose(cluster: &Cluster, catalog: &Catalog, live: Option<&Live>) -> Option<Diagnosis> {
    let live = live?.as_application()?;
    let object = ObjectId::new(live.kind(), live.namespace()?, live.name());
    let subject = Subject {
        catalog,
        live,
        readiness: &Readiness::of(live),
        secrets: &cluster.cozy.secrets_of(&object),
    };
    Box::pin(diagnose_briefly(cluster.transport(), subject)).await
}
