//! Each stated exception, with its counter-example.

use cozystack::{Path, Release};
use serde_json::{Value, json};

use super::places::differences;
use crate::typed::{Typed, definition, object};

#[test]
fn law_1_a_null_list_item_has_no_typed_form() {
    let written = object("KubernetesNodes", &json!({"roles": ["gpu", null]}));
    let error = (Typed::of("KubernetesNodes").round_trip)(written.clone()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "spec.roles[1]: expected a string, found null"
    );
    assert_eq!(
        cozystack::DynamicApp::from_json(written.clone())
            .unwrap()
            .into_json(),
        written
    );
}

#[test]
fn law_1_a_null_or_absent_spec_encodes_as_empty() {
    let mut absent = object("Redis", &Value::Null);
    let null = absent.clone();
    absent.as_object_mut().unwrap().remove("spec");
    for written in [null, absent] {
        assert_eq!(
            (Typed::of("Redis").round_trip)(written).unwrap(),
            object("Redis", &json!({}))
        );
    }
}

#[test]
fn law_3_an_empty_sysctls_that_the_release_lacks_is_dropped() {
    let pool = definition(Release::V1_7, "KubernetesNodes");
    let shown = pool.serve(&json!({"talos": {"sysctls": {}}}));
    let again = pool.serve(&pool.expand(&pool.import(&shown), None));
    assert_eq!(
        differences(&again, &shown, Path::spec()),
        [Path::spec().key("talos").key("sysctls")]
    );
}
