//! `spec upgrade` and `spec schema`.

use cozystack::{Release, catalog, validate::manifest_schema};

use crate::support::example::{Outcome, run_example};

const SHOP: &str = "\
apiVersion: apps.cozystack.io/v1alpha1
kind: Kubernetes
metadata: {name: prod, namespace: tenant-acme}
spec:
  nodeGroups:
    web: {minReplicas: 1, maxReplicas: 3, instanceType: u1.large, diskSize: 30Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: notes}
---
apiVersion: apps.cozystack.io/v1alpha1
kind: Postgres
metadata: {name: orders, namespace: tenant-acme}
spec:
  users:
    app:
      password: hunter2
";

fn run(arguments: &str) -> Outcome {
    let cache = "{apiVersion: apps.cozystack.io/v1alpha1, kind: HTTPCache, metadata: {name: cdn}}";
    run_example(
        "spec",
        arguments,
        &[
            ("shop.yaml", SHOP),
            ("cache.yaml", cache),
            ("broken.yaml", "a: ["),
        ],
    )
}

#[test]
fn the_objects_go_to_standard_output_and_the_report_to_standard_error() {
    let outcome = run("upgrade --from 1.6 --to 1.7 shop.yaml");
    let names: Vec<_> = outcome
        .json_lines()
        .into_iter()
        .map(|mut object| object["metadata"]["name"].take())
        .collect();
    assert_eq!(names, ["prod", "prod-web", "notes", "orders"]);
    let starts = [
        "shop.yaml:6:5: migrated: Kubernetes tenant-acme/prod: spec.nodeGroups.web: ",
        "shop.yaml:6:5: rolls: KubernetesNodes tenant-acme/prod-web: ",
        "shop.yaml:6:5: default-moves: KubernetesNodes tenant-acme/prod-web: spec.nodeStartupTimeout: ",
        "shop.yaml:18:7: dropped: Postgres tenant-acme/orders: spec.users.app.password: ",
    ];
    let lines: Vec<_> = outcome.stderr.lines().collect();
    assert!(
        lines.len() == starts.len()
            && lines
                .iter()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
        "{lines:#?}"
    );
    assert!(!format!("{outcome:?}").contains("hunter2"));
    assert_eq!(
        run_example("lint", "--release 1.7 -", &[("new.json", &outcome.stdout)]).status,
        0
    );
}

#[test]
fn the_exit_status_tells_errors_from_failures() {
    for (arguments, status, objects) in [
        ("--from 1.6 --to 1.7 -", 0, 4),
        ("--from 1.6 --to next -", 0, 4),
        ("--from 1.6 --to 1.6 -", 0, 3),
        ("--from 1.6 --to 1.7 shop.yaml cache.yaml", 1, 5),
        ("--from 1.6 --to 1.7 shop.yaml broken.yaml", 1, 0),
        ("--from 1.6 --to 1.7 missing.yaml", 2, 0),
        ("--from 1.7 --to 1.6 -", 2, 0),
        ("--to 1.7 -", 2, 0),
    ] {
        let outcome = run(&format!("upgrade {arguments}"));
        assert_eq!(
            (outcome.status, outcome.stdout.lines().count()),
            (status, objects),
            "{arguments}"
        );
    }
}

#[test]
fn schema_prints_the_schema_of_the_release() {
    assert_eq!(
        run("schema --release 1.6").json_lines(),
        [manifest_schema(&catalog::builtin(Release::V1_6))]
    );
}
