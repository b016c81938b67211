//! Values that come later, and objects that are no applications.

use cozystack::validate::{ALLOW_ANNOTATION, Manifests};

use crate::{
    linting::{lint, manifest},
    repository,
};

/// Each finding as `severity path`.
fn found(text: &str) -> Vec<String> {
    let report = lint(text);
    let findings = report.findings().iter();
    findings
        .map(|each| format!("{} {}", each.severity, each.path))
        .collect()
}

#[test]
fn a_flux_variable_is_not_known_yet_and_the_rest_is_checked() {
    let text = manifest(
        "Redis",
        "'${APP}', namespace: '${NS}'",
        "  replicas: ${N:=2}\n  size: 1GB",
    );
    assert_eq!(found(&text), ["error spec.size"]);
    assert_eq!(
        found(&manifest("Redis", "a", "  size: $${SIZE}")),
        ["error spec.size"]
    );
    let disabled = "a, annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}";
    assert_eq!(
        found(&manifest("Redis", disabled, "  size: ${SIZE}")),
        ["error spec.size"]
    );

    let text = manifest("Postgres", "a", "  users:\n    app:\n      password: a${b}");
    let objects = Manifests::from_text("a.yaml", &text).objects().unwrap();
    assert_eq!(objects[0]["spec"]["users"]["app"]["password"], "a${b}");
}

#[test]
fn ciphertext_is_not_known_yet_if_sops_can_decrypt_it() {
    let spec =
        "  users:\n    app:\n      password: ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]";
    let text = manifest("Postgres", "a", spec);
    assert_eq!(found(&format!("{text}sops: {{version: 3.9.0}}")), [""; 0]);
    assert_eq!(found(&text), ["error spec.users.app.password"]);
}

#[test]
fn a_misspelt_group_or_kind_is_an_error() {
    let of = |api_version, kind| {
        found(&format!(
            "apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}"
        ))
    };
    for (api_version, kind) in [
        ("app.cozystack.io/v1alpha1", "Postgres"),
        ("apps.cozystack.com/v1alpha1", "Postgres"),
        ("apps.cozystak.io/v1alpha1", "Postgres"),
        ("cozystack.io/v1alpha1", "Postgres"),
        ("v1alpha1", "Postgres"),
        ("backup.cozystack.io/v1alpha1", "Plan"),
        ("backups.cozystack.io/v1", "Plan"),
    ] {
        assert_eq!(of(api_version, kind), ["error apiVersion"], "{api_version}");
    }
    assert_eq!(of("backups.cozystack.io/v1alpha1", "Plans"), ["error kind"]);
    assert_eq!(of("future.cozystack.io/v1", "Thing"), ["warning kind"]);
    for (api_version, kind) in [
        ("networking.k8s.io/v1", "Ingress"),
        ("k8s.mariadb.com/v1alpha1", "MariaDB"),
        ("upgrade.cattle.io/v1", "Plan"),
        ("strategy.backups.cozystack.io/v1alpha1", "Etcd"),
    ] {
        assert_eq!(of(api_version, kind), [""; 0], "{api_version}");
    }
}

#[test]
fn a_helm_release_of_an_application_has_its_values_checked() {
    let helm_release = |metadata, chart, values| {
        format!(
            "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: redis-a{metadata}}}\nspec: {{{chart} values: {values}}}"
        )
    };
    for (metadata, chart) in [
        (", labels: {apps.cozystack.io/application.kind: Redis}", ""),
        (
            "",
            "chartRef: {name: cozystack-redis-application-default-redis},",
        ),
        (
            "",
            "chart: {spec: {chart: redis, sourceRef: {name: cozystack-apps}}},",
        ),
    ] {
        assert_eq!(
            found(&helm_release(metadata, chart, "{size: 1Gi, _cluster: {}}")),
            [""; 0]
        );
        assert_eq!(
            found(&helm_release(metadata, chart, "{size: 1GB}")),
            ["warning spec.values.size"]
        );
    }
    let foreign = "chart: {spec: {chart: redis, sourceRef: {name: bitnami}}},";
    let inner = "chartRef: {name: cozystack-redis-application-default-redis-system},";
    assert_eq!(found(&helm_release("", inner, "{size: 1GB}")), [""; 0]);
    assert_eq!(found(&helm_release("", foreign, "{size: 1GB}")), [""; 0]);
}

#[test]
fn a_backup_plan_is_checked() {
    let plan = "apiVersion: backups.cozystack.io/v1alpha1
kind: Plan
metadata: {name: nightly}
spec:
  applicationRef: {kind: Postgres, name: a}
  backupClassName: cozy-default
  schedule: {cron: 0 3 * * *}";
    assert_eq!(found(plan), [""; 0]);
    for (from, to, expected) in [
        ("0 3", "0 0 3", "error spec.schedule.cron"),
        ("{cron: 0 3 * * *}", "daily", "error spec.schedule"),
        ("Postgres", "Postgresql", "error spec.applicationRef.kind"),
        (
            "  backupClassName: cozy-default\n",
            "",
            "error spec.backupClassName",
        ),
        ("spec:", "spec:\n  retention: 3", "warning spec.retention"),
        ("{name: nightly}", "{}", "error metadata.name"),
    ] {
        assert_eq!(found(&plan.replace(from, to)), [expected]);
    }
    let allowed = format!("nightly, annotations: {{{ALLOW_ANNOTATION}: backup.target}}");
    assert_eq!(
        found(
            &plan
                .replace("Postgres", "Game")
                .replace("nightly", &allowed)
        ),
        [""; 0]
    );
}

#[test]
fn an_annotation_allows_a_rule_about_the_file_too() {
    let allowed = format!("a, annotations: {{{ALLOW_ANNOTATION}: manifest.scalar}}");
    assert_eq!(
        found(&manifest("Redis", "a", "  replicas: 010")),
        ["warning spec.replicas"]
    );
    assert_eq!(
        found(&manifest("Redis", &allowed, "  replicas: 010")),
        [""; 0]
    );
}

#[test]
fn an_annotation_may_have_no_value() {
    assert_eq!(
        found(&manifest("Redis", "a, annotations: {note: }", "")),
        [""; 0]
    );
}

#[test]
fn a_comment_above_json_is_named() {
    let report = lint("// the cache\n{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"ConfigMap\"\n}");
    assert_eq!(
        repository::found(&report),
        ["app.yaml error manifest.syntax"]
    );
    assert!(
        report
            .findings()
            .to_string()
            .contains("1:1: error[manifest.syntax]: `//` begins no comment")
    );
}

#[test]
fn an_annotation_for_github_cannot_be_broken_out_of() {
    let mut manifests = Manifests::new();
    manifests.add_text("./a,b:\n%.yaml", &manifest("Redis", "a", "  size: 1GB"));
    let report = crate::linting::validator().lint(&manifests, &Default::default());
    let printed = report.github_annotations().to_string();
    let start = r"::error file=a%2Cb%3A\n%25.yaml,line=5,col=3,title=schema.pattern::spec.size: ";
    assert!(
        printed.starts_with(start) && printed.lines().count() == 1,
        "{printed}"
    );
}
