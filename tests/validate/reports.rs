//! Inputs in the shape of public bug reports, on v1.6.2.

use cozystack::{
    Path,
    validate::{LintOptions, Manifests},
};

use crate::{V1_6_2, support, validator};

/// These are about how a repository is read, which `tests/manifests` covers.
const NOT_ABOUT_A_SPEC: [&str; 4] = [
    "flux-variables.yaml",
    "group-typo.yaml",
    "helmrelease-values.yaml",
    "sops-encrypted-password.yaml",
];

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn each_report_gets_its_finding() {
    let validator = validator(V1_6_2);
    let mut failures = Vec::new();
    for case in support::json_lines("cases/reports/index.jsonl") {
        let [file, expected, path] =
            ["file", "expect", "path"].map(|key| case[key].as_str().unwrap());
        if NOT_ABOUT_A_SPEC.contains(&file) {
            continue;
        }
        let text =
            std::fs::read_to_string(support::conformance_dir().join("cases/reports").join(file))
                .unwrap();
        let report = validator.lint(&Manifests::from_text(file, &text), &LintOptions::default());
        let (path, findings): (Path, _) = (path.parse().unwrap(), report.findings());
        let there = findings
            .iter()
            .filter(|each| each.path.segments().starts_with(path.segments()));
        let gravest = there.map(|finding| finding.severity).max();
        let is_right = match expected {
            "clean" => gravest.is_none(),
            _ => {
                gravest.is_some_and(|severity| severity.as_str() == expected)
                    && findings.has_errors() == (expected == "error")
            }
        };
        if !is_right {
            failures.push(format!(
                "{file}: wanted {expected} at {path}, got {findings}"
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
