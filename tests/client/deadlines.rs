//! Every call ends.

use std::time::Duration;

use cozystack::{
    Release,
    client::{Error, Event, Secrets},
    kinds::Redis,
    sim::{Disruption, NAMESPACE, Request},
};
use futures::{FutureExt, TryFutureExt, future::join_all};
use tokio::time::{Instant, timeout};

use crate::fixture::{MINUTE, platforms, replicas};

#[tokio::test(start_paused = true)]
async fn calls_on_a_server_that_stalls_all_end_within_the_call_timeout() {
    for disruption in [
        Disruption::HangRequest,
        Disruption::StallBody(200),
        Disruption::StallBody(503),
    ] {
        for limit in [MINUTE, MINUTE / 12] {
            let platform = platforms(Release::V1_6).remove(0);
            platform.sim.disrupt_all(|_| true, disruption);
            let cozy = match limit {
                MINUTE => platform.cozy.clone(),
                _ => platform.cozy.clone().with_call_timeout(limit),
            };
            let (tenant, cache) = (cozy.namespace(NAMESPACE), Redis::new("cache"));
            let (caches, started) = (tenant.apps::<Redis>(), Instant::now());
            let calls = (0..3).flat_map(|_| {
                [
                    caches.get("cache").map_ok(drop).boxed(),
                    caches.list().map_ok(drop).boxed(),
                    caches.apply(&cache).map_ok(drop).boxed(),
                    caches.modify("cache", replicas(3)).map_ok(drop).boxed(),
                    caches.delete("cache").map_ok(drop).boxed(),
                    tenant.export(Secrets::LeaveOut).map_ok(drop).boxed(),
                    cozy.catalog().map_ok(drop).boxed(),
                ]
            });
            for outcome in join_all(calls).await {
                assert!(outcome.unwrap_err().is_transient());
            }
            assert!(started.elapsed() <= limit + Duration::from_secs(1));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_watch_that_cannot_work_says_so_and_goes_on() {
    for disruption in [
        Disruption::StallBody(503),
        Disruption::EmptyBody,
        Disruption::HangRequest,
    ] {
        let platform = platforms(Release::V1_6).remove(0);
        let mut watch = platform.ready_cache().await.watch();
        platform.sim.disrupt_all(Request::is_watch, disruption);
        let outcome = timeout(MINUTE, watch.next()).await.unwrap();
        assert!(outcome.unwrap_err().is_transient());
        platform.sim.clear_disruptions();
        assert!(matches!(watch.next().await, Ok(Event::Applied(_))));
    }
}

#[tokio::test(start_paused = true)]
async fn the_refusal_of_a_server_that_has_just_started_is_an_outage() {
    for platform in platforms(Release::V1_6) {
        let caches = platform.ready_cache().await;
        for verb in ["GET", "PUT"] {
            platform
                .sim
                .disrupt_next(crate::fixture::method(verb), Disruption::Anonymous);
        }
        caches.modify("cache", replicas(3)).await.unwrap();
        platform.sim.disrupt_all(|_| true, Disruption::Anonymous);
        let error = caches.get("cache").await.unwrap_err();
        assert!(
            matches!(error, Error::Server { .. }) && error.is_transient(),
            "{error}"
        );
    }
}
