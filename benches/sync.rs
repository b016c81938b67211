//! Sync beside kubectl on a real kube-apiserver, and the growth of a plan. `docs/performance.md`
//! has the method and the figures.
//!
//! `cargo bench --bench sync`. The first part needs `COZYSTACK_TEST_KUBE_BIN`.

#[allow(dead_code, unreachable_pub, reason = "the tests use more of it")]
#[path = "../tests/support/apiserver.rs"]
mod apiserver;
#[path = "speed/child.rs"]
mod child;

use std::{
    env, fs,
    hint::black_box,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use apiserver::ApiServer;
use cozystack::{
    Application, DynamicApp, Release, catalog,
    client::{Cozystack, sync::Inventory},
    sim::{Installer, NAMESPACE, Simulator},
    validate::Manifests,
};
use serde_json::json;

const CONFIG_MAPS: usize = 1000;
const TURNS: usize = 3;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments[..] {
        [flag, count] if flag == child::FLAG => plan(count.parse().unwrap()).await,
        // `cargo test --all-targets` starts this too, unoptimised and without the flag.
        _ if !arguments.iter().any(|it| it == "--bench") => {}
        _ => {
            match env::var_os("COZYSTACK_TEST_KUBE_BIN") {
                Some(_) => beside_kubectl().await,
                None => println!("Not run beside kubectl: set COZYSTACK_TEST_KUBE_BIN"),
            }
            println!("A plan for 1000 applications, then for 10000, simulator included");
            child::print_growth(&child::race(TURNS, [&["1000"], &["10000"]]));
        }
    }
}

/// Each side syncs the same file into a fresh namespace, and then again. They take turns.
async fn beside_kubectl() {
    let (server, folder) = (ApiServer::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("set.yaml");
    let manifest = |n| {
        format!(
            "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map-{n}\ndata:\n  key: value-{n}\n"
        )
    };
    fs::write(&file, (0..CONFIG_MAPS).map(manifest).collect::<String>()).unwrap();
    let mut best = [[Duration::MAX; 2]; 2];
    for _ in 0..TURNS {
        let (own, other) = (
            server.namespace("ours").await,
            server.namespace("peer").await,
        );
        for ([ours, theirs], is_new) in best.iter_mut().zip([true, false]) {
            *ours = sync(&server, &own, &file, is_new).await.min(*ours);
            *theirs = kubectl(&server, &other, &file, is_new).min(*theirs);
        }
    }
    println!("{CONFIG_MAPS} ConfigMaps, beside kubectl diff and apply, both --server-side");
    for ([ours, theirs], what) in best.into_iter().zip(["new", "unchanged"]) {
        let ratio = theirs.div_duration_f64(ours);
        println!("  {what:<24}{ours:>9.2?}   {theirs:>9.2?}   {ratio:5.1} times as fast");
    }
}

async fn sync(server: &ApiServer, namespace: &str, file: &Path, is_new: bool) -> Duration {
    let started = Instant::now();
    let objects = Manifests::from_path(file).unwrap().objects().unwrap();
    let cozy = Cozystack::new(server.client().await);
    let syncer = cozy.sync(Inventory::config_map(namespace, "bench"));
    let syncer = syncer.on_log(|line| _ = black_box(line));
    let plan = syncer.run(&objects).await.unwrap();
    assert_eq!(plan.changes().len(), if is_new { CONFIG_MAPS } else { 0 });
    started.elapsed()
}

fn kubectl(server: &ApiServer, namespace: &str, file: &Path, is_new: bool) -> Duration {
    let started = Instant::now();
    for (verb, expected) in [("diff", i32::from(is_new)), ("apply", 0)] {
        let mut kubectl = server.kubectl();
        kubectl.args([
            verb,
            "--server-side",
            "--namespace",
            namespace,
            "--filename",
        ]);
        let status = kubectl.arg(file).stdout(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(expected), "kubectl {verb}");
    }
    started.elapsed()
}

async fn plan(count: usize) {
    let catalog = catalog::builtin(Release::V1_7);
    let simulator = Simulator::builder(catalog.clone())
        .installer(Installer::off())
        .build();
    let syncer = Cozystack::new(simulator.client()).sync(Inventory::config_map(NAMESPACE, "bench"));
    let set = |replicas: u32| -> Vec<_> {
        let app = |n: usize| DynamicApp::new(["Postgres", "Redis"][n % 2], format!("app-{n}"));
        (0..count)
            .map(|n| app(n).with_spec(json!({"replicas": replicas})))
            .collect()
    };
    let timed = async |set: Vec<DynamicApp>, changes: usize| {
        let started = Instant::now();
        let plan = syncer.plan(&set).await.unwrap();
        assert_eq!((plan.changes().len(), plan.blockers()), (changes, &[][..]));
        started.elapsed()
    };
    let new = timed(set(3), count).await;
    for app in set(3) {
        let app = app.with_annotation("config.k8s.io/owning-inventory", "bench");
        let app = app.with_annotation("sdk.cozystack.io/inventory-namespace", NAMESPACE);
        simulator
            .seed(app.expand(&catalog).unwrap().to_json())
            .unwrap();
    }
    child::hand_back(&[
        ("all new", new),
        ("all unchanged", timed(set(3), 0).await),
        ("all changed", timed(set(4), count).await),
    ]);
}
