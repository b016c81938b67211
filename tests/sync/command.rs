//! The `sync` example, against a real kube-apiserver.

use std::fs;

use serde_json::{Value, json};

use crate::{
    cluster::Cluster,
    manifests::*,
    support::{
        apiserver::ApiServer,
        example::{Outcome, example},
    },
    watched::assert_no_secret,
};

fn run(cluster: &Cluster, flags: &str, set: &[Value]) -> Outcome {
    let text: String = set
        .iter()
        .map(|object| format!("---\n{object}\n"))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.yaml"), text).unwrap();
    let arguments = format!("--inventory {}/shop {flags} set.yaml", cluster.home);
    let mut command = example("sync");
    command
        .env_clear()
        .env("KUBECONFIG", ApiServer::shared().kubeconfig());
    let outcome = Outcome::of(
        command
            .current_dir(&folder)
            .args(arguments.split_whitespace()),
    );
    assert_no_secret(&format!("{outcome:?}"));
    outcome
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn it_prints_plain_lines_and_tells_pending_changes_by_its_status() {
    for store in ["--store configmap", "--store labels"] {
        let cluster = Cluster::new("command").await;
        let set = [
            config_map("a", "1"),
            secret("login", json!({"a": PASSWORD})),
        ];
        let with = |flags: &str, set| run(&cluster, &format!("{store} {flags}"), set);
        assert_eq!(with("--dry-run", &set).status, 0);
        assert_eq!(with("--dry-run --exit-code", &set).status, 3);
        let applied = with("", &set);
        let start = format!(
            "comparing with live objects\n< create ConfigMap {}/a\n--- live\n",
            cluster.home
        );
        assert!(
            applied.stdout.starts_with(&start) && applied.stdout.ends_with("done\n"),
            "{applied:?}"
        );
        assert!(
            applied.status == 0 && applied.stderr.is_empty() && !applied.stdout.contains('\u{1b}')
        );

        let idle = with("--dry-run --exit-code --no-prune", &set[..1]);
        assert_eq!(
            (idle.status, &*idle.stdout),
            (0, "comparing with live objects\n< no changes detected\n")
        );
        let report = with("--json --no-wait", &set[..1]).json_lines();
        let change = &report[0]["changes"][0];
        assert_eq!(
            (report.len(), &change["action"], &change["kind"]),
            (1, &json!("delete"), &json!("Secret"))
        );
        assert!(!cluster.has(&set[1]).await);
    }
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_refusal_exits_with_1_and_names_its_flag() {
    let cluster = Cluster::new("flags").await;
    assert_eq!(run(&cluster, "--no-wait", &[claim("data")]).status, 0);
    cluster.put("rival", &config_map("a", "theirs")).await;
    let mut flags = "--no-wait".to_owned();
    for flag in [
        "--policy adopt-if-no-inventory",
        "--force-conflicts",
        "--allow-data-loss",
    ] {
        let refused = run(&cluster, &flags, &[config_map("a", "ours")]);
        assert!(
            refused.status == 1 && refused.stderr.contains(flag),
            "{refused:?}"
        );
        flags = format!("{flags} {flag}");
    }
    assert_eq!(run(&cluster, &flags, &[config_map("a", "ours")]).status, 0);

    assert_eq!(run(&cluster, "", &[]).status, 1);
    let twice = run(&cluster, "", &[config_map("a", ""), config_map("a", "")]);
    assert!(
        twice.status == 1 && twice.stderr.contains("set.yaml:4:1"),
        "{twice:?}"
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn it_exits_with_2_when_it_cannot_run() {
    let (cluster, set) = (Cluster::new("cannot").await, [config_map("a", "")]);
    for flags in [
        "--exit-code",
        "--store etcd",
        "--timeout 5",
        "--timeout=-1s",
        "missing.yaml",
    ] {
        assert_eq!(run(&cluster, flags, &set).status, 2, "{flags}");
    }
    cluster
        .put("other", &config_map("shop", "no inventory"))
        .await;
    let unreadable = run(&cluster, "", &set);
    assert!(
        unreadable.status == 2 && unreadable.stderr.contains(r#"its key "key""#),
        "{unreadable:?}"
    );
}

#[tokio::test]
#[ignore = "needs COZYSTACK_TEST_KUBE_BIN"]
async fn a_wait_ends_at_the_timeout() {
    let cluster = Cluster::new("timeout").await;
    let outcome = run(&cluster, "--timeout 1s", &[claim("data")]);
    assert!(
        outcome.status == 1 && outcome.stderr.contains("gave up waiting after"),
        "{outcome:?}"
    );
}

#[test]
fn a_folder_with_a_kustomization_must_be_built_first() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.yaml"),
        config_map("a", "").to_string(),
    )
    .unwrap();
    fs::write(
        folder.path().join("kustomization.yaml"),
        "resources: [a.yaml]\n",
    )
    .unwrap();
    let mut command = example("sync");
    command
        .env_clear()
        .env("KUBECONFIG", folder.path().join("none"));
    let outcome = Outcome::of(command.args(["--inventory", "a/shop"]).arg(folder.path()));
    assert!(
        outcome.status == 1 && outcome.stderr.contains("kustomize build"),
        "{outcome:?}"
    );
}
