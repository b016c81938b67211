//! The schema for editors, judged by the `jsonschema` crate.

use cozystack::strategy::{Mix, any_spec_with};
use cozystack::{
    Application, Definition, Release, catalog,
    validate::{Validator, manifest_schema},
};
use serde_json::{Value, json};

use crate::{
    converting::app,
    support::{json_lines, property::samples},
};

fn editor(catalog: &cozystack::Catalog) -> jsonschema::Validator {
    let schema = manifest_schema(catalog);
    jsonschema::draft7::meta::validate(&schema).unwrap();
    jsonschema::draft7::new(&schema).unwrap()
}

fn faults(editor: &jsonschema::Validator, manifest: &Value) -> Vec<String> {
    editor
        .iter_errors(manifest)
        .map(|error| error.instance_path().to_string())
        .collect()
}

#[test]
fn it_agrees_with_the_schema_stage_on_specs_with_no_null() {
    let mix = Mix::default().nulls(0.0).unknowns(0.02);
    let mut verdicts = [0; 2];
    for catalog in Release::ALL
        .iter()
        .map(|release| catalog::builtin(*release))
    {
        let (editor, validator) = (editor(&catalog), Validator::new(catalog.clone()));
        let apps = catalog.definitions().flat_map(|definition| {
            let specs = samples(20, &any_spec_with(definition, mix)).into_iter();
            specs.map(|spec| app(definition.kind(), "a", spec))
        });
        for app in apps {
            let (faults, findings) = (
                faults(&editor, &app.to_json()),
                validator.check_schema(&app),
            );
            assert_eq!(
                faults.is_empty(),
                !findings.has_errors(),
                "{app:?}\n{faults:?}\n{findings}"
            );
            verdicts[usize::from(faults.is_empty())] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count > 200), "{verdicts:?}");
}

#[test]
fn it_judges_the_whole_manifest_and_leaves_other_groups_alone() {
    let editor = editor(&catalog::builtin(Release::V1_7));
    let of = |kind, name: &str, spec| faults(&editor, &app(kind, name, spec).to_json());
    assert_eq!(of("Redis", "a", json!({"size": "1GB"})), ["/spec/size"]);
    assert_eq!(of("HTTPCache", "a", json!({})), ["/kind"]);
    assert_eq!(of("Redis", "A", json!({})), ["/metadata/name"]);
    assert_eq!(of("Tenant", "a-b", json!({})), ["/metadata/name"]);
    assert!(!of("Kubernetes", &"a".repeat(33), json!({})).is_empty());
    assert_eq!(
        of("MariaDB", "a", json!({"users": {"app": {}}})),
        ["/spec/users/app"]
    );
    assert!(of("KubernetesNodes", "a-b", json!({"talos": {}, "own": 1})).is_empty());
    assert!(of("Redis", "a", Value::Null).is_empty());
    assert!(editor.is_valid(
        &json!({"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "spec": {"replicas": "x"}})
    ));
}

#[test]
fn hints_tell_defaults_consequences_and_fields_of_other_releases() {
    let schema = manifest_schema(&catalog::builtin(Release::V1_7));
    let pool =
        &schema["definitions"]["KubernetesNodes"]["properties"]["spec"]["else"]["properties"];
    assert_eq!(
        pool["diskSize"]["description"],
        "Default: \"20Gi\". Changing it replaces the workers."
    );
    assert!(
        pool["talos"]["properties"]["sysctls"]["deprecationMessage"]
            .as_str()
            .unwrap()
            .contains("next")
    );
    assert_eq!(pool["images"]["doNotSuggest"], true);
}

#[test]
fn a_third_party_kind_gets_one_too() {
    let schema = json!({"type": "object", "required": ["port", "mode"], "properties": {
        "port": {"x-kubernetes-int-or-string": true},
        "mode": {"type": "string", "default": "easy"},
    }});
    let game = Definition::new("Game", "games", "game-", schema).unwrap();
    let editor = editor(&catalog::from_definitions([game]));
    let is_valid = |spec| editor.is_valid(&app("Game", "a", spec).to_json());
    assert_eq!(
        [json!({"port": "http"}), json!({"port": true}), json!({})].map(is_valid),
        [true, false, false]
    );
}

#[test]
#[ignore = "needs COZYSTACK_CONFORMANCE_DIR"]
fn it_flags_nothing_but_nulls_in_what_helm_accepts() {
    let editor = editor(&catalog::builtin(Release::V1_6));
    let files = [
        "cases/verdicts-kubernetes.jsonl",
        "cases/verdicts-apps.jsonl",
    ];
    for case in files
        .into_iter()
        .flat_map(json_lines)
        .filter(|case| case["verdict"] == "accept")
    {
        for fault in faults(&editor, &case["manifest"]) {
            assert_eq!(
                case["manifest"].pointer(&fault),
                Some(&Value::Null),
                "{} {fault}",
                case["id"]
            );
        }
    }
}
