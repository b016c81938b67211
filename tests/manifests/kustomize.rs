//! Bases, overlays and patches.

use cozystack::validate::{Manifests, Repository};

use crate::{
    linting::manifest,
    repository::{folder_of, found, lint_folder, lint_path},
};

const BASE: (&str, &str) = ("base/kustomization.yaml", "resources: [app.yaml]");

fn overlay(namespace: &str, rest: &str) -> String {
    format!("namespace: {namespace}\nresources: [../base]\n{rest}")
}

fn with_patch(base: &str, entry: &str, patch: &str) -> Vec<String> {
    found(&lint_folder(&[
        BASE,
        ("base/app.yaml", base),
        ("prod/kustomization.yaml", &overlay("tenant-a", entry)),
        ("prod/patch.yaml", patch),
    ]))
}

#[test]
fn a_patch_is_checked_for_the_fields_that_it_has() {
    let pool = |spec| manifest("KubernetesNodes", "main-web", spec);
    let base = pool("  cluster: main");
    for entry in [
        "patches: [{path: patch.yaml}]",
        "patchesStrategicMerge: [patch.yaml]",
    ] {
        let of = |spec| with_patch(&base, entry, &pool(spec));
        assert_eq!(of("  maxReplicas: 8\n  diskSize: null"), [""; 0]);
        assert_eq!(
            of("  maxReplicas: many"),
            ["patch.yaml error schema.type spec.maxReplicas"]
        );
    }
}

#[test]
fn json_and_inline_patches_are_checked_too() {
    let base = manifest("Redis", "a", "");
    let operation = |size| format!("[{{op: replace, path: /spec/size, value: {size}}}]");
    let entry = "patches: [{path: patch.yaml, target: {kind: Redis}}]";
    assert_eq!(with_patch(&base, entry, &operation("1Gi")), [""; 0]);
    assert_eq!(
        with_patch(&base, entry, &operation("1GB")),
        ["patch.yaml error schema.pattern spec.size"]
    );
    for inline in [operation("1GB"), manifest("Redis", "any", "  size: 1GB")] {
        let entry = format!("patches: [{{patch: {inline:?}, target: {{kind: Redis}}}}]");
        assert_eq!(
            with_patch(&base, &entry, ""),
            ["kustomization.yaml error schema.pattern spec.size"]
        );
    }
}

#[test]
fn a_base_may_lack_what_an_overlay_gives_it() {
    let pool = |spec| manifest("KubernetesNodes", "main-web", spec);
    let entry = "patches: [{path: patch.yaml}]";
    assert_eq!(
        with_patch(&pool(""), entry, &pool("  cluster: main")),
        [""; 0]
    );
    assert_eq!(
        with_patch(&pool(""), entry, &pool("  maxReplicas: 8")).len(),
        1
    );

    let entry = "replacements: [{targets: [{select: {kind: Redis}, fieldPaths: [spec.size]}]}]";
    let base = manifest("Redis", "a", "  size: PLACEHOLDER");
    assert_eq!(with_patch(&base, entry, ""), [""; 0]);
}

#[test]
fn each_build_is_a_set_of_its_own_under_its_namespace() {
    let cache = manifest("Redis", "a", "  replicas: many");
    let of = |second: &str| {
        found(&lint_folder(&[
            BASE,
            ("base/app.yaml", &cache),
            ("one/kustomization.yaml", &overlay("tenant-a", "")),
            ("two/kustomization.yaml", second),
            ("two/own.yaml", &manifest("Redis", "a", "")),
        ]))
    };
    assert_eq!(
        of("resources: [own.yaml]"),
        ["app.yaml error schema.type spec.replicas"]
    );
    assert!(of("resources: [../base, own.yaml]")[1].starts_with("own.yaml error"));
    let outside = of("namespace: default\nresources: [own.yaml]");
    assert!(outside[1].ends_with("metadata.namespace"), "{outside:?}");
}

#[test]
fn kustomizations_that_include_each_other_end() {
    let report = lint_folder(&[
        ("kustomization.yaml", "resources: [a]"),
        (
            "a/kustomization.yaml",
            "namePrefix: x\nresources: [../b, app.yaml]",
        ),
        ("b/kustomization.yaml", "resources: [../a]"),
        ("a/app.yaml", &manifest("Redis", "a", "")),
    ]);
    assert_eq!(report.summary(), "1 application: 0 errors, 0 warnings");
}

#[test]
fn a_patch_that_is_named_alone_is_still_a_patch() {
    let folder = folder_of(&[
        ("kustomization.yaml", "patches: [{path: patches/pool.yaml}]"),
        (
            "patches/pool.yaml",
            &manifest("KubernetesNodes", "main-web", "  maxReplicas: 8"),
        ),
    ]);
    let report = lint_path(&folder.path().join("patches/pool.yaml"), Repository::new());
    assert_eq!(
        report.summary(),
        "0 applications: 0 errors, 0 warnings; also checked 1 patch"
    );
}

#[test]
fn the_strict_reader_asks_for_a_build_first() {
    let objects = |kustomization: &str| {
        let folder = folder_of(&[
            ("a.yaml", "- op: remove"),
            ("kustomization.yaml", kustomization),
        ]);
        Manifests::from_path(folder.path())
            .unwrap()
            .objects()
            .unwrap_err()
            .message
    };
    assert!(objects("resources: []").contains("build it first"));
    assert!(
        objects("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization")
            .contains("build it first")
    );
    assert!(
        objects("apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization")
            .contains("this is a list")
    );
}
