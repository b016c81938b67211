//! The validator against what kube-apiserver did with the renders of the v1.6.2 charts.

use cozystack::{DynamicApp, Path, schema::Segment, validate::Findings};
use serde_json::Value;

use crate::{errors, support, validator};

fn judged(verdict: &str) -> Vec<(Value, Findings)> {
    let validator = validator("1.6.2");
    let cases = support::json_lines("cases/verdicts-applied.jsonl").into_iter();
    let judge = |case: Value| {
        let findings = validator.check(&DynamicApp::from_json(case["manifest"].clone()).unwrap());
        (case, findings)
    };
    let judged: Vec<_> = cases
        .filter(|case| case["verdict"] == verdict)
        .map(judge)
        .collect();
    assert!(judged.len() > 100, "only {} cases", judged.len());
    judged
}

/// Whether a path is at or below one as the cases write it, with no key escaped.
fn is_within(path: &Path, field: &str) -> bool {
    let mut dotted = String::new();
    path.segments().iter().any(|segment| {
        match segment {
            Segment::Key(key) => dotted += &format!(".{key}"),
            Segment::Index(index) => dotted += &format!("[{index}]"),
        }
        dotted[1..] == *field
    })
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_reject_has_an_error_at_its_field() {
    let mut missed = Vec::new();
    for (case, findings) in judged("reject") {
        let field = case["path"].as_str().unwrap();
        if !findings
            .iter()
            .any(|each| each.is_error() && is_within(&each.path, field))
        {
            missed.push(format!(
                "{} at {field}: {:?}",
                case["id"],
                errors(&findings)
            ));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn no_accept_has_an_error_unless_it_is_doubtful() {
    let mut wrong = Vec::new();
    for (case, findings) in judged("accept") {
        if case["doubtful"] != true && !errors(&findings).is_empty() {
            wrong.push(format!("{}: {:?}", case["id"], errors(&findings)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
