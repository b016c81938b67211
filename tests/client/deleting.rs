use std::time::Duration;

use cozystack::{
    Application, Release,
    client::{Allow, Error, Readiness, Refusal},
    kinds::{Redis, Tenant},
    sim::{Disruption, FaultKind, Hook, Installer, NAMESPACE, Simulator},
};
use kube::{ResourceExt, api::Patch};
use serde_json::json;
use tokio::time::{sleep, timeout};

use crate::fixture::{
    MINUTE, Platform, label, method, platforms, platforms_with, refusal, replicas, roles,
};

fn assert_nothing_is_left(platform: &Platform) {
    assert_eq!(platform.sim.running("Redis", NAMESPACE, "cache"), None);
    assert_eq!(
        platform.sim.helm_revision("Redis", NAMESPACE, "cache"),
        None
    );
    assert_eq!(platform.sim.applications(), [""; 0]);
}

#[tokio::test(start_paused = true)]
async fn a_delete_after_anyones_change_of_labels_leaves_nothing() {
    for is_ours in [true, false] {
        for platform in roles() {
            let caches = platform.ready_cache().await;
            for round in ["1", "2"] {
                if is_ours {
                    caches.modify("cache", label("round", round)).await.unwrap();
                } else {
                    let relabel = |it: &mut kube::api::DynamicObject| {
                        it.labels_mut().insert("round".into(), round.into());
                    };
                    platform.rival_edits(relabel).await;
                }
                sleep(MINUTE / 2).await;
            }
            let caches = platform.other_process().apps::<Redis>();
            assert!(caches.delete("cache").await.unwrap());
            // No `wait_deleted` is needed while Flux has time.
            sleep(MINUTE).await;
            assert_nothing_is_left(&platform);
            assert!(!caches.delete("cache").await.unwrap());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_delete_while_flux_is_busy_ends_only_with_the_uninstall() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        caches.modify("cache", replicas(3)).await.unwrap();
        assert!(caches.delete("cache").await.unwrap());
        assert_eq!(
            caches.readiness("cache").await.unwrap(),
            Readiness::Terminating
        );
        let early = caches.wait_deleted("cache", 10 * MINUTE).await;
        assert!(matches!(early, Err(Error::Timeout(_))), "{early:?}");
        platform.sim.free_flux();
        caches.wait_deleted("cache", MINUTE).await.unwrap();
        assert_nothing_is_left(&platform);
    }
}

#[tokio::test(start_paused = true)]
async fn another_process_finishes_an_interrupted_delete() {
    let platform = platforms(Release::V1_6).remove(0);
    let caches = platform.ready_cache().await;
    caches.modify("cache", label("team", "a")).await.unwrap();
    // The call is cancelled before it has seen the application come back.
    platform
        .sim
        .disrupt_next(method("POST"), Disruption::HangAnswer);
    timeout(MINUTE / 6, caches.delete("cache"))
        .await
        .unwrap_err();

    let caches = platform.other_process().apps::<Redis>();
    assert_eq!(caches.get("cache").await.unwrap().label("team"), Some("a"));
    assert_eq!(
        refusal(caches.apply(&Redis::new("cache")).await),
        Refusal::Terminating
    );
    caches.wait_deleted("cache", MINUTE).await.unwrap();
    assert_nothing_is_left(&platform);
}

#[tokio::test(start_paused = true)]
async fn a_delete_that_another_process_finishes_is_not_begun_again() {
    let platform = platforms(Release::V1_6).remove(0);
    let caches = platform.ready_cache().await;
    caches.modify("cache", label("team", "a")).await.unwrap();
    platform.sim.keep_flux_busy();
    caches.delete("cache").await.unwrap();
    // The first client's task sees nothing of what follows.
    let other = cozystack::client::Cozystack::new(platform.sim.client());
    let from_first =
        |it: &cozystack::sim::Request| it.path.ends_with("redises/cache") && it.method == "GET";
    platform
        .sim
        .disrupt_next(from_first, Disruption::HangRequest);
    sleep(Duration::from_secs(3)).await;
    platform.sim.free_flux();
    let others = other.namespace(NAMESPACE).apps::<Redis>();
    others.wait_deleted("cache", MINUTE).await.unwrap();
    platform.sim.clear_requests();
    sleep(2 * MINUTE).await;
    assert!(platform.sim.writes().is_empty());
    assert_nothing_is_left(&platform);
}

#[tokio::test(start_paused = true)]
async fn a_delete_that_is_cancelled_just_after_its_request_is_finished_by_the_next_call() {
    let platform = platforms(Release::V1_6).remove(0);
    let caches = platform.ready_cache().await;
    caches.modify("cache", label("team", "a")).await.unwrap();
    platform
        .sim
        .disrupt_next(method("DELETE"), Disruption::HangAnswer);
    timeout(MINUTE / 6, caches.delete("cache"))
        .await
        .unwrap_err();
    assert_eq!(platform.sim.orphans().len(), 1);
    assert!(caches.delete("cache").await.unwrap());
    caches.wait_deleted("cache", MINUTE).await.unwrap();
    assert_nothing_is_left(&platform);
}

#[tokio::test(start_paused = true)]
async fn a_stored_spec_that_helm_refuses_does_not_stop_the_uninstall() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        platform
            .rival_edits(|it| it.data["spec"]["replicas"] = "two".into())
            .await;
        caches.delete("cache").await.unwrap();
        platform.sim.free_flux();
        caches.wait_deleted("cache", 2 * MINUTE).await.unwrap();
        assert_nothing_is_left(&platform);
    }
}

