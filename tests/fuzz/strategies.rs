//! The strategies that users get.

use std::collections::BTreeSet;

use cozystack::{
    Definition, DynamicApp, Release, catalog,
    strategy::{Error, any_spec, valid_app, valid_app_from},
    validate::Validator,
};
use proptest::{prelude::*, test_runner::TestError};
use serde_json::{Value, json};

use crate::support::property::{runner, samples};

#[test]
fn every_kind_has_valid_applications_that_write_most_fields() {
    for release in Release::ALL {
        let validator = Validator::new(catalog::builtin(*release));
        for definition in validator.catalog().definitions() {
            let kind = definition.kind();
            let apps = valid_app(&validator, kind);
            let apps = apps.unwrap_or_else(|error| panic!("{release} {kind}: {error}"));
            let mut written = BTreeSet::new();
            for app in samples(12, &apps) {
                assert!(!validator.check(&app).has_errors(), "{release} {app:?}");
                written.extend(app.spec.as_object().unwrap().keys().cloned());
            }
            let declared = definition.schema().properties().len();
            assert!(
                written.len() * 2 >= declared,
                "{release} {kind} {written:?}"
            );
        }
    }
}

#[test]
fn a_third_party_kind_gets_its_required_fields() {
    let schema = json!({"type": "object", "required": ["id", "size"], "properties": {
        "id": {"type": "string", "pattern": "^w-[0-9]{4}$"},
        "size": {"type": "integer", "minimum": 1000},
    }});
    let widget = Definition::new("Widget", "widgets", "widget-", schema).unwrap();
    let validator = Validator::new(catalog::from_definitions([widget]));
    for app in samples(20, &valid_app(&validator, "Widget").unwrap()) {
        assert_eq!(app.spec["id"].as_str().unwrap().len(), 6);
        assert!(app.spec["size"].as_i64() >= Some(1000));
    }
}

#[test]
fn a_kind_with_no_valid_application_says_why() {
    let schema = json!({"type": "object", "required": ["id"], "properties": {"id": false}});
    let widget = Definition::new("Widget", "widgets", "widget-", schema).unwrap();
    let validator = Validator::new(catalog::from_definitions([widget]));
    let error = valid_app(&validator, "Widget").unwrap_err();
    assert!(error.to_string().contains("spec.id"), "{error}");
    let start = DynamicApp::new("Widget", "a");
    assert!(matches!(
        valid_app_from(&validator, start),
        Err(Error::InvalidStart(_))
    ));
    assert!(matches!(
        valid_app(&validator, "Gadget"),
        Err(Error::UnknownKind(_))
    ));
}

#[test]
fn a_field_comes_in_all_three_states() {
    let catalog = catalog::builtin(Release::V1_7);
    let specs = samples(200, &any_spec(catalog.get("Redis").unwrap()));
    let states = specs
        .iter()
        .map(|spec| spec.get("size").map(Value::is_null));
    assert_eq!(BTreeSet::from_iter(states).len(), 3);
}

#[test]
fn a_counter_example_shrinks_to_the_field_at_fault() {
    let catalog = catalog::builtin(Release::V1_7);
    let outcome = runner(200).run(&any_spec(catalog.get("Postgres").unwrap()), |spec| {
        prop_assert!(spec["backup"]["enabled"] != true);
        Ok(())
    });
    let Err(TestError::Fail(_, smallest)) = outcome else {
        panic!("{outcome:?}");
    };
    assert_eq!(smallest, json!({"backup": {"enabled": true}}));
}
