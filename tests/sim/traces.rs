//! The writes of each recorded release, against what Flux really made of them.

use std::time::Duration;

use cozystack::{
    Release,
    sim::{FaultKind, Installer},
};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::{
    replay::recordings,
    wire::{Wire, condition, on},
};

/// What one event shows: its type, and each condition with the Helm revision that it names.
fn state(event: &Value, object: &Value, terminating: bool) -> String {
    let show = |kind| {
        let condition = condition(object, kind);
        let message = condition["message"].as_str().unwrap_or_default();
        let revision = message
            .split_once(".v")
            .filter(|_| message.contains("succeeded"))
            .and_then(|(_, rest)| rest.split(' ').next());
        format!(
            "{} {} {revision:?}",
            condition["status"], condition["reason"]
        )
    };
    format!(
        "{event} terminating={terminating} {} {}",
        show("Ready"),
        show("Released")
    )
}

#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn the_installer_passes_through_the_recorded_states() {
    for (file, lines) in recordings("releases") {
        let noted = |words| {
            (lines.iter()).any(|line| line["note"].as_str().is_some_and(|it| it.contains(words)))
        };
        let mut pace = Installer::realistic();
        if noted("pre-delete hook") {
            pace = pace.uninstall_takes(Duration::from_secs(60));
        } else if noted("hook") {
            pace = pace.install_takes(Duration::from_secs(10));
        }
        let sim = on(Release::V1_6).installer(pace).build();
        let first = lines.iter().find(|line| line["write"] == "POST").unwrap();
        let catalog = sim.catalog();
        let plural = catalog
            .get(first["body"]["kind"].as_str().unwrap())
            .unwrap()
            .plural();
        let namespace = if file.starts_with("outside") {
            "default"
        } else {
            "tenant-acme"
        };
        let all = format!("/apis/apps.cozystack.io/v1alpha1/namespaces/{namespace}/{plural}");
        let one = format!(
            "{all}/{}",
            first["body"]["metadata"]["name"].as_str().unwrap()
        );

        let (client, start) = (sim.client(), Instant::now());
        let events = client
            .events(&format!("{all}?watch=true&resourceVersion=1"))
            .await;
        for line in &lines {
            sleep_until(start + Duration::from_millis(line["ms"].as_u64().unwrap())).await;
            if let Some(method) = line["write"].as_str() {
                let path = if method == "POST" { &all } else { &one };
                let reply = client.try_json(method, path, line["body"].clone()).await;
                assert_eq!(reply.unwrap().code, line["code"], "{file}: {}", line["why"]);
            }
        }
        tokio::time::sleep(Duration::from_secs(12)).await;
        sim.cut_watches();

        let mut real: Vec<_> = (lines.iter().filter(|line| line.get("event").is_some()))
            .map(|line| {
                state(
                    &line["event"],
                    line,
                    line.get("deletionTimestamp").is_some(),
                )
            })
            .collect();
        let mut ours: Vec<_> = (events.until_end().await.unwrap().iter())
            .map(|event| {
                let terminating = event["object"]["metadata"]
                    .get("deletionTimestamp")
                    .is_some();
                state(&event["type"], &event["object"], terminating)
            })
            .collect();
        real.dedup();
        ours.dedup();
        assert_eq!(ours, real, "{file}");
        let orphaned = (sim.faults().iter()).any(|it| it.kind == FaultKind::OrphanedWorkload);
        assert_eq!(orphaned, noted("workload is still there"), "{file}");
    }
}
