//! How listing and watching the fleet grow with its size, on the simulator. `docs/performance.md`
//! has the method and the figures.
//!
//! `cargo bench --bench fleet`.

#[path = "speed/child.rs"]
mod child;

use std::{env, time::Instant};

use cozystack::{
    API_VERSION, Release, catalog,
    client::{Cozystack, Event},
    sim::{Installer, NAMESPACE, Role, Simulator},
};
use serde_json::json;

const KINDS: [&str; 4] = ["Bucket", "Postgres", "Redis", "VMDisk"];
const APPLICATIONS_IN_A_TENANT: usize = 100;
const TURNS: usize = 3;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &arguments[..] {
        [flag, role, count] if flag == child::FLAG => measure(role, count.parse().unwrap()).await,
        // `cargo test --all-targets` starts this too, unoptimised and without the flag.
        _ if !arguments.iter().any(|it| it == "--bench") => {}
        _ => {
            for role in ["operator", "tenant"] {
                println!(
                    "As {role}: 1000 applications in 10 tenants, then 10000 in 100, simulator included"
                );
                child::print_growth(&child::race(TURNS, [&[role, "1000"], &[role, "10000"]]));
            }
        }
    }
}

async fn measure(role: &str, count: usize) {
    let namespace = |n: usize| format!("{NAMESPACE}-t{}", n / APPLICATIONS_IN_A_TENANT);
    let builder = Simulator::builder(catalog::builtin(Release::V1_7)).installer(Installer::off());
    let tenants = (0..count).step_by(APPLICATIONS_IN_A_TENANT).map(namespace);
    let simulator = tenants
        .fold(builder, |builder, name| builder.namespace(name))
        .build();
    let store = |n: usize, round: &str| {
        let metadata = json!({"name": format!("app-{n}"), "namespace": namespace(n), "labels": {"round": round}});
        let app = json!({"apiVersion": API_VERSION, "kind": KINDS[n % KINDS.len()], "metadata": metadata, "spec": {}});
        simulator.seed(app).unwrap();
    };
    (0..count).for_each(|n| store(n, "first"));
    let client = match role {
        "operator" => simulator.client(),
        _ => simulator.client_as(NAMESPACE, Role::View),
    };
    let fleet = Cozystack::new(client).all_namespaces();
    let is_ours = |name: &str| name.starts_with("app-");

    let started = Instant::now();
    let all = fleet.list_all().await.unwrap();
    let list = started.elapsed();
    assert_eq!(
        all.into_iter().filter(|app| is_ours(app.name())).count(),
        count
    );

    let (started, mut watch, mut seen) = (Instant::now(), fleet.watch_all(), 0);
    while let Event::Applied(app) = watch.next().await.unwrap() {
        seen += usize::from(is_ours(app.name()));
    }
    let initial = started.elapsed();
    assert_eq!(seen, count);

    let started = Instant::now();
    for n in 0..count {
        store(n, "second");
        assert!(
            matches!(watch.next().await.unwrap(), Event::Applied(app) if app.label("round") == Some("second"))
        );
    }
    child::hand_back(&[
        ("list", list),
        ("watch until synced", initial),
        ("a change of each", started.elapsed()),
    ]);
}
