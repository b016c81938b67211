//! The recorded traces of real releases, played to a waiting client.
//!
//! The client makes each recorded write, and the simulator shows each recorded status at its time.

use std::{fs, time::Duration};

use cozystack::{
    Application, DynamicApp, Release, catalog,
    client::{Allow, Cozystack, Error, Readiness},
    k8s_openapi::jiff::Timestamp,
    sim::{Installer, NAMESPACE, Role, Simulator},
};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::support::{allow_all, conformance_dir, json_lines};

/// How long the last status of a trace is left standing.
const AFTERWARDS: Duration = Duration::from_secs(90);

#[tokio::test(start_paused = true)]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
async fn a_wait_reports_success_exactly_for_the_specs_that_succeed() {
    let mut verdicts = Vec::new();
    for file in fs::read_dir(conformance_dir().join("recordings/releases")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let mut lines = json_lines(&format!("recordings/releases/{name}"));
        lines.truncate(
            lines
                .iter()
                .position(|line| line["write"] == "DELETE")
                .unwrap_or(lines.len()),
        );
        lines.retain(|line| line["status"]["conditions"].is_array() || line.get("write").is_some());
        lines.retain(|line| !line.to_string().contains("deletionTimestamp"));
        verdicts.extend(play(&name, &lines).await);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
    println!(
        "{} writes, {} of them successes",
        verdicts.len(),
        verdicts.iter().filter(|v| **v).count()
    );
}

async fn play(trace: &str, lines: &[Value]) -> Vec<bool> {
    let first = lines.iter().find(|line| ready(line).is_some()).unwrap();
    let first_time: Timestamp = ready(first).unwrap()["lastTransitionTime"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let sim = Simulator::builder(catalog::builtin(Release::V1_6))
        .installer(Installer::off())
        .start_time((first_time - offset(first)).into())
        .build();
    let tenant = Cozystack::new(sim.client_as(NAMESPACE, Role::SuperAdmin))
        .with_validator(allow_all)
        .namespace(NAMESPACE);
    let start = Instant::now();

    let windows: Vec<_> = lines
        .chunk_by(|_, next| next.get("write").is_none())
        .collect();
    let mut verdicts = Vec::new();
    for (position, window) in windows.iter().enumerate() {
        let (write, events) = window.split_first().unwrap();
        let app = DynamicApp::from_json(write["body"].clone()).unwrap();
        sleep_until(start + offset(write)).await;
        tenant
            .apps_of_kind(&app.kind)
            .allowing(Allow::DataLoss)
            .apply(&app)
            .await
            .unwrap();

        let end = windows
            .get(position + 1)
            .map_or(offset(&window[window.len() - 1]) + AFTERWARDS, |next| {
                offset(&next[0])
            });
        let outcome = events.iter().rev().find_map(ready).unwrap();
        let succeeds = outcome["status"] == "True";
        let context = format!("{trace}: {}", write["why"]);
        let apps = Cozystack::new(sim.client_as(NAMESPACE, Role::SuperAdmin))
            .namespace(NAMESPACE)
            .apps_of_kind(&app.kind);
        // A wait only samples, so every single event is judged as well.
        let show = async {
            for event in events {
                sleep_until(start + offset(event)).await;
                sim.set_status(&app.kind, NAMESPACE, app.name(), event["status"].clone())
                    .unwrap();
                let is_ready =
                    Readiness::at(&apps.get(app.name()).await.unwrap(), sim.now()).is_ready();
                assert!(
                    !is_ready || (succeeds && ready(event) == Some(outcome)),
                    "{context}, at {}",
                    event["ms"]
                );
            }
        };
        match tokio::join!(apps.wait_ready(app.name(), end - start.elapsed()), show).0 {
            Ok(_) => assert!(succeeds, "{context}"),
            Err(Error::Timeout(timeout)) => assert!(!succeeds, "{context}: {timeout}"),
            Err(error) => panic!("{context}: {error}"),
        }
        verdicts.push(succeeds);
    }
    verdicts
}

fn offset(line: &Value) -> Duration {
    Duration::from_millis(line["ms"].as_u64().unwrap())
}

fn ready(line: &Value) -> Option<&Value> {
    let conditions = line["status"]["conditions"].as_array()?;
    conditions
        .iter()
        .find(|condition| condition["type"] == "Ready")
}
