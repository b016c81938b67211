//! `docs/rules.md` is made from `rules()`. Set `COZYSTACK_UPDATE_DOCS=1` to write it again.

use std::{collections::BTreeMap, env, fs};

use cozystack::{
    Release,
    validate::{RuleInfo, rules},
};

const INTRODUCTION: &str = "\
# Rules

Every built-in rule of the [validator](validation.md). An empty cell under Releases means all of
them. This page is generated from `cozystack::validate::rules()`:
`COZYSTACK_UPDATE_DOCS=1 cargo test --test validate rules_page` writes it again.
";

/// A heading, after a number that puts the general sections first.
fn section(rule: &RuleInfo) -> (u8, String) {
    match rule.kinds.as_slice() {
        [] if rule.id.starts_with("schema.") => (1, "The schema stage".to_owned()),
        [] if rule.id.starts_with("manifest.") => (2, "Manifest files".to_owned()),
        [] => (0, "Every kind".to_owned()),
        [kind] => (5, (*kind).to_owned()),
        ["ComputePlane", "Kubernetes", "KubernetesNodes"] => (
            4,
            "Workers: a KubernetesNodes, or a node group of a ComputePlane or a 1.6 Kubernetes"
                .to_owned(),
        ),
        _ => (3, "Several kinds".to_owned()),
    }
}

fn page() -> String {
    let mut sections: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for rule in rules() {
        sections.entry(section(&rule)).or_default().push(rule);
    }
    let mut page = INTRODUCTION.to_owned();
    for ((rank, heading), rules) in sections {
        let lists_kinds = rank == 3;
        let (title, line) = if lists_kinds {
            (" Kinds |", "---|")
        } else {
            ("", "")
        };
        page += &format!(
            "\n## {heading}\n\n| Id | Severity | Releases | Fires when |{title}\n|---|---|---|---|{line}\n"
        );
        for rule in rules {
            let some = rule
                .releases
                .iter()
                .filter(|_| rule.releases != Release::ALL);
            let releases = some
                .map(|release| release.as_str())
                .collect::<Vec<_>>()
                .join(", ");
            let kinds = if lists_kinds {
                format!(" {} |", rule.kinds.join(", "))
            } else {
                String::new()
            };
            page += &format!(
                "| `{}` | {} | {releases} | {} |{kinds}\n",
                rule.id, rule.severity, rule.summary
            );
        }
    }
    page
}

#[test]
fn the_page_is_up_to_date() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if env::var_os("COZYSTACK_UPDATE_DOCS").is_some() {
        fs::write(file, page()).unwrap();
    }
    let is_current = fs::read_to_string(file).unwrap() == page();
    assert!(
        is_current,
        "docs/rules.md is stale; run this test with COZYSTACK_UPDATE_DOCS=1"
    );
}
