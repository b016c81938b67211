//! What the server checks, changes and warns about before it stores an object.

use cozystack_schema::{Definition, Schema};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{refusal::Refusal, resource::Resource, syntax};
use crate::{
    cause::Cause,
    charts,
    state::{object::text, tenancy::namespace_of_tenant},
};

/// Checks that the body is an object of this resource for this URL, and fills in what the URL says.
pub(super) fn check_envelope(
    object: &mut Value,
    resource: &Resource,
    namespace: &str,
    name: &str,
) -> Result<(), Refusal> {
    let bad = |message: String| Err(Refusal::new(400, message));
    if !object.is_object() {
        return bad("the body is not a JSON object".into());
    }
    if object["metadata"].is_null() {
        object["metadata"] = json!({});
    }
    if !object["metadata"].is_object() || ObjectMeta::deserialize(&object["metadata"]).is_err() {
        return bad("the body's metadata has a member of the wrong type".into());
    }
    for (field, expected) in [
        ("apiVersion", &resource.api_version()),
        ("kind", &resource.kind),
    ] {
        if object.get(field).is_some_and(|given| given != expected) {
            return bad(format!("the body's {field} is not {expected}"));
        }
        object[field] = expected.as_str().into();
    }
    let metadata = &mut object["metadata"];
    if !name.is_empty() && metadata["name"] != name {
        return bad(format!(
            "the name of the object does not match the name on the URL ({name})"
        ));
    }
    if resource.namespaced && !["", namespace].contains(&text(&metadata["namespace"])) {
        return bad(format!(
            "the namespace of the object does not match the request's ({namespace})"
        ));
    }
    metadata["namespace"] = resource.namespaced.then_some(namespace).into();
    if let Some(members) = metadata.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    Ok(())
}

pub(super) fn check_name(
    definition: &Definition,
    namespace: &str,
    name: &str,
) -> Result<(), Cause> {
    let is_tenant = charts::of(definition.kind()).makes_namespace;
    let limit = definition.max_name_length();
    let why = if name.is_empty() {
        return Err(Cause::name_required());
    } else if is_tenant && (name.contains('-') || !syntax::is_dns_1035_label(name)) {
        "tenant names are a lowercase letter, then lowercase letters and digits".to_owned()
    } else if !syntax::is_dns_1035_label(name) {
        "a DNS-1035 label is a lowercase letter, then lowercase letters, digits and inner hyphens"
            .to_owned()
    } else if name.len() > limit {
        format!(
            "must be no more than {limit} characters (release prefix {:?})",
            definition.prefix()
        )
    } else if is_tenant && namespace_of_tenant(namespace, name).len() > 63 {
        "the tenant's namespace would have more than 63 characters".to_owned()
    } else {
        return Ok(());
    };
    Err(Cause::invalid("metadata.name", name, &why))
}

pub(super) fn check_spec(spec: &Value) -> Result<(), Refusal> {
    let found = match spec {
        Value::Null => return Ok(()),
        Value::Object(members) => {
            return members
                .keys()
                .find(|key| key.starts_with('_'))
                .map_or(Ok(()), |key| {
                    let why = "keys starting with '_' are not allowed";
                    Err(Refusal::new(
                        400,
                        format!("values key {key:?} is reserved ({why})"),
                    ))
                });
        }
        Value::Array(_) => "array",
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "bool",
    };
    let message =
        format!("json: cannot unmarshal {found} into Go value of type map[string]interface {{}}");
    Err(Refusal::new(400, message))
}

/// Go writes the float `2.0` as `2`.
pub(super) fn respell_numbers(value: &mut Value) {
    match value {
        Value::Object(members) => members.values_mut().for_each(respell_numbers),
        Value::Array(items) => items.iter_mut().for_each(respell_numbers),
        Value::Number(number) if number.is_f64() => {
            let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < i64::MAX as f64;
            if let Some(float) = number.as_f64().filter(is_whole) {
                *number = (float as i64).into();
            }
        }
        _ => {}
    }
}

pub(super) fn unknown_fields(object: &Value) -> Vec<String> {
    let keys = object
        .as_object()
        .into_iter()
        .flat_map(|members| members.keys());
    keys.filter(|key| !["apiVersion", "kind", "metadata", "spec", "status"].contains(&key.as_str()))
        .map(|key| format!("unknown field {key:?}"))
        .collect()
}

/// Later servers drop a null from a required field that has a default, and say so.
pub(super) fn drop_required_nulls(
    schema: &Schema,
    value: &mut Value,
    path: &str,
    warnings: &mut Vec<String>,
) {
    let Value::Object(members) = value else {
        return;
    };
    members.retain(|key, member| {
        let Some(field) = schema.property(key) else {
            return true;
        };
        let path = format!("{path}.{key}");
        drop_required_nulls(field, member, &path, warnings);
        let dropped =
            member.is_null() && field.default_value().is_some() && schema.required().contains(key);
        if dropped {
            warnings.push(format!("{path}: null was dropped, and the default applies"));
        }
        !dropped
    });
}
