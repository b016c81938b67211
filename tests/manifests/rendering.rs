use cozystack::validate::Colour;

use crate::linting::{lint, manifest, rendered};

#[test]
fn a_finding_is_shown_with_its_line() {
    let text = manifest("Redis", "cache", "  replicas: 010  # ten");
    assert_eq!(rendered(&text), "\
warning[manifest.scalar]: kubectl reads a number with a leading zero as octal; drop the zero, or put it in quotes to keep the text
 --> app.yaml:5:3
  |
5 |   replicas: 010
  |   ^^^^^^^^^^^^^ spec.replicas of Redis cache

");
    assert!(
        lint(&text)
            .render(Colour::Ansi)
            .to_string()
            .contains("\u{1b}[")
    );
}

#[test]
fn an_excerpt_keeps_its_column_where_text_is_left_out() {
    let flow = rendered(&manifest("Redis", "a", "  {size: 1Gi, replicas: x}"));
    assert!(
        flow.contains(" --> app.yaml:5:15\n  |\n5 | ...           replicas: x\n"),
        "{flow}"
    );
    let broken = rendered(&manifest("Redis", "a", "  size: 1Gi: 2"));
    assert!(
        broken.contains(" --> app.yaml:5:12\n  |\n5 |   size: ......\n"),
        "{broken}"
    );
    let far = rendered(&manifest(
        "Redis",
        "a",
        &format!("  {{{}replicas: x}}", " ".repeat(500)),
    ));
    assert!(
        far.contains("app.yaml:5:504\n") && far.contains("5 | ... replicas: x\n"),
        "{far}"
    );
}

#[test]
fn no_secret_is_shown() {
    let postgres = |spec| manifest("Postgres", "a", spec);
    let secret = "apiVersion: v1\nkind: Secret\nstringData:\n";
    let texts = [
        postgres("  users:\n    a:\n      password: hunter2\n      replication: 3"),
        postgres("  users: {a: {password: hunter2, replication: 3}}"),
        postgres("  users: {a: {password: [hunter2]}}"),
        postgres("  users: {a: hunter2}"),
        postgres("  users:\n    a:\n      pasword: hunter2"),
        postgres("  users:\n    a:\n      password: 1 #hunter2"),
        postgres("  users:\n    a:\n      password: !hunter2"),
        postgres("  users:\n    a:\n      password: *hunter2"),
        postgres("  users:\n    a:\n      password: &hunter2"),
        postgres("  users:\n    a:\n      password: hunter2\n      password: hunter2"),
        postgres("  users:\n    a:\n      password: hunter2: x"),
        postgres("  users:\n    a:\n      password: \"hunter2\n"),
        postgres("  users:\n    a:\n      password: |\n        hunter2\n       hunter2"),
        postgres("  users:\n    a:\n      password: |\n        x\n       hunter2: x"),
        postgres("  users:\n    a:\n\tpassword: hunter2"),
        postgres("  replicas: x # the password is hunter2"),
        postgres("  old: &p hunter2\n  users: {a: {password: *p}}"),
        postgres("  {}\nusers: {a: {password: hunter2}}\npw: hunter2\npw: hunter2"),
        manifest("VMInstance", "a", "  cloudinit: |\n    password: hunter2"),
        manifest("Postgress", "a", "  pw: hunter2\n  pw: hunter2"),
        manifest("Redis", "a, annotations: {kubectl.kubernetes.io/last-applied-configuration: {pw: hunter2}}", ""),
        manifest("Redis", "a, uid: u, annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}", ""),
        format!("{secret}  a: hunter2\n  a: hunter2"),
        r#"{"apiVersion":"apps.cozystack.io/v1alpha1","kind":"Postgres","metadata":{"name":"a"},"spec":{"replicas":"x","users":{"a":{"password":"hunter2"}}}}"#.to_owned(),
        r#"{"password":"hunter2","spec":{"#.to_owned(),
        "hunter2".to_owned(),
        "- hunter2".to_owned(),
    ];
    for text in texts {
        let report = lint(&text);
        let shown = format!(
            "{}{}{report:?}",
            report.render(Colour::Plain),
            report.json_lines()
        );
        assert!(
            shown.contains("app.yaml") && !shown.contains("hunter"),
            "{text}\n{shown}"
        );
    }
}

#[test]
fn an_anchor_that_feeds_a_secret_is_left_out_of_its_own_excerpt() {
    let text = manifest(
        "Postgres",
        "a",
        "  replicas: &p hunter2\n  users: {a: {password: *p}}",
    );
    assert!(rendered(&text).contains("5 |   replicas: ...\n"));
}

#[test]
fn control_characters_and_long_lines_do_not_reach_the_terminal() {
    let long = "x".repeat(5000);
    let texts = [
        manifest(
            "Redis",
            "\"\\e[2J\"",
            "  \"\\e[31m\\u202e\": 1\n  replicas: \u{202e}a",
        ),
        manifest("Redis", "a", "  replicas: \u{1b}[2J"),
        manifest(
            "Redis",
            "a",
            &format!("  {{storageClass: {long}, replicas: {long}}}"),
        ),
        manifest("Redis", "a", &format!("  {{storageClass: {long}, ]")),
    ];
    for text in texts {
        let report = lint(&text);
        let shown = report.render(Colour::Plain).to_string();
        assert!(shown.lines().all(|line| line.len() < 400), "{shown}");
        let shown = shown + &report.json_lines().to_string();
        assert!(
            report.has_errors() && !shown.contains(['\u{1b}', '\u{202e}']),
            "{shown:?}"
        );
    }
}
