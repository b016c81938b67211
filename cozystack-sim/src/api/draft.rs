//! From an application as it was sent to the HelmRelease that would hold it.

use cozystack_schema::Definition;
use serde_json::Value;

use super::{
    admission,
    call::Call,
    refusal::Refusal,
    resource::{HELM_GROUP, Resource},
    syntax,
};
use crate::state::{labels::KEY_PREFIX, object::Key, release::HelmRelease};

pub(super) fn unknown_field_warnings(call: &Call, object: &Value) -> Result<Vec<String>, Refusal> {
    let unknown = admission::unknown_fields(object);
    match call.request.parameter("fieldValidation").as_deref() {
        Some("Ignore") => Ok(Vec::new()),
        Some("Strict") if !unknown.is_empty() => Err(Refusal::new(
            400,
            format!("strict decoding error: {}", unknown.join(", ")),
        )),
        _ => Ok(unknown),
    }
}

pub(super) fn draft_of(
    resource: &Resource,
    definition: &Definition,
    object: &Value,
    creates: bool,
) -> Result<HelmRelease, Refusal> {
    let Key { namespace, name } = Key::of(object);
    if creates {
        admission::check_name(definition, &namespace, &name)
            .map_err(|cause| resource.invalid(&name, &cause))?;
    }
    admission::check_spec(&object["spec"])?;
    let entries = |field: &str| {
        let given = object["metadata"][field].as_object().into_iter().flatten();
        given
            .map(|(key, value)| (format!("{KEY_PREFIX}{key}"), value.clone()))
            .collect()
    };
    let mut draft = HelmRelease::new(definition, &namespace, &name, object["spec"].clone());
    admission::respell_numbers(&mut draft.values);
    draft.labels = entries("labels");
    draft.annotations = entries("annotations");
    Ok(draft)
}

pub(super) fn check_release_metadata(draft: &HelmRelease) -> Result<(), Refusal> {
    syntax::check_metadata(&draft.metadata())
        .map_err(|cause| Refusal::invalid(HELM_GROUP, "HelmRelease", &draft.key.name, &cause))
}
