//! The writes of each recorded life cycle, against what Flux made of the HelmRelease and its Events.

use std::time::Duration;

use cozystack::{
    Release,
    sim::{Hook, Installer, NAMESPACE, Role},
};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until};

use crate::{
    replay::recordings,
    wire::{APPS, EVENTS, RELEASES, Wire, on},
};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// All that one watch event tells of a HelmRelease's progress.
fn progress(event: &Value, release: &Value) -> String {
    let (metadata, status) = (&release["metadata"], &release["status"]);
    let condition = |it: &Value| {
        json!([
            it["type"],
            it["status"],
            it["reason"],
            it["observedGeneration"]
        ])
    };
    let snapshot = |it: &Value| json!([it["version"], it["status"]]);
    let facts = json!([
        event,
        metadata["generation"],
        metadata["finalizers"],
        metadata.get("deletionTimestamp").is_some(),
        release["spec"]["values"],
        status["observedGeneration"],
        status["lastAttemptedGeneration"],
        status["lastAttemptedReleaseAction"],
        status.get("lastHandledReconcileAt").is_some(),
        status["failures"],
        items(&status["history"]).map(snapshot).collect::<Value>(),
        items(&status["conditions"])
            .map(condition)
            .collect::<Value>(),
    ]);
    facts.to_string()
}

/// An Event, with the places in the trace of the version that it began from and of its token.
fn outcome(event: &Value, trace: &[&Value]) -> Value {
    let place = |pointer, wanted: &Value| {
        let found = trace
            .iter()
            .position(|it| it.pointer(pointer) == Some(wanted));
        found.expect("the trace has it")
    };
    let annotations = event["metadata"]["annotations"].as_object().unwrap();
    json!({
        "reason": event["reason"], "type": event["type"], "count": event["count"],
        "source": event["source"], "annotations": annotations.keys().collect::<Vec<_>>(),
        "began": place("/metadata/resourceVersion", &event["involvedObject"]["resourceVersion"]),
        "token": place("/status/lastAttemptedConfigDigest", &annotations["helm.toolkit.fluxcd.io/token"]),
        "hasLogs": event["message"].as_str().unwrap().contains("Last Helm logs"),
    })
}

/// The hook that a recorded write met. The test that was recorded played the hook's Job.
fn hook_for(why: &str) -> Hook {
    match why {
        _ if why.ends_with("Job fails") => Hook::Fails,
        "slow upgrade" | "second update while it runs" => Hook::Hangs,
        _ => Hook::Succeeds,
    }
}

#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn flux_makes_the_recorded_writes_and_events_in_their_order() {
    let files = recordings("helm-releases");
    let (mut writes, mut events) = (0, 0);
    for (file, lines) in files
        .iter()
        .filter(|(file, _)| !file.starts_with("events-"))
    {
        let sim = on(Release::V1_6).installer(Installer::realistic()).build();
        let first = &lines.iter().find(|line| line["write"] == "POST").unwrap()["body"];
        let [kind, name] =
            [&first["kind"], &first["metadata"]["name"]].map(|it| it.as_str().unwrap());
        let definition = sim.catalog().get(kind).unwrap().clone();
        let all = format!("{APPS}/{}", definition.plural());
        let (one, release) = (format!("{all}/{name}"), definition.release_name(name));

        let (client, start) = (sim.client(), Instant::now());
        let watch = client.events(&format!("{RELEASES}?watch=true")).await;
        for line in lines.iter().filter(|line| line.get("source").is_none()) {
            sleep_until(start + Duration::from_millis(line["ms"].as_u64().unwrap())).await;
            if line["note"] == "the Job finishes" {
                sim.set_hook(kind, NAMESPACE, name, Hook::Succeeds).unwrap();
            }
            let Some(method) = line["write"].as_str() else {
                continue;
            };
            let hook = hook_for(line["why"].as_str().unwrap());
            sim.set_hook(kind, NAMESPACE, name, hook).unwrap();
            let request =
                json!({"metadata": {"annotations": {"reconcile.fluxcd.io/requestedAt": "1"}}});
            let reply = match method {
                "POST" => client.post(&all, line["body"].clone()).await,
                "PUT" => client.put(&one, line["body"].clone()).await,
                "DELETE" => client.delete(&one).await,
                _ => {
                    client
                        .merge(&format!("{RELEASES}/{release}"), request)
                        .await
                }
            };
            assert!(reply.code < 300, "{file}: {}", reply.body);
        }
        sleep(Duration::from_secs(10)).await;
        sim.cut_watches();

        let real: Vec<_> = lines
            .iter()
            .filter(|line| line["source"] == "HelmRelease")
            .collect();
        let ours = watch.until_end().await.unwrap();
        let real_steps: Vec<_> = real
            .iter()
            .map(|it| progress(&it["event"], &it["object"]))
            .collect();
        let our_steps: Vec<_> = ours
            .iter()
            .map(|it| progress(&it["type"], &it["object"]))
            .collect();
        for (index, (ours, real)) in our_steps.iter().zip(&real_steps).enumerate() {
            assert_eq!(ours, real, "{file}, write {index}");
        }
        assert_eq!(our_steps.len(), real_steps.len(), "{file}");
        writes += real.len();

        let Some(real_events) = files.get(&format!("events-{file}")) else {
            continue;
        };
        let selector = format!("fieldSelector=involvedObject.name%3D{release}");
        let viewer = sim.client_as(NAMESPACE, Role::View);
        let our_events = viewer.get(&format!("{EVENTS}?{selector}")).await.body;
        let real_trace: Vec<_> = real.iter().map(|it| &it["object"]).collect();
        let our_trace: Vec<_> = ours.iter().map(|it| &it["object"]).collect();
        assert_eq!(
            (items(&our_events["items"]).map(|it| outcome(it, &our_trace))).collect::<Value>(),
            (real_events.iter().map(|it| outcome(it, &real_trace))).collect::<Value>(),
            "{file}"
        );
        events += real_events.len();
    }
    println!("{writes} writes, {events} Events");
    assert!(writes > 0 && events > 0);
}
