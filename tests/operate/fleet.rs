use std::{collections::BTreeSet, time::Duration};

use cozystack::{
    Definition, DynamicApp, Observed,
    client::{Cozystack, Event, Watch},
    kinds::{Redis, Tenant},
    kube::{Api, api::DynamicObject},
    sim::{NAMESPACE, Role},
};
use futures::StreamExt;
use serde_json::json;
use tokio::time::timeout;

use crate::platform::{MINUTE, Platform, settle};

/// Each child of `tenant-acme` has a Redis named `cache`, as has `tenant-other`.
fn with_children(count: usize) -> Platform {
    let children = (0..count).map(|n| format!("tenant-acme-t{n}"));
    let namespaces: Vec<_> = children.chain(["tenant-other".to_owned()]).collect();
    let platform =
        Platform::with(|sim| namespaces.iter().fold(sim, |sim, name| sim.namespace(name)));
    for namespace in &namespaces {
        platform.seed_in(namespace, "Redis", "cache", json!({}));
    }
    platform
}

fn place(app: &Observed<DynamicApp>) -> String {
    format!("{} {}/{}", app.kind(), app.namespace().unwrap(), app.name())
}

/// What a consumer holds who follows the events.
#[derive(Default)]
struct Mirror {
    apps: BTreeSet<String>,
    syncs: usize,
}

impl Mirror {
    /// Follows the watch until it has been quiet for half a minute.
    async fn follow(&mut self, watch: &mut Watch<DynamicApp>) -> Vec<&str> {
        while let Ok(event) = timeout(MINUTE / 2, watch.next()).await {
            match event {
                Ok(Event::Applied(app)) => drop(self.apps.insert(place(&app))),
                Ok(Event::Deleted(app)) => assert!(self.apps.remove(&place(&app))),
                Ok(_) => self.syncs += 1,
                Err(error) => assert!(
                    error.is_transient() || error.to_string().contains("forbidden"),
                    "{error}"
                ),
            }
        }
        let apps = self.apps.iter().map(String::as_str);
        apps.filter(|app| app.starts_with("Redis") || app.starts_with("Game"))
            .collect()
    }
}

#[tokio::test(start_paused = true)]
async fn an_operators_requests_do_not_grow_with_the_tenants() {
    let mut counts = Vec::new();
    for children in [1, 20] {
        let platform = with_children(children);
        let fleet = Cozystack::new(platform.sim.client()).all_namespaces();
        let all = fleet.list_all().await.unwrap();
        assert_eq!(
            all.iter().filter(|app| app.kind() == "Redis").count(),
            children + 1
        );
        let listed = platform.sim.requests().len();

        let initial = fleet.watch_all().map(Result::unwrap);
        let initial =
            initial.take_while(|event| std::future::ready(!matches!(event, Event::Synced)));
        assert_eq!(initial.count().await, all.len());
        let watches = platform
            .sim
            .requests()
            .iter()
            .filter(|request| request.is_watch())
            .count();
        counts.push((listed, watches));
    }
    let kinds = Platform::new().sim.catalog().definitions().count();
    assert_eq!(counts, [(kinds + 1, kinds); 2]);
}

#[tokio::test(start_paused = true)]
async fn a_customer_sees_its_own_subtree() {
    let platform = with_children(2);
    let fleet = platform.customer("view").all_namespaces();
    let all = Vec::from_iter(fleet.list_all().await.unwrap().iter().map(place));
    assert_eq!(
        all,
        ["Redis tenant-acme-t0/cache", "Redis tenant-acme-t1/cache"]
    );
    assert_eq!(fleet.list::<Redis>().await.unwrap().len(), 2);
    let initial = fleet
        .watch::<Redis>()
        .map(Result::unwrap)
        .take(3)
        .collect::<Vec<_>>()
        .await;
    assert!(matches!(
        initial[..],
        [Event::Applied(_), Event::Applied(_), Event::Synced]
    ));

    let nobody = Cozystack::new(platform.sim.client())
        .acting_as("bob", ["guests"])
        .all_namespaces();
    assert_eq!(nobody.list_all().await.unwrap().len(), 0);
    assert!(matches!(nobody.watch_all().next().await, Ok(Event::Synced)));
}

