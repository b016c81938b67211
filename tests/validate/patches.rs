//! A line means some patch of it, and a patch is exact.

use cozystack::{DynamicApp, PlatformVersion, validate::Findings};
use serde_json::{Value, json};

use crate::{app, brief, support, validator};

fn check(version: &str, kind: &str, spec: Value) -> Findings {
    validator(version.parse::<PlatformVersion>().unwrap()).check(&app(kind, "a", spec))
}

#[test]
fn a_field_that_a_patch_adds_is_a_warning_for_the_line() {
    let check = |version| check(version, "ClickHouse", json!({"version": "v25.8"}));
    assert!(check("1.6.2").has_errors());
    assert_eq!(brief(&check("1.6.3")), [""; 0]);
    let said = check("1.6").to_string();
    assert!(said.starts_with("warning[release.foreign-field]"), "{said}");
    assert!(
        said.contains("on 1.6.2: this field is from release `1.6.3`"),
        "{said}"
    );
}

#[test]
fn the_schema_stage_names_the_patches_that_refuse() {
    let topic = json!({"name": "orders", "partitions": 1, "replicas": 1});
    let events = app("Kafka", "events", json!({"topics": [topic]}));
    let findings = validator("1.6".parse::<PlatformVersion>().unwrap()).check_schema(&events);
    assert!(!findings.has_errors());
    assert!(
        findings
            .to_string()
            .contains("config: on 1.6.2 and 1.6.3: add this"),
        "{findings}"
    );
}

#[test]
fn errors_that_together_cover_the_line_stay_errors() {
    let findings = check(
        "1.6",
        "OpenBAO",
        json!({"seal": {"type": "static", "secretName": "key"}}),
    );
    assert_eq!(
        brief(&findings),
        [
            "release.foreign-field spec.seal",
            "openbao.seal-fields spec.seal.keyId"
        ]
    );
    assert_eq!(findings.warnings().count(), 0);
}

#[test]
fn an_error_of_every_patch_does_not_raise_another_finding() {
    let findings = check(
        "1.6",
        "Redis",
        json!({"size": "1GB", "resources": {"memory": 512}}),
    );
    let errors: Vec<_> = findings.errors().map(|error| error.rule.as_str()).collect();
    assert_eq!(errors, ["schema.pattern"]);
    assert!(
        findings
            .to_string()
            .contains("on 1.6.6: the server refuses"),
        "{findings}"
    );
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn each_shared_case_gets_its_verdict_on_its_patch() {
    for case in support::json_lines("cases/patches.jsonl") {
        let patch: PlatformVersion = case["release"].as_str().unwrap().parse().unwrap();
        let app = DynamicApp::from_json(case["manifest"].clone()).unwrap();
        let findings = validator(patch).check(&app);
        assert_eq!(
            findings.has_errors(),
            case["expect"] == "error",
            "{case}\n{findings}"
        );
        let each = PlatformVersion::line(patch.release())
            .known_patches()
            .iter();
        let all_refuse = each
            .map(|patch| validator(*patch).check(&app))
            .all(|found| found.has_errors());
        assert_eq!(
            validator(patch.release()).check(&app).has_errors(),
            all_refuse,
            "{case}"
        );
    }
}

#[test]
fn a_patch_mends_a_long_list_of_oidc_users() {
    let check = |version, count| {
        let user = |number| json!({"email": format!("u{number}@example.org"), "role": "view"});
        let oidc = json!({"mode": "System", "users": (0..count).map(user).collect::<Value>()});
        brief(&check(version, "Kubernetes", json!({"oidc": oidc})))
    };
    assert_eq!(check("1.7.0", 240), ["k8s.oidc-user-count spec.oidc.users"]);
    assert_eq!(check("1.7.0", 239), [""; 0]);
    assert_eq!(check("1.7.1", 240), [""; 0]);
}