#[tokio::test(start_paused = true)]
async fn a_suspended_helm_release_is_uninstalled_too() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        let suspend = Patch::Merge(json!({"spec": {"suspend": true}}));
        let releases = platform.helm_releases();
        releases
            .patch("redis-cache", &Default::default(), &suspend)
            .await
            .unwrap();
        caches.delete("cache").await.unwrap();
        caches.wait_deleted("cache", MINUTE).await.unwrap();
        assert_nothing_is_left(&platform);
    }
}

#[tokio::test(start_paused = true)]
async fn an_ordinary_delete_is_one_write() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        caches.delete("cache").await.unwrap();
        caches.wait_deleted("cache", MINUTE).await.unwrap();
        assert_eq!(platform.sim.writes().len(), 1);
        assert_nothing_is_left(&platform);
    }
}

#[tokio::test(start_paused = true)]
async fn what_another_application_uses_is_not_deleted_unasked() {
    for (used, user, spec) in [
        (
            ("VMDisk", "data"),
            ("VMInstance", "web"),
            json!({"disks": [{"name": "data"}]}),
        ),
        (
            ("Kubernetes", "prod"),
            ("KubernetesNodes", "prod-web"),
            json!({"cluster": "prod"}),
        ),
    ] {
        let platform = platforms(Release::V1_7).remove(1);
        for name in [used.1, "spare"] {
            platform.seed(used.0, name, json!({}));
        }
        platform.seed(user.0, user.1, spec);
        let apps = platform.tenant().apps_of_kind(used.0);
        let Refusal::InUse(users) = refusal(apps.delete(used.1).await) else {
            panic!("refused for another reason");
        };
        assert_eq!(
            Vec::from_iter(users.iter().map(|it| (&*it.kind, &*it.name))),
            [user]
        );
        assert!(apps.delete("spare").await.unwrap());
        assert!(apps.allowing(Allow::InUse).delete(used.1).await.unwrap());
    }
}

#[tokio::test(start_paused = true)]
async fn an_unsafe_delete_is_sent_alone() {
    let sim = Simulator::new(cozystack::catalog::builtin(Release::V1_6));
    let caches = cozystack::client::Cozystack::new(sim.client())
        .namespace(NAMESPACE)
        .apps();
    caches.apply(&Redis::new("cache")).await.unwrap();
    caches.wait_ready("cache", MINUTE).await.unwrap();
    caches
        .apply(&Redis::new("cache").with_label("team", "a"))
        .await
        .unwrap();
    caches
        .allowing(Allow::UnsafeDelete)
        .delete("cache")
        .await
        .unwrap();
    assert_eq!(sim.faults()[0].kind, FaultKind::OrphanedWorkload);
}

#[tokio::test(start_paused = true)]
async fn a_delete_after_an_update_during_an_attempt_leaves_nothing() {
    for platform in roles() {
        let caches = platform.ready_cache().await;
        let hook = |hook| {
            platform
                .sim
                .set_hook("Redis", NAMESPACE, "cache", hook)
                .unwrap()
        };
        hook(Hook::Hangs);
        caches.modify("cache", replicas(3)).await.unwrap();
        sleep(Duration::from_secs(5)).await;
        caches.modify("cache", replicas(4)).await.unwrap();
        caches.delete("cache").await.unwrap();
        hook(Hook::Succeeds);
        caches.wait_deleted("cache", 2 * MINUTE).await.unwrap();
        assert_nothing_is_left(&platform);
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_goes_only_once_it_is_empty_apart_from_its_modules() {
    for platform in platforms(Release::V1_6) {
        let (tenants, mut dev) = (platform.apps(), Tenant::new("dev"));
        dev.spec.etcd.set(true);
        tenants.create(&dev).await.unwrap();
        tenants.wait_ready("dev", MINUTE).await.unwrap();
        let caches = platform.cozy.namespace("tenant-acme-dev").apps();
        caches.create(&Redis::new("cache")).await.unwrap();

        let Refusal::NonEmptyTenant(held) = refusal(tenants.delete("dev").await) else {
            panic!("refused for another reason");
        };
        assert_eq!(
            Vec::from_iter(held.iter().map(ToString::to_string)),
            ["Redis tenant-acme-dev/cache"]
        );
        caches.delete("cache").await.unwrap();
        assert!(tenants.delete("dev").await.unwrap());
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_that_never_got_its_namespace_can_be_deleted() {
    for platform in platforms_with(Release::V1_6, |sim| sim.installer(Installer::off())) {
        platform.apps().create(&Tenant::new("dev")).await.unwrap();
        assert!(platform.apps::<Tenant>().delete("dev").await.unwrap());
    }
}

#[tokio::test(start_paused = true)]
async fn a_tenant_that_the_caller_cannot_look_into_is_not_taken_for_empty() {
    for platform in platforms(Release::V1_6) {
        platform.seed("Tenant", "dev", serde_json::json!({}));
        let inside = |request: &cozystack::sim::Request| request.path.contains("tenant-acme-dev");
        platform.sim.disrupt_all(inside, Disruption::Fail(403));
        let outcome = platform.apps::<Tenant>().delete("dev").await;
        assert!(
            matches!(outcome, Err(Error::Forbidden { .. })),
            "{outcome:?}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_lagging_replicas_404_is_not_taken_for_the_truth() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        for verb in ["PUT", "DELETE"] {
            platform
                .sim
                .disrupt_next(crate::fixture::method(verb), Disruption::Fail(404));
        }
        caches.modify("cache", replicas(3)).await.unwrap();
        assert!(caches.delete("cache").await.unwrap());
        caches.wait_deleted("cache", MINUTE).await.unwrap();
    }
}
