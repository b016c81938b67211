//! The overlay's facts name only kinds, modules and fields that exist.

use cozystack::{Definition, Release};
use cozystack_models::__private::{all_known, any_definition, former_kind, platform_definitions};
use serde_json::json;

use crate::typed::definition;

fn declares(definition: &Definition, path: &str) -> bool {
    let fields = definition.fields();
    fields.iter().any(|field| field.path.to_string() == path)
}

#[test]
fn every_reference_and_module_leads_somewhere() {
    let modules: Vec<_> = all_known()
        .filter_map(|it| it.facts().module.as_ref())
        .collect();
    for switch in modules.iter().filter_map(|module| module.switch.as_ref()) {
        assert!(declares(&any_definition("Tenant"), switch), "{switch}");
    }
    for definition in all_known() {
        for reference in &definition.facts().references {
            assert!(
                all_known().any(|other| other.kind() == reference.kind),
                "{reference:?}"
            );
        }
        for needed in &definition.facts().needs_modules {
            assert!(
                modules.iter().any(|module| module.name == *needed),
                "{needed}"
            );
        }
    }
}

#[test]
fn a_spec_names_the_applications_that_it_needs() {
    let machine = definition(Release::V1_6, "VMInstance");
    let spec =
        json!({"disks": [{"name": ""}, {"name": "root"}], "networks": [{"name": "subnet-1"}]});
    let found = machine.facts().referenced(&spec).into_iter();
    let found = found.map(|(reference, path, name)| format!("{path} {} {name}", reference.kind));
    assert_eq!(found.collect::<Vec<_>>(), ["disks[1].name VMDisk root"]);
    assert_eq!(former_kind("MySQL"), Some("it is now MariaDB"));
    assert_eq!(former_kind("Redis"), None);
}

#[test]
fn the_other_groups_have_the_schemas_of_their_specs() {
    let find = |kind| {
        platform_definitions()
            .iter()
            .find(|(_, it)| it.kind() == kind)
            .unwrap()
    };
    let (api_version, plan) = find("Plan");
    assert_eq!(*api_version, "backups.cozystack.io/v1alpha1");
    assert!(
        plan.schema()
            .required()
            .contains(&"applicationRef".to_owned())
    );
    assert!(declares(&find("SecurityGroup").1, "egress[].toFQDNs"));
}
