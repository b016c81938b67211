//! What stops a set of applications before its first write, on the simulator.

use std::time::Duration;

use cozystack::{
    Release, catalog,
    client::{
        Allow, Refusal,
        sync::{Error, Inventory, Reason},
    },
    sim::{Installer, Role, Simulator},
};
use serde_json::json;

use crate::{manifests::*, watched::*};

#[tokio::test(start_paused = true)]
async fn one_invalid_application_stops_the_whole_set_before_any_write() {
    let sim = platform();
    let syncer = syncer(sim.client(), Inventory::config_map(HOME, "shop"));
    let mut broken = postgres("orders");
    broken["spec"]["size"] = "1GB".into();
    let Reason::Invalid(findings) = blocker(&syncer, &[redis("cache", 3), broken]).await.reason
    else {
        panic!("not the validator's refusal");
    };
    let error = findings.errors().next().unwrap();
    assert_eq!(
        (error.path.to_string().as_str(), error.object),
        ("spec.size", Some(1))
    );

    let unknown = blocker(&syncer, &[redis("cache", 3), app("Rediss", "a", json!({}))]).await;
    assert!(matches!(unknown.reason, Reason::NotServed(_)));
    let homeless = blocker(&syncer, &[within("tenant-none", balancer("a"))]).await;
    assert_eq!(homeless.reason, Reason::NoNamespace);
    assert!(sim.writes().is_empty());
}

#[tokio::test(start_paused = true)]
async fn the_rules_across_objects_see_the_whole_set() {
    let sim = platform();
    let quota = |name, cpu| app("Tenant", name, json!({"resourceQuotas": {"cpu": cpu}}));
    let set = [
        quota("dev", "2"),
        within("tenant-acme-dev", quota("big", "3")),
    ];
    let refused = blocker(&shop(&sim), &set).await;
    assert!(
        refused.to_string().contains("api.tenant-quota-budget"),
        "{refused}"
    );
}

#[tokio::test(start_paused = true)]
async fn what_is_no_manifest_is_named_by_its_position() {
    let sim = platform();
    for (bad, cause) in [
        (json!([PASSWORD]), "`apiVersion`"),
        (
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": PASSWORD}),
            "`metadata.name`",
        ),
        (config_map("../secrets", ""), "cannot name an object"),
        (
            object("v1", "Pod", "a", json!({"metadata": {"labels": {"n": 1}}})),
            "in quotes",
        ),
        (within(HOME, redis("cache", 2)), "an earlier object"),
    ] {
        let error = sync(&shop(&sim), &[redis("cache", 3), bad])
            .await
            .unwrap_err();
        assert!(
            matches!(error, Error::Manifest { position: 1, .. }),
            "{error}"
        );
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(sim.writes().is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_read_and_a_terminating_application_are_refused() {
    let slow = Installer::quick().uninstall_takes(Duration::from_secs(60));
    let sim = Simulator::builder(catalog::builtin(Release::V1_6))
        .installer(slow)
        .build();
    let mut read = redis("cache", 3);
    read["metadata"]["resourceVersion"] = "7".into();
    let refused = blocker(&shop(&sim), &[read]).await;
    assert_eq!(refused.reason, Reason::Dangerous(Refusal::WritingARead));

    sync(&shop(&sim), &[balancer("a")]).await.unwrap();
    sync(&shop(&sim).wait(false), &[balancer("b")])
        .await
        .unwrap();
    let refused = blocker(&shop(&sim), &[balancer("a"), balancer("b")]).await;
    assert_eq!(refused.reason, Reason::Dangerous(Refusal::Terminating));
}

#[tokio::test(start_paused = true)]
async fn a_missing_permission_is_found_before_the_first_write() {
    let sim = platform();
    let admin = syncer(
        sim.client_as(HOME, Role::Admin),
        Inventory::labels(HOME, "shop"),
    );
    let refused = blocker(&admin, &[redis("cache", 3), tenant("dev")]).await;
    assert_eq!(
        (&*refused.object.kind, refused.reason),
        ("Tenant", Reason::Denied("create"))
    );
    assert!(sim.writes().is_empty());

    sync(&shop(&sim), &[tenant("dev")]).await.unwrap();
    sim.clear_requests();
    let refused = blocker(&admin.allowing(Allow::DataLoss), &[redis("cache", 3)]).await;
    assert_eq!(
        (refused.reason, sim.writes().len()),
        (Reason::Denied("delete"), 0)
    );
}
