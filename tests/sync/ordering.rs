//! The order of writes and deletions, on the simulator.

use std::time::Duration;

use cozystack::{
    Definition, Release, catalog,
    client::{
        Allow,
        sync::{Inventory, Reason},
    },
    sim::{Installer, Role, Simulator},
};
use kube::client::Body;
use serde_json::json;

use crate::{manifests::*, watched::*};

/// The name in each write so far. All must have succeeded, so none came too early.
fn written(sim: &Simulator) -> Vec<String> {
    let writes = sim.writes();
    assert!(writes.iter().all(|it| it.status < Some(300)), "{writes:#?}");
    sim.clear_requests();
    let name = |it: &cozystack::sim::Request| {
        let in_body = it
            .body
            .as_ref()
            .and_then(|body| body["metadata"]["name"].as_str());
        in_body.or(it.path.rsplit('/').next()).unwrap().to_owned()
    };
    writes.iter().map(name).collect()
}

#[tokio::test(start_paused = true)]
async fn a_tenant_builds_nested_tenants_from_nothing_and_takes_them_down_in_reverse() {
    let sim = Simulator::builder(catalog::builtin(Release::V1_6))
        .installer(Installer::realistic())
        .build();
    let client = sim.client_as(HOME, Role::SuperAdmin);
    let syncer = syncer(client, Inventory::labels(HOME, "shop")).allowing(Allow::DataLoss);
    let inner = |object| within("tenant-acme-dev-ci", object);
    let set = [
        inner(security_group("rules", "10.0.0.0/8")),
        inner(app(
            "VMInstance",
            "machine",
            json!({"disks": [{"name": "clone"}]}),
        )),
        inner(postgres("orders")),
        inner(app(
            "VMDisk",
            "clone",
            json!({"source": {"disk": {"name": "golden"}}}),
        )),
        inner(app("VMDisk", "golden", json!({}))),
        within("tenant-acme-dev", tenant("ci")),
        tenant("dev"),
    ];
    let mut order = ["dev", "ci", "golden", "clone", "orders", "machine", "rules"];
    assert_eq!(changes(&syncer.clone().dry_run(true), &set).await.len(), 7);
    sync(&syncer, &set).await.unwrap();
    assert_eq!(written(&sim), order);

    syncer.destroy().await.unwrap();
    order.reverse();
    assert_eq!(written(&sim), order);
    assert_eq!((sim.applications(), sim.faults()), (vec![], vec![]));
}

#[tokio::test(start_paused = true)]
async fn only_the_tenant_that_houses_the_inventory_is_written_ahead_of_it() {
    let sim = platform();
    let syncer = syncer(
        sim.client(),
        Inventory::config_map("tenant-acme-dev", "shop"),
    );
    let set = [
        balancer("edge"),
        within(HOME, tenant("other")),
        within(HOME, tenant("dev")),
    ];
    sync(&syncer, &set).await.unwrap();
    assert_eq!(written(&sim), ["dev", "shop", "other", "edge", "shop"]);

    syncer.allowing(Allow::DataLoss).destroy().await.unwrap();
    assert_eq!(written(&sim), ["shop", "edge", "other", "dev"]);
}

#[tokio::test(start_paused = true)]
async fn disks_that_clone_each_other_still_get_an_order() {
    let clone = |name, of| app("VMDisk", name, json!({"source": {"disk": {"name": of}}}));
    let plan = shop(&platform())
        .plan(&[clone("a", "b"), clone("b", "a")])
        .await;
    assert_eq!(plan.unwrap().changes().len(), 2);
}

/// The simulator takes no server-side apply, so this answers the definition's in its place.
fn serving_after_a_restart(sim: &Simulator, definition: &Definition) -> kube::Client {
    let (sim, definition) = (sim.clone(), definition.clone());
    let serve = move |request: http::Request<Body>| {
        let (sim, definition) = (sim.clone(), definition.clone());
        async move {
            if request.method() != "PATCH" {
                return sim.client().send(request).await;
            }
            let answer = definition.to_manifest().to_string().into_bytes();
            if !request.uri().to_string().contains("dryRun") {
                tokio::spawn(async move {
                    tokio::time::sleep(Duration::from_secs(40)).await;
                    sim.set_catalog(sim.catalog().with([definition]));
                });
            }
            Ok(http::Response::new(answer.into()))
        }
    };
    kube::Client::new(tower::service_fn(serve), HOME)
}

#[tokio::test(start_paused = true)]
async fn a_new_kind_of_application_is_judged_by_the_sets_definition_and_waited_for() {
    let schema = json!({"type": "object", "properties": {"size": {"type": "integer"}}});
    let (sim, definition) = (
        platform(),
        Definition::new("Queue", "queues", "queue-", schema).unwrap(),
    );
    let syncer = syncer(
        serving_after_a_restart(&sim, &definition),
        Inventory::labels(HOME, "shop"),
    );
    let set = |size| {
        [
            app("Queue", "jobs", json!({"size": size})),
            definition.to_manifest(),
        ]
    };
    assert!(matches!(
        blocker(&syncer, &set(json!("big"))).await.reason,
        Reason::Invalid(_)
    ));
    sync(&syncer, &set(json!(2))).await.unwrap();
    assert_eq!(sim.stored("Queue", HOME, "jobs"), Some(json!({"size": 2})));
}
