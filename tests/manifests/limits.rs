use std::io::Read;

use cozystack::validate::Manifests;

use crate::linting::manifest;

fn refusal(text: &str) -> Option<String> {
    let error = Manifests::from_text("f", text).objects().err()?;
    assert_eq!(error.rule, "manifest.limit", "{error}");
    Some(error.message)
}

fn nested(depth: usize, inside: &str) -> String {
    format!("{}{inside}{}", "[".repeat(depth), "]".repeat(depth))
}

/// Each level holds ten of the level before.
fn laughs(levels: usize) -> String {
    let level = |n: usize| format!("  l{n}: &l{n} [{}]\n", format!("*l{},", n - 1).repeat(10));
    manifest(
        "Redis",
        "a",
        &format!(
            "  l0: &l0 lol\n{}",
            (1..=levels).map(level).collect::<String>()
        ),
    )
}

#[test]
fn depth_is_limited_however_it_is_written() {
    let with_spec = |spec: &str| refusal(&manifest("Redis", "a", &format!("  {spec}")));
    assert_eq!(with_spec(&nested(127, "")), None);
    let through_alias = format!("[&a {}, {}]", nested(100, ""), nested(100, "*a"));
    for spec in [
        nested(128, ""),
        nested(100_000, ""),
        "- ".repeat(100_000),
        through_alias,
    ] {
        assert!(with_spec(&spec).unwrap().contains("128 levels"));
    }
    assert!(refusal(&format!("{{\"a\": {}}}", nested(100_000, ""))).is_some());
}

#[test]
fn aliases_are_limited_for_the_whole_file() {
    assert_eq!(refusal(&laughs(4)), None);
    assert!(refusal(&laughs(30)).unwrap().contains("aliases"));
    let many = Manifests::from_text("f", &vec![laughs(5); 10].join("---\n"));
    assert!(many.documents().last().unwrap().is_err());
    let long = format!(
        "  - &a {}\n{}",
        "x".repeat(100_000),
        "  - *a\n".repeat(1000)
    );
    assert!(refusal(&manifest("Redis", "a", &long)).is_some());
}

#[test]
fn an_endless_input_is_refused() {
    let mut manifests = Manifests::new();
    manifests
        .add_reader("endless", b"# ".chain(std::io::repeat(b'x')))
        .unwrap();
    assert!(manifests.objects().unwrap_err().message.contains("256 MiB"));
}

#[test]
#[ignore = "takes about a minute unoptimised"]
fn one_document_holds_a_limited_number_of_values() {
    let list = format!("  [{}]", "1,".repeat(5_000_000));
    assert!(
        refusal(&manifest("Redis", "a", &list))
            .unwrap()
            .contains("5000000 values")
    );
}
