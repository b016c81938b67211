//! The labelled changes and footprints of v1.6.2.

use cozystack::{
    Application, DynamicApp,
    validate::{Effect, Footprint, Impact, Validator},
};
use serde_json::Value;

use crate::{platform, support::json_lines};

fn app(case: &Value, spec: &str) -> DynamicApp {
    let text = |key: &str| case[key].as_str().unwrap();
    let app = DynamicApp::new(text("kind"), text("name")).with_spec(case[spec].clone());
    app.with_namespace(text("namespace"))
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_footprint_is_exact() {
    let catalog = platform("1.6.2");
    for case in json_lines("cases/footprints.jsonl") {
        let footprint = Footprint::of(&catalog, &app(&case, "spec")).unwrap();
        let ours = serde_json::to_value(footprint).unwrap();
        for key in [
            "cpuLimitMilli",
            "cpuRequestMilli",
            "memoryLimitBytes",
            "memoryRequestBytes",
            "storageBytes",
            "storageByClass",
            "loadBalancers",
        ] {
            assert_eq!(ours[key], case[key], "{key} of {case}");
            let most = case["atMaxReplicas"].get(key).unwrap_or(&case[key]);
            assert_eq!(&ours["atMaxReplicas"][key], most, "most {key} of {case}");
        }
    }
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_change_gets_its_label() {
    let catalog = platform("1.6.2");
    let validator = Validator::new(catalog.clone());
    let mut differing = Vec::new();
    for case in json_lines("cases/changes.jsonl") {
        let (old, new) = (app(&case, "before"), app(&case, "after"));
        let impact = Impact::of_change(&catalog, &old, &new);
        let findings = validator.check_write(&new.expand(&catalog).unwrap(), Some(&old), &[]);
        let is_refused = |effect: &Effect| findings.errors().any(|error| error.path == effect.path);
        let agrees = match case["label"].as_str().unwrap() {
            "destroys-data" => !impact.destroys().is_empty(),
            "refused" => impact.immutable().iter().any(is_refused),
            "rolls-workers" => !impact.rolls().is_empty(),
            "restarts" => impact.is_empty() && !impact.restarts().is_empty(),
            _ => impact.is_empty() && impact.restarts().is_empty(),
        };
        if !agrees {
            differing.push((case["id"].as_u64().unwrap(), impact.to_string()));
        }
    }
    // The retention is a flag of vmstorage, which the labels' list of operators' fields lacks.
    let restart = "spec.metricsStorages[1].retentionPeriod: changing it restarts the pods";
    assert_eq!(differing, [(421, restart.to_owned())]);
}
