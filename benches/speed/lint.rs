//! `lint` on one set of manifests, with the rules across objects.

use std::{fs, hint::black_box};

use cozystack::{
    API_VERSION,
    validate::{Colour, LintOptions, Manifests, Report, Repository, Validator},
};
use cpu_time::ProcessTime;
use granit_parser::Parser;
use serde_json::{Value, json};

use crate::{
    child, inputs,
    race::{compare, race, verdict, work},
};

const MANIFESTS: usize = 10_000;
const MOST_MEGABYTES: f64 = 200.0;

pub(crate) fn run() {
    let documents = documents(MANIFESTS);
    let text = documents.join("---\n");
    println!("Lint {MANIFESTS} manifests ({} kB)", text.len() / 1000);
    let lint = || {
        let report = lint(&Manifests::from_text("all.yaml", &text));
        assert_eq!(
            report.findings().len(),
            MANIFESTS / 100,
            "{}",
            report.summary()
        );
    };
    let to_values = || {
        for document in &documents {
            assert!(
                serde_saphyr::from_str::<Value>(document)
                    .unwrap()
                    .is_object()
            );
        }
    };
    let to_own_values = || {
        for document in Manifests::from_text("all.yaml", &text).documents() {
            assert!(document.unwrap().to_json().is_object());
        }
    };
    let to_events = || {
        let events = Parser::new_from_str(&text);
        assert!(events.map(Result::unwrap).count() > MANIFESTS);
    };
    let [ours, values, own_values, events] = race([
        work(lint),
        work(to_values),
        work(to_own_values),
        work(to_events),
    ]);
    compare("lint", ours, ("serde-saphyr, to values", values), Some(1.5));
    compare(
        "lint",
        ours,
        ("our reader, to values", own_values),
        Some(1.5),
    );
    compare("lint", ours, ("granit-parser, events only", events), None);
}

pub(crate) fn run_at_scale() {
    println!("Read, lint and report {MANIFESTS} manifests, then ten times as many");
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = [MANIFESTS, 10 * MANIFESTS].map(|count| {
        let path = folder.path().join(format!("{count}.yaml"));
        fs::write(&path, documents(count).join("---\n")).unwrap();
        path.into_os_string().into_string().unwrap()
    });
    let figures = child::race(5, [&["lint", &small], &["lint", &large]]);
    child::print_growth(&figures);
    if let Some(peak) = figures[0].peak_megabytes {
        let verdict = verdict(peak, MOST_MEGABYTES);
        println!("  MB at {MANIFESTS} manifests: {peak:.0}{verdict}");
    }
}

/// What the `lint` example does.
pub(crate) fn child(path: &str) {
    let start = ProcessTime::now();
    let mut repository = Repository::new();
    repository.add_path(path).unwrap();
    let validator = Validator::new(inputs::catalog());
    let report = validator.lint_repository(&repository, &LintOptions::default());
    black_box(report.render(Colour::Plain).to_string());
    assert!(report.has_errors());
    drop(report);
    child::hand_back(&[("time", start.elapsed())]);
}

fn lint(manifests: &Manifests) -> Report {
    Validator::new(inputs::catalog()).lint(manifests, &LintOptions::default())
}

/// Ten applications to a namespace, which refer to each other. One in a hundred has an error.
pub(crate) fn documents(count: usize) -> Vec<String> {
    let (pool, postgres) = (inputs::pool().spec, inputs::postgres().spec);
    let document = |n: usize| {
        let size = if n % 100 == 5 { "2GB" } else { "2Gi" };
        let (kind, name, spec) = match n % 10 {
            0 => (
                "Kubernetes",
                "prod",
                json!({"addons": {"certManager": {"enabled": true}}, "controlPlane": {"replicas": 3}}),
            ),
            1 => ("KubernetesNodes", "prod-web", pool.clone()),
            2 => ("KubernetesNodes", "prod-jobs", pool.clone()),
            3 => ("Postgres", "orders", postgres.clone()),
            4 => ("Postgres", "billing", postgres.clone()),
            5 => ("Redis", "cache", json!({"replicas": 3, "size": size})),
            6 => (
                "Bucket",
                "assets",
                json!({"users": {"web": {"readonly": true}}}),
            ),
            7 => (
                "Kafka",
                "events",
                json!({"topics": [{"name": "orders", "partitions": 6, "replicas": 3, "config": {}}]}),
            ),
            8 => (
                "VMDisk",
                "root",
                json!({"storage": "20Gi", "source": {"http": {"url": "https://images.example/debian.qcow2"}}}),
            ),
            _ => (
                "VMInstance",
                "legacy",
                json!({"disks": [{"name": "root"}], "instanceType": "u1.large"}),
            ),
        };
        let (name, mut spec) = (name.replace("prod", &format!("prod{}", n / 10)), spec);
        if let Some(cluster) = spec.get_mut("cluster") {
            *cluster = format!("prod{}", n / 10).into();
        }
        let metadata = json!({"name": name, "namespace": format!("tenant-t{}", n / 10), "labels": {"team": "shop"}});
        let object =
            json!({"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec});
        serde_saphyr::to_string(&object).unwrap()
    };
    (0..count).map(document).collect()
}
