use std::time::Duration;

use cozystack::{
    Application, Release,
    client::{Allow, Error, Refusal},
    kinds::{Redis, Tenant},
    sim::{Disruption, FaultKind, Installer, NAMESPACE, Personality, Simulator},
};
use tokio::time::sleep;

use crate::fixture::{MINUTE, platforms, platforms_with, refusal, replicas};

#[tokio::test(start_paused = true)]
async fn a_delete_after_a_change_of_labels_orphans_nothing() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        caches
            .apply(&Redis::new("cache").with_label("team", "a"))
            .await
            .unwrap();
        let caches = platform.other_process().apps::<Redis>();
        if platform.sim.personality() == Personality::V1_6_2 {
            sleep(MINUTE).await;
            let Refusal::UnsafeDelete { left, .. } = refusal(caches.delete("cache").await) else {
                panic!("refused for another reason");
            };
            assert!((299..=301).contains(&left.as_secs()), "{left:?}");
            sleep(left + Duration::from_secs(1)).await;
        }
        assert!(caches.delete("cache").await.unwrap());
        caches.wait_deleted("cache", MINUTE).await.unwrap();
        assert!(!caches.delete("cache").await.unwrap());
    }
}

#[tokio::test(start_paused = true)]
async fn an_unknown_version_counts_as_unsafe() {
    for platform in platforms_with(Release::V1_6, |sim| sim.without_version()) {
        let caches = platform.ready_cache().await;
        caches
            .apply(&Redis::new("cache").with_label("team", "a"))
            .await
            .unwrap();
        assert!(matches!(
            refusal(caches.delete("cache").await),
            Refusal::UnsafeDelete { .. }
        ));
    }
}

#[tokio::test(start_paused = true)]
async fn the_refusal_is_what_prevents_the_orphan() {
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
async fn a_delete_may_follow_a_change_of_spec() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        caches.modify("cache", replicas(3)).await.unwrap();
        assert!(caches.delete("cache").await.unwrap());
    }
}

/// In the recording `overlapping-writes`, the finalizer's event comes only after the earlier attempt.
#[tokio::test(start_paused = true)]
async fn an_update_during_an_attempt_is_unsafe_until_flux_looks_again() {
    let slow = Installer::realistic().install_takes(10 * MINUTE);
    let mut resized = Redis::new("cache");
    resized.spec.replicas.set(3);
    for (update, minutes) in [
        (resized, 10),
        (Redis::new("cache").with_label("team", "a"), 16),
    ] {
        let platform = platforms_with(Release::V1_6, |sim| sim.installer(slow)).remove(0);
        let caches = platform.apps();
        caches.apply(&Redis::new("cache")).await.unwrap();
        sleep(Duration::from_secs(5)).await;
        caches.apply(&update).await.unwrap();
        for _ in 0..minutes {
            assert!(matches!(
                refusal(caches.delete("cache").await),
                Refusal::UnsafeDelete { .. }
            ));
            sleep(MINUTE).await;
        }
        assert!(caches.delete("cache").await.unwrap());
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
