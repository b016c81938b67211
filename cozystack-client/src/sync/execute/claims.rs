//! Claims that are bound only once a pod uses them, and so are ready while they are pending.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use crate::{
    Error, ObjectId,
    sync::{
        cluster::Cluster,
        key::Key,
        live::{Live, annotation, is_terminating},
    },
    transport::Url,
};

const LATE_BINDING: &str = "WaitForFirstConsumer";

/// The claims among these objects that only wait for their first pod.
pub(super) async fn awaiting_a_consumer(
    cluster: &Cluster,
    objects: &HashMap<Key, Live>,
) -> Result<HashSet<Key>, Error> {
    let mut unused = Vec::new();
    for (key, live) in objects.iter().filter(|(key, _)| key.is_claim()) {
        unused.extend(
            live.as_object()
                .and_then(|claim| Some((key, claim, class_if_unused(claim)?))),
        );
    }
    let classes: BTreeSet<_> = unused.iter().map(|(.., class)| *class).collect();
    let modes = cluster
        .read_each(&classes, |class| binds_late(cluster, class))
        .await?;
    let binds_late: HashMap<_, _> = classes.into_iter().zip(modes).collect();
    let mut waiting = HashSet::new();
    for (key, claim, class) in unused {
        let is_waiting = match binds_late[class] {
            Some(binds_late) => binds_late,
            None => has_late_binding_event(cluster, key, claim).await?,
        };
        waiting.extend(is_waiting.then(|| key.clone()));
    }
    Ok(waiting)
}

fn class_if_unused(claim: &Value) -> Option<&str> {
    let is_unused = claim["status"]["phase"] == "Pending"
        && !is_terminating(claim)
        && claim["spec"]["volumeName"].is_null()
        && annotation(claim, "volume.kubernetes.io/selected-node").is_none();
    claim["spec"]["storageClassName"]
        .as_str()
        .filter(|class| is_unused && !class.is_empty())
}

/// `None` if the caller may not read the StorageClass.
async fn binds_late(cluster: &Cluster, class: &str) -> Result<Option<bool>, Error> {
    let url = Url::collection("storage.k8s.io/v1", None, "storageclasses")?.join(class)?;
    match cluster
        .transport()
        .get::<Value>(url, &ObjectId::new("StorageClass", "", class))
        .await
    {
        Err(error) if error.is_out_of_reach() => Ok(None),
        class => Ok(Some(
            class?.is_some_and(|it| it["volumeBindingMode"] == LATE_BINDING),
        )),
    }
}

async fn has_late_binding_event(
    cluster: &Cluster,
    key: &Key,
    claim: &Value,
) -> Result<bool, Error> {
    let uid = claim["metadata"]["uid"].as_str().unwrap_or_default();
    let selector = format!("involvedObject.uid={uid},reason={LATE_BINDING}");
    let url =
        Url::collection("v1", Some(&key.namespace), "events")?.with("fieldSelector", &selector);
    match cluster.transport().list::<Value>(url, "Event").await {
        Err(error) if error.is_out_of_reach() => Ok(false),
        events => Ok(!events?.is_empty()),
    }
}
