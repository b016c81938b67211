//! Field managers and inventory policies, on a real kube-apiserver.

use cozystack::client::{
    self,
    sync::{Error, Lift, Policy},
};
use serde_json::json;

use crate::{cluster::Cluster, manifests::*, watched::*};

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_field_conflict_names_the_other_manager_and_fails_unless_forced() {
    let cluster = Cluster::new("conflict").await;
    let (syncer, set) = (
        cluster.syncer("shop").field_manager("deployer"),
        [config_map("a", "ours")],
    );
    sync(&syncer, &set).await.unwrap();
    let live = cluster.get(&set[0]).await.unwrap();
    assert_eq!(live["metadata"]["managedFields"][0]["manager"], "deployer");

    let theirs = object(
        "v1",
        "ConfigMap",
        "a",
        json!({"data": {"key": "theirs", "extra": "x"}}),
    );
    cluster.put("rival", &theirs).await;
    cluster.take_writes();
    let refused = blocker(&syncer, &[config_map("new", ""), set[0].clone()]).await;
    assert!(
        refused
            .to_string()
            .contains(r#"conflict with "rival": .data.key"#),
        "{refused}"
    );
    assert_eq!(
        (refused.reason.lifted_by(), cluster.take_stores()),
        (Some(Lift::ForceConflicts), vec![])
    );

    let plan = sync(&syncer.force_conflicts(true), &set).await.unwrap();
    assert!(
        plan.changes()[0]
            .diff
            .contains("-  key: theirs\n+  key: ours")
    );
    assert_eq!(
        cluster.get(&set[0]).await.unwrap()["data"],
        json!({"key": "ours", "extra": "x"})
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn each_policy_takes_over_what_it_says() {
    let policies = [
        Policy::MustMatch,
        Policy::AdoptIfNoInventory,
        Policy::AdoptAll,
    ];
    for (store, (rank, policy)) in
        (0..2).flat_map(|it| [it; 3].into_iter().zip(policies.into_iter().enumerate()))
    {
        let cluster = Cluster::new("policy").await;
        let (unowned, owned) = ([config_map("unowned", "1")], [config_map("owned", "1")]);
        cluster.put("rival", &unowned[0]).await;
        sync(&cluster.syncer("other").field_manager("rival"), &owned)
            .await
            .unwrap();
        let syncer = cluster.syncer_of(both_stores(&cluster.home, "shop")[store].clone());
        let syncer = syncer.policy(policy).prune(false);
        for (needed, set) in [(1, unowned), (2, owned)] {
            if rank < needed {
                let lift = blocker(&syncer, &set).await.reason.lifted_by();
                assert_eq!(lift, Some(Lift::Policy(policies[needed])));
            } else {
                sync(&syncer, &set).await.unwrap();
            }
            let marks = &cluster.get(&set[0]).await.unwrap()["metadata"]["annotations"];
            assert_eq!(
                marks["config.k8s.io/owning-inventory"] == "shop",
                rank >= needed
            );
        }
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn what_appears_or_changes_hands_after_the_plan_is_not_written_over() {
    let cluster = Cluster::new("late").await;
    let syncer = cluster.syncer("shop").force_conflicts(true).prune(false);
    sync(
        &syncer,
        &[config_map("taken", "1"), config_map("touched", "1")],
    )
    .await
    .unwrap();
    for name in ["appeared", "taken"] {
        let plan = syncer.plan(&[config_map(name, "2")]).await.unwrap();
        let rival = cluster
            .syncer("other")
            .policy(Policy::AdoptAll)
            .prune(false);
        sync(&rival, &[config_map(name, "theirs")]).await.unwrap();
        let Err(Error::Failed(failures)) = plan.apply().await else {
            panic!("{name} was written over");
        };
        assert!(matches!(
            failures[..],
            [(_, client::Error::Conflict { .. })]
        ));
        assert_eq!(
            cluster.get(&config_map(name, "")).await.unwrap()["data"]["key"],
            "theirs"
        );
    }

    let plan = syncer.plan(&[config_map("touched", "2")]).await.unwrap();
    cluster
        .put(
            "rival",
            &annotated(
                object("v1", "ConfigMap", "touched", json!({})),
                "seen",
                "yes",
            ),
        )
        .await;
    plan.apply().await.unwrap();
    assert_eq!(
        cluster.get(&config_map("touched", "")).await.unwrap()["data"]["key"],
        "2"
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn an_adoption_forces_only_the_marks() {
    let cluster = Cluster::new("marks").await;
    let set = [config_map("a", "ours")];
    sync(&cluster.syncer("old").field_manager("old"), &set)
        .await
        .unwrap();
    let plan = cluster
        .syncer("new")
        .policy(Policy::AdoptAll)
        .plan(&set)
        .await
        .unwrap();
    assert_eq!(plan.blockers(), []);
    cluster.put("rival", &config_map("a", "theirs")).await;
    plan.apply().await.unwrap_err();
    assert_eq!(cluster.get(&set[0]).await.unwrap()["data"]["key"], "theirs");
}
