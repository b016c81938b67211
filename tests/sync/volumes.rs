//! Volumes that would go with something else, on a real kube-apiserver.

use cozystack::client::{
    Allow,
    sync::{Error, Lift, Reason},
};
use serde_json::{Value, json};

use crate::{cluster::Cluster, manifests::*, watched::*};

const DATA_LOSS: Option<Lift> = Some(Lift::Allow(Allow::DataLoss));

async fn owned_by(cluster: &Cluster, owner: &Value, mut dependent: Value) -> Value {
    let metadata = &cluster.get(owner).await.unwrap()["metadata"];
    let reference = json!({"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": metadata["name"], "uid": metadata["uid"]});
    dependent["metadata"]["ownerReferences"] = json!([reference]);
    dependent
}

fn retained(object: Value) -> Value {
    annotated(object, "helm.sh/resource-policy", "keep")
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_owner_of_a_claim_needs_leave_and_one_of_a_retained_claim_stays() {
    let cluster = Cluster::new("owner").await;
    let (syncer, set) = (
        cluster.syncer("shop"),
        [config_map("stays", ""), config_map("owner", "")],
    );
    sync(&syncer, &set).await.unwrap();
    let early = syncer.plan(&set[..1]).await.unwrap();
    let middle = owned_by(&cluster, &set[1], secret("middle", json!({}))).await;
    cluster.put("operator", &middle).await;
    let data = owned_by(&cluster, &middle, claim("data")).await;
    cluster.put("operator", &data).await;

    assert!(matches!(early.apply().await, Err(Error::Failed(_))));
    let refused = blocker(&syncer, &set[..1]).await;
    assert_eq!(refused.reason.lifted_by(), DATA_LOSS);
    assert!(
        refused
            .to_string()
            .contains(&format!("PersistentVolumeClaim {}/data", cluster.home)),
        "{refused}"
    );

    let allowed = syncer.allowing(Allow::DataLoss);
    cluster.put("operator", &retained(data.clone())).await;
    assert!(
        matches!(blocker(&allowed, &set[..1]).await.reason, Reason::Holds(all) if all[0].name == "data")
    );
    assert!(cluster.has(&set[1]).await);
    cluster.put("operator", &data).await;
    assert_eq!(changes(&allowed, &set[..1]).await.len(), 1);
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_namespace_with_an_applications_claim_needs_leave() {
    let cluster = Cluster::new("labelled").await;
    let (syncer, inner) = (
        cluster.syncer("shop").wait(false),
        format!("{}-inner", cluster.home),
    );
    let set = [config_map("stays", ""), namespace(&inner)];
    sync(&syncer, &set).await.unwrap();
    let mut data = within(&inner, claim("data"));
    data["metadata"]["labels"] = json!({"apps.cozystack.io/application.kind": "Postgres"});
    cluster.put("operator", &data).await;
    assert_eq!(
        blocker(&syncer, &set[..1]).await.reason.lifted_by(),
        DATA_LOSS
    );
    assert_eq!(
        changes(&syncer.allowing(Allow::DataLoss), &set[..1])
            .await
            .len(),
        1
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_scale_down_that_deletes_claims_needs_leave() {
    let cluster = Cluster::new("scaled").await;
    let syncer = cluster.syncer("shop").wait(false);
    let set = |replicas: u32, start: u32, when_scaled: &str| {
        let mut db = deployment("db", json!({"name": "db", "image": "db"}));
        db["kind"] = "StatefulSet".into();
        let spec = &mut db["spec"];
        (spec["replicas"], spec["ordinals"]) = (replicas.into(), json!({"start": start}));
        spec["persistentVolumeClaimRetentionPolicy"] = json!({"whenScaled": when_scaled});
        spec["volumeClaimTemplates"] = json!([claim("data")]);
        [db]
    };
    for harmless in [
        set(5, 0, "Retain"),
        set(3, 0, "Retain"),
        set(4, 0, "Delete"),
    ] {
        sync(&syncer, &harmless).await.unwrap();
    }
    for harmful in [set(3, 0, "Delete"), set(4, 1, "Delete")] {
        assert_eq!(
            blocker(&syncer, &harmful).await.reason.lifted_by(),
            DATA_LOSS
        );
    }
    let allowed = syncer.allowing(Allow::DataLoss);
    cluster.put("person", &retained(claim("data-db-2"))).await;
    let plan = sync(&allowed, &set(3, 0, "Delete")).await.unwrap();
    assert!(
        plan.changes()[0].notes[0].starts_with("destroys data: spec.replicas"),
        "{plan}"
    );
    assert!(matches!(
        blocker(&allowed, &set(2, 0, "Delete")).await.reason,
        Reason::RetainedClaims(_)
    ));
}