#[tokio::test(start_paused = true)]
async fn the_tree_starts_at_the_highest_tenant_in_reach() {
    let platform = Platform::with(|sim| {
        let names = [
            "tenant-acme-dev",
            "tenant-acme-dev-a",
            "tenant-acme-prod",
            "tenant-x",
        ];
        names.iter().fold(sim, |sim, name| sim.namespace(*name))
    });
    let own = platform
        .cozy(Role::View)
        .all_namespaces()
        .tenants()
        .await
        .unwrap();
    assert_eq!(
        own.to_string(),
        "tenant-acme\n  tenant-acme-dev\n    tenant-acme-dev-a\n  tenant-acme-prod"
    );
    assert_eq!(
        json!(own)["roots"][0]["children"][1]["namespace"],
        "tenant-acme-prod"
    );
    let whole = Cozystack::new(platform.sim.client())
        .all_namespaces()
        .tenants()
        .await
        .unwrap();
    assert_eq!(whole.roots.len(), 1);
    assert_eq!(
        (whole.roots[0].children.len(), whole.iter().count()),
        (2, 6)
    );
}

#[tokio::test(start_paused = true)]
async fn a_tenants_watch_follows_children_and_loses_no_deletion() {
    let platform = Platform::new();
    let cozy = platform.cozy(Role::SuperAdmin);
    let (mut watch, mut mirror) = (cozy.all_namespaces().watch_all(), Mirror::default());
    assert_eq!(mirror.follow(&mut watch).await, [""; 0]);

    platform.install("Tenant", "dev", json!({})).await;
    platform.seed_in("tenant-acme-dev", "Redis", "cache", json!({}));
    platform.seed("Redis", "cache", json!({}));
    assert_eq!(
        mirror.follow(&mut watch).await,
        ["Redis tenant-acme-dev/cache", "Redis tenant-acme/cache"]
    );

    // The child goes while no watch is open, and its namespace is forbidden afterwards.
    platform.sim.keep_watches_down(Duration::from_secs(10));
    let resource = cozystack::catalog::api_resource(&Tenant::definition());
    let tenants =
        Api::<DynamicObject>::namespaced_with(platform.sim.client(), NAMESPACE, &resource);
    tenants.delete("dev", &Default::default()).await.unwrap();
    settle().await;
    assert_eq!(mirror.follow(&mut watch).await, ["Redis tenant-acme/cache"]);
    assert_eq!((mirror.apps.len(), mirror.syncs), (1, 1));

    platform.sim.clear_requests();
    mirror.follow(&mut watch).await;
    assert!(
        !platform
            .sim
            .requests()
            .iter()
            .any(|request| request.path.contains("tenant-acme-dev"))
    );
}

#[tokio::test(start_paused = true)]
async fn an_operators_watch_tells_namespaces_apart_and_takes_up_a_new_kind() {
    let platform = with_children(1);
    let cozy = Cozystack::new(platform.sim.client());
    let (mut watch, mut mirror) = (cozy.all_namespaces().watch_all(), Mirror::default());
    assert_eq!(mirror.follow(&mut watch).await.len(), 2);

    platform.sim.keep_watches_down(Duration::from_secs(10));
    let caches = cozy.namespace("tenant-other").apps::<Redis>();
    caches.delete("cache").await.unwrap();
    let game = Definition::new("Game", "games", "game-", json!({"type": "object"})).unwrap();
    platform
        .sim
        .set_catalog(platform.sim.catalog().with([game]));
    platform.seed("Game", "chess", json!({}));
    tokio::time::sleep(MINUTE).await;
    assert_eq!(
        mirror.follow(&mut watch).await,
        ["Game tenant-acme/chess", "Redis tenant-acme-t0/cache"]
    );
}
