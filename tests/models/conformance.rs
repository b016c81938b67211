//! The models against Helm's verdicts and the real server's answers.

use cozystack::{DynamicApp, Observed, Release, schema::same_value};
use serde_json::{Value, json};

use crate::{
    support::json_lines,
    typed::{Typed, definition},
};

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn every_accepted_case_survives_its_typed_model() {
    let files = ["apps", "kubernetes", "after-render"];
    let cases = files
        .iter()
        .flat_map(|name| json_lines(&format!("cases/verdicts-{name}.jsonl")));
    let accepted: Vec<_> = cases.filter(|case| case["verdict"] == "accept").collect();
    let fault = |case: &Value| {
        let mut manifest = case["manifest"].clone();
        let encoded = (Typed::of(manifest["kind"].as_str().unwrap()).round_trip)(manifest.clone());
        if manifest["spec"].is_null() {
            manifest["spec"] = json!({});
        }
        match encoded {
            Ok(encoded) if same_value(&encoded, &manifest) => None,
            other => Some(format!("{}: {other:?}", case["id"])),
        }
    };
    let faults: Vec<_> = accepted.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(!accepted.is_empty());
    println!("{} accepted cases", accepted.len());
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn defaulting_gives_the_real_servers_answers() {
    for file in ["defaults", "unchecked-specs"] {
        for step in json_lines(&format!("recordings/api/{file}.jsonl")) {
            let (answer, why) = (&step["response"], &step["why"]);
            let kind = answer["kind"].as_str().unwrap();
            let served = definition(Release::V1_6, kind).serve(&step["body"]["spec"]);
            assert!(
                same_value(&served, &answer["spec"]),
                "{why}: {served} is not {}",
                answer["spec"]
            );

            let read: Observed<DynamicApp> = serde_json::from_str(&answer.to_string()).unwrap();
            assert_eq!(&read.to_json().unwrap(), answer, "{why}");
            match (Typed::of(kind).observe)(read) {
                Ok(spec) => assert!(same_value(&spec, &answer["spec"]), "{why}"),
                Err(error) => assert_eq!(error.path().get(answer), Some(&json!("two")), "{why}"),
            }
        }
    }
}
