//! Linting a folder as people keep it.

use std::{fs, path::Path};

use cozystack::{
    Definition,
    validate::{LintOptions, Manifests, Report, Repository},
};
use serde_json::json;

use crate::linting::{lint, manifest, validator};

pub(crate) fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("lint").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub(crate) fn lint_path(path: &Path, mut repository: Repository) -> Report {
    repository.add_path(path).unwrap();
    validator().lint_repository(&repository, &LintOptions::default())
}

pub(crate) fn lint_folder(files: &[(&str, &str)]) -> Report {
    lint_path(folder_of(files).path(), Repository::new())
}

/// Each finding as `file severity rule path`.
pub(crate) fn found(report: &Report) -> Vec<String> {
    let describe = |each: &cozystack::validate::Finding| {
        let file = Path::new(&each.location.as_ref().unwrap().file);
        let file = file.file_name().unwrap().to_string_lossy();
        format!("{file} {} {} {}", each.severity, each.rule, each.path)
            .trim()
            .to_owned()
    };
    report.findings().iter().map(describe).collect()
}

const PLAYBOOK: &str = "- hosts: all
  tasks:
    - kubernetes.core.k8s:
        definition:
          apiVersion: apps.cozystack.io/v1alpha1
          kind: Redis
";

#[test]
fn ordinary_files_are_skipped_and_counted() {
    let template = manifest("Redis", "a", "  {{- toYaml .Values | nindent 2 }}");
    let values = format!("extra:\n- {}", "apiVersion: apps.cozystack.io/v1alpha1");
    let report = lint_folder(&[
        ("package.json", r#"{"name": "shop"}"#),
        (
            "tsconfig.json",
            "// options\n{\n  /* strict */ \"a\": 1,\n}",
        ),
        ("ci/pipeline.yml", "a: 1\na: 2\nscript: !reference [x, y]"),
        ("site.yml", PLAYBOOK),
        ("empty.yaml", ""),
        ("chart/Chart.yaml", "apiVersion: v2\nname: shop"),
        ("chart/values.yaml", &values),
        ("chart/templates/redis.yaml", &template),
        ("deploy/cache.yaml", &manifest("Redis", "a", "")),
        ("deploy/map.yaml", "apiVersion: v1\nkind: ConfigMap"),
    ]);
    assert_eq!(
        report.summary(),
        "1 application: 0 errors, 0 warnings; skipped 1 object of another API group and 8 other files"
    );
}

#[test]
fn a_broken_file_of_ours_is_an_error_in_a_folder_too() {
    let good = manifest("Redis", "a", "");
    for (text, rule) in [
        (manifest("Redis", "a", "\tsize: 1Gi"), "syntax"),
        (manifest("Redis", "a", "  size: {{ .size }}"), "syntax"),
        (good.replace("apiVersion", "apiversion"), "not-an-object"),
        (good.replace("kind: Redis\n", ""), "not-an-object"),
        (
            "kind: Redis\nmetadata: {name: a}".to_owned(),
            "not-an-object",
        ),
        (format!("{good}---\n  size: 1Gi"), "not-an-object"),
        (
            r#"[{"apiVersion": "apps.cozystack.io/v1alpha1"}]"#.to_owned(),
            "not-an-object",
        ),
        (
            r#"{"apiVersion": "apps.cozystack.io/v1alpha1" "kind"}"#.to_owned(),
            "syntax",
        ),
        (
            good.chars().flat_map(|letter| [letter, '\0']).collect(),
            "encoding",
        ),
    ] {
        let report = lint_folder(&[("templates/a.yaml", &text)]);
        assert_eq!(
            found(&report),
            [format!("a.yaml error manifest.{rule}")],
            "{text}"
        );
    }
}

#[test]
fn another_groups_broken_manifest_is_a_warning_and_a_named_file_an_error() {
    let folder = folder_of(&[
        ("map.yaml", "apiVersion: v1\nkind: ConfigMap\ndata: ["),
        ("package.json", "{}"),
    ]);
    let of = |name| found(&lint_path(&folder.path().join(name), Repository::new()));
    assert_eq!(of(""), ["map.yaml warning manifest.syntax"]);
    assert_eq!(of("map.yaml"), ["map.yaml error manifest.syntax"]);
    assert_eq!(
        of("package.json"),
        ["package.json error manifest.not-an-object"]
    );
}

#[test]
fn only_a_lint_skips_what_git_ignores_or_is_no_object() {
    let bad = manifest("Redis", "a", "  replicas: many");
    let folder = folder_of(&[
        (".gitignore", "build/\n"),
        ("build/a.yaml", &bad),
        ("good.yaml", &manifest("Redis", "b", "")),
    ]);
    assert!(found(&lint_path(folder.path(), Repository::new())).is_empty());
    let objects = || Manifests::from_path(folder.path()).unwrap().objects();
    assert_eq!(objects().unwrap().len(), 2);
    fs::write(folder.path().join("package.json"), "{}").unwrap();
    assert_eq!(objects().unwrap_err().rule, "manifest.not-an-object");
}

#[test]
fn a_glob_excludes_as_a_gitignore_does() {
    let bad = manifest("Redis", "a", "  replicas: many");
    let folder = folder_of(&[
        ("old/x/a.yaml", &bad),
        ("b.yaml", &manifest("Redis", "b", "")),
    ]);
    let absolute = format!("{}/old/**", folder.path().display());
    let errors = |glob: &str, name: &str| {
        let repository = Repository::excluding([glob]).unwrap();
        lint_path(&folder.path().join(name), repository)
            .findings()
            .len()
    };
    for glob in ["old", "old/", "./old", "old/**", "**/x/*", "a.*", &absolute] {
        assert_eq!(errors(glob, ""), 0, "{glob}");
    }
    assert_eq!(errors("old", "old/x/a.yaml"), 0);
    assert_eq!(errors("older", ""), 1);
    assert!(Repository::excluding(["[a"]).is_err());
}

#[test]
fn a_definition_in_the_input_defines_its_kind_even_in_a_chart() {
    let schema = json!({"type": "object", "properties": {"players": {"type": "integer"}}});
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    let report = lint_folder(&[
        ("a.yaml", &manifest("Game", "a", "  players: many")),
        ("chart/Chart.yaml", "name: games"),
        ("chart/templates/game.yaml", &game.to_manifest().to_string()),
    ]);
    assert_eq!(found(&report), ["a.yaml error schema.type spec.players"]);
}

#[test]
fn input_with_no_object_does_not_pass() {
    for text in [
        "",
        "\n",
        "---\n# nothing\n",
        "apiVersion: v1\nkind: List\nitems: []",
    ] {
        assert_eq!(found(&lint(text)), ["app.yaml error manifest.empty"]);
    }
    let mut manifests = Manifests::from_text("a.yaml", &manifest("Redis", "a", ""));
    manifests.add_text("-", "");
    assert!(
        validator()
            .lint(&manifests, &LintOptions::default())
            .has_errors()
    );
    let report = lint_folder(&[("package.json", "{}")]);
    assert_eq!(found(&report), ["package.json warning manifest.empty"]);
}

#[test]
fn findings_keep_the_order_of_the_input_on_any_number_of_threads() {
    let document = |n| manifest("Redis", &format!("r{n}"), "  replicas: many");
    let mut manifests = Manifests::new();
    for file in 0..4 {
        let documents: Vec<_> = (0..200).map(|n| document(file * 200 + n)).collect();
        manifests.add_text(format!("{}.yaml", 9 - file), &documents.join("---\n"));
    }
    let report = validator().lint(&manifests, &LintOptions::default());
    let names = report.findings().iter().map(|finding| finding.name.clone());
    assert!(names.eq((0..800).map(|n| format!("r{n}"))));
}
