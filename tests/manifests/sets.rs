//! A lint keeps only an outline of each object for the rules across them.

use std::collections::BTreeSet;

use cozystack::{
    Application, DynamicApp, Release, catalog,
    strategy::{Mix, any_spec_with},
    validate::{Findings, LintOptions, Manifests, Validator},
};
use serde_json::json;

use crate::support::property::samples;

fn related() -> Vec<DynamicApp> {
    let app = |kind, name, spec| {
        DynamicApp::new(kind, name)
            .with_namespace("tenant-a")
            .with_spec(spec)
    };
    vec![
        app(
            "Kubernetes",
            "prod",
            json!({"version": "v1.32", "substrate": "proxmox", "nodeGroups": {"web": {}}}),
        ),
        app(
            "KubernetesNodes",
            "prod-web",
            json!({"cluster": "prod", "version": "v1.33"}),
        ),
        app(
            "KubernetesNodes",
            "prod-md0",
            json!({"cluster": "prod", "version": "v1.31", "substrate": "proxmox"}),
        ),
        app("Tenant", "a", json!({"resourceQuotas": {"cpu": 1}})).with_namespace("tenant-root"),
        app("Tenant", "b", json!({"resourceQuotas": {"cpu": 2}})),
        app(
            "VMDisk",
            "copy",
            json!({"source": {"disk": {"name": "gone"}}}),
        ),
        app(
            "VirtualPrivateCloud",
            "net",
            json!({"subnets": [{"name": "lan"}]}),
        ),
        app(
            "VMInstance",
            "vm",
            json!({"disks": [{"name": "gone"}], "networks": [{"name": "lan"}], "subnets": [{"name": "lan"}]}),
        ),
    ]
}

fn essence(findings: &Findings) -> BTreeSet<String> {
    findings
        .iter()
        .map(|f| format!("{} {} {} {} {}", f.kind, f.name, f.rule, f.path, f.message))
        .collect()
}

#[test]
fn a_lint_finds_what_a_check_of_the_whole_objects_finds() {
    for catalog in Release::ALL
        .iter()
        .map(|release| catalog::builtin(*release))
    {
        let mut set = related();
        for definition in catalog.definitions() {
            for spec in samples(5, &any_spec_with(definition, Mix::default().unknowns(0.1))) {
                let app = DynamicApp::new(definition.kind(), format!("a{}", set.len()));
                set.push(app.with_namespace("tenant-a").with_spec(spec));
            }
        }
        let text: String = set.iter().map(|app| app.to_json().to_string()).collect();
        let validator = Validator::new(catalog);
        let report = validator.lint(
            &Manifests::from_text("set.json", &text),
            &LintOptions::default(),
        );
        assert_eq!(
            essence(report.findings()),
            essence(&validator.check_set(&set, &[]))
        );
        assert!(validator.check_relations(&related(), &[]).len() >= 7);
    }
}
