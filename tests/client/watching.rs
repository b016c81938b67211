use std::time::Duration;

use cozystack::{
    Application, Release,
    client::{Error, Event, Readiness, Watch},
    kinds::Redis,
    kube::core::Selector,
    sim::{Builder, Installer},
};
use serde_json::json;
use tokio::time::timeout;

use crate::fixture::{MINUTE, platforms_with, replicas};

fn quiet(sim: Builder) -> Builder {
    sim.installer(Installer::off())
}

/// The events until a minute passes with none.
async fn story(watch: &mut Watch<Redis>) -> Vec<String> {
    let mut events = Vec::new();
    while let Ok(event) = timeout(MINUTE, watch.next()).await {
        events.push(match event.unwrap() {
            Event::Applied(live) => format!("applied {}", live.name()),
            Event::Deleted(last) => format!("deleted {}", last.name()),
            other => format!("{other:?}"),
        });
    }
    events
}

#[tokio::test(start_paused = true)]
async fn what_happens_while_the_watch_is_down_is_reported() {
    for platform in platforms_with(Release::V1_6, quiet) {
        let caches = platform.other_process().apps::<Redis>();
        for name in ["changed", "gone", "remade", "same"] {
            platform.seed("Redis", name, json!({}));
        }
        let mut watch = platform.apps().watch();
        assert_eq!(
            story(&mut watch).await,
            [
                "applied changed",
                "applied gone",
                "applied remade",
                "applied same",
                "Synced"
            ]
        );

        platform.sim.keep_watches_down(Duration::from_secs(3));
        caches.modify("changed", replicas(3)).await.unwrap();
        caches.delete("gone").await.unwrap();
        caches.delete("remade").await.unwrap();
        caches.create(&Redis::new("remade")).await.unwrap();
        let mut events = story(&mut watch).await;
        assert!(
            events.join(",").contains("deleted remade,applied remade"),
            "{events:?}"
        );
        events.sort();
        assert_eq!(
            events,
            [
                "applied changed",
                "applied remade",
                "deleted gone",
                "deleted remade"
            ]
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_lagging_list_hides_no_deletion() {
    for platform in platforms_with(Release::V1_6, quiet) {
        platform.seed("Redis", "gone", json!({}));
        let mut watch = platform.apps().watch();
        story(&mut watch).await;
        platform.sim.lag_reads(Duration::from_secs(5));
        platform.sim.cut_watches();
        let caches = platform.other_process().apps::<Redis>();
        // The delete is sent, and its caller still waits for a read to show it.
        timeout(Duration::from_millis(1), caches.delete("gone"))
            .await
            .unwrap_err();
        assert_eq!(story(&mut watch).await, ["deleted gone"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_selector_narrows_lists_and_watches() {
    for platform in platforms_with(Release::V1_7, quiet) {
        let caches = platform.apps();
        caches
            .create(&Redis::new("ours").with_label("team", "a"))
            .await
            .unwrap();
        caches.create(&Redis::new("theirs")).await.unwrap();
        let team = Selector::from_iter([("team", "a")]);
        assert_eq!(caches.list_matching(team.clone()).await.unwrap().len(), 1);
        let mut watch = caches.watch_matching(team);
        assert_eq!(story(&mut watch).await, ["applied ours", "Synced"]);
        caches.apply(&Redis::new("ours")).await.unwrap();
        assert_eq!(story(&mut watch).await, ["deleted ours"]);
    }
}

#[tokio::test(start_paused = true)]
async fn one_malformed_object_breaks_no_list_and_no_watch() {
    for platform in platforms_with(Release::V1_6, quiet) {
        platform.seed("Redis", "bad", json!({"replicas": "two"}));
        platform.seed("Redis", "good", json!({}));
        let caches = platform.apps::<Redis>();
        let listed = caches.list().await.unwrap();
        assert_eq!(
            listed[0].spec().unwrap_err().path().to_string(),
            "spec.replicas"
        );
        assert!(listed[1].spec().is_ok());
        assert_eq!(
            story(&mut caches.watch()).await,
            ["applied bad", "applied good", "Synced"]
        );
        assert!(matches!(
            caches.modify("bad", replicas(2)).await,
            Err(Error::Decode(_))
        ));
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_outage_is_reported_and_the_watch_goes_on() {
    for platform in platforms_with(Release::V1_6, quiet) {
        platform.sim.keep_watches_down(MINUTE);
        let mut watch = platform.apps::<Redis>().watch();
        assert!(watch.next().await.unwrap_err().is_transient());
        tokio::time::sleep(MINUTE).await;
        assert_eq!(story(&mut watch).await, ["Synced"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_watch_is_a_stream_whose_reads_carry_their_evidence() {
    use futures::{StreamExt, future::ready};

    for platform in crate::fixture::roles() {
        let caches = platform.ready_cache().await;
        platform.sim.keep_flux_busy();
        caches.modify("cache", replicas(3)).await.unwrap();
        let mut when_ready = caches.watch().filter_map(|event| {
            ready(match event.unwrap() {
                Event::Applied(live) if Readiness::of(&live).is_ready() => Some(platform.running()),
                _ => None,
            })
        });
        timeout(5 * MINUTE, when_ready.next()).await.unwrap_err();
        platform.sim.free_flux();
        let running = timeout(MINUTE, when_ready.next()).await.unwrap().unwrap();
        assert_eq!(running["replicas"], 3);
    }
}
