//! Writes of all that is not an application, with ordinary Kubernetes behaviour.

use base64::prelude::{BASE64_STANDARD, Engine};
use cozystack_models::GROUP;
use serde_json::{Value, json};

use super::{
    ApiServer, admission,
    call::Call,
    patch::PatchKind,
    policies,
    preconditions::check_preconditions,
    refusal::Refusal,
    resource::{Resource, SDN_GROUP},
    response::Response,
    route::{Target, Verb},
    syntax,
    view::View,
};
use crate::{
    cause::Cause,
    controllers::{backups::jobs, flux::helm, monitors, workloads::sync},
    state::{
        labels::TENANT_RESOURCE_LABEL,
        object::{Key, text},
        tables::{NAMESPACES, SECRETS},
    },
};

/// The members of `metadata` that only the server sets.
const SERVER_FIELDS: [&str; 5] = [
    "uid",
    "creationTimestamp",
    "deletionTimestamp",
    "generation",
    "resourceVersion",
];

impl ApiServer {
    pub(super) fn write_object(
        &mut self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<Response, Refusal> {
        let object = match target.verb {
            Verb::Create => return self.create_object(call, resource, target),
            Verb::Update => call.body()?.clone(),
            Verb::Patch => {
                let kind = PatchKind::supported(call)?;
                let shown = resource.present(self.find(call, resource, target)?);
                kind.apply(without_string_data(shown), call.body()?)?
            }
            _ => return self.delete_object(call, resource, target),
        };
        self.update_object(call, resource, target, object)
    }

    fn create_object(
        &mut self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<Response, Refusal> {
        let mut object = call.body()?.clone();
        admission::check_envelope(&mut object, resource, &target.namespace, "")?;
        self.require_namespace(&target.namespace)?;
        let metadata = &mut object["metadata"];
        if let (None, Some(stem)) = (metadata.get("name"), metadata["generateName"].as_str()) {
            metadata["name"] = format!("{stem}{:05x}", self.state.next_serial()).into();
        }
        if resource.has_status {
            copy_member(&Value::Null, &mut object, "status");
        }
        prepare(resource, &mut object)?;
        let key = Key::of(&object);
        if self.state.store.get(&resource.table, &key).is_some() {
            return Err(Refusal::already_exists(
                &resource.group,
                &resource.plural,
                &key.name,
            ));
        }
        let mut own =
            json!({"uid": self.state.new_uid(), "creationTimestamp": self.state.timestamp()});
        if object.get("spec").is_some() && !resource.group.is_empty() && !resource.is_aggregated() {
            own["generation"] = 1.into();
        }
        SERVER_FIELDS
            .iter()
            .for_each(|field| copy_member(&own, &mut object["metadata"], field));
        if self.persists(call, resource, &key.namespace, &key.name) {
            object = self.put_object(resource, object);
            jobs::start_job(&mut self.state, &resource.table, &object);
        }
        Ok(Response::new(201, resource.present(&object)))
    }

    fn update_object(
        &mut self,
        call: &Call,
        resource: &Resource,
        target: &Target,
        mut sent: Value,
    ) -> Result<Response, Refusal> {
        admission::check_envelope(&mut sent, resource, &target.namespace, &target.name)?;
        let old = self.find(call, resource, target)?.clone();
        if matches!(resource.view, View::TenantSecret) && target.verb == Verb::Update {
            sent = merged_into_secret(&old, &sent);
        }
        check_preconditions(&resource.group, &resource.plural, &old, &sent["metadata"])?;
        let mut object = match target.subresource.as_str() {
            "" => replaced(resource, &old, sent)?,
            _ => {
                let mut object = old.clone();
                copy_member(&sent, &mut object, "status");
                object
            }
        };
        if object != old && self.persists(call, resource, &target.namespace, &target.name) {
            if object["metadata"].get("deletionTimestamp").is_some() && !has_finalizers(&object) {
                self.remove_object(resource, &object);
            } else {
                object = self.put_object(resource, object);
            }
        }
        Ok(Response::ok(resource.present(&object)))
    }

    fn delete_object(
        &mut self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<Response, Refusal> {
        let mut object = self.find(call, resource, target)?.clone();
        policies::check_delete(resource, &object)?;
        if self.state.passes_options_on() || !resource.is_aggregated() {
            check_preconditions(
                &resource.group,
                &resource.plural,
                &object,
                call.preconditions(),
            )?;
        }
        let persists = self.persists(call, resource, &target.namespace, &target.name);
        if !has_finalizers(&object) {
            if persists {
                self.remove_object(resource, &object);
            }
            return Ok(Response::deleted(&resource.plural, &target.name));
        }
        if persists && object["metadata"].get("deletionTimestamp").is_none() {
            object["metadata"]["deletionTimestamp"] = self.state.timestamp().into();
            object = self.put_object(resource, object);
        }
        Ok(Response::ok(resource.present(&object)))
    }

    fn put_object(&mut self, resource: &Resource, object: Value) -> Value {
        let stored = self.state.store.put(&resource.table, object);
        monitors::follow_monitor(&mut self.state, &resource.table, &stored);
        Value::clone(&stored)
    }

    fn remove_object(&mut self, resource: &Resource, object: &Value) {
        let key = Key::of(object);
        match resource.table.as_str() {
            NAMESPACES => helm::remove_namespace(&mut self.state, &key.name),
            table => self.state.store.remove(table, &key),
        }
        monitors::follow_monitor(&mut self.state, &resource.table, object);
        sync::follow_pod(&mut self.state, &resource.table, object);
    }

    pub(super) fn seed_object(
        &mut self,
        resource: &Resource,
        mut object: Value,
    ) -> Result<(), Refusal> {
        prepare(resource, &mut object)?;
        self.state.upsert(&resource.table, object.clone());
        monitors::follow_monitor(&mut self.state, &resource.table, &object);
        Ok(())
    }
}

/// A TenantSecret's `stringData` is base64 on a read, and must not be encoded again.
fn without_string_data(mut shown: Value) -> Value {
    copy_member(&Value::Null, &mut shown, "stringData");
    shown
}

/// A TenantSecret's update only adds labels and annotations, keeps the data if it brings none, and
/// checks no version.
fn merged_into_secret(secret: &Value, sent: &Value) -> Value {
    let mut merged = secret.clone();
    for field in ["labels", "annotations"] {
        for (key, value) in sent["metadata"][field].as_object().into_iter().flatten() {
            merged["metadata"][field][key] = value.clone();
        }
    }
    let is_given = |field: &&str| sent[field].as_object().is_some_and(|it| !it.is_empty());
    if let Some(field) = ["data", "stringData"].into_iter().find(is_given) {
        copy_member(&Value::Null, &mut merged, "data");
        copy_member(sent, &mut merged, field);
    }
    copy_member(sent, &mut merged, "type");
    merged
}

fn replaced(resource: &Resource, old: &Value, mut new: Value) -> Result<Value, Refusal> {
    if resource.has_status {
        copy_member(old, &mut new, "status");
    }
    prepare(resource, &mut new)?;
    SERVER_FIELDS
        .iter()
        .for_each(|field| copy_member(&old["metadata"], &mut new["metadata"], field));
    if let Some(generation) = old["metadata"]["generation"].as_u64()
        && old["spec"] != new["spec"]
    {
        new["metadata"]["generation"] = (generation + 1).into();
    }
    Ok(new)
}

/// Makes a member of `to` what it is in `from`, absent included.
fn copy_member(from: &Value, to: &mut Value, key: &str) {
    if let Some(members) = to.as_object_mut() {
        match from.get(key) {
            Some(value) => members.insert(key.to_owned(), value.clone()),
            None => members.remove(key),
        };
    }
}

fn has_finalizers(object: &Value) -> bool {
    object["metadata"]["finalizers"].get(0).is_some()
}

/// Checks the metadata, and gives the object its stored form.
fn prepare(resource: &Resource, object: &mut Value) -> Result<(), Refusal> {
    let name = Key::of(object).name;
    let checked = match name.as_str() {
        "" => Err(Cause::name_required()),
        name if syntax::is_subdomain(name) => syntax::check_metadata(&object["metadata"]),
        name => Err(Cause::invalid(
            "metadata.name",
            name,
            "must be a lowercase DNS subdomain",
        )),
    };
    checked.map_err(|cause| resource.invalid(&name, &cause))?;
    if matches!(resource.view, View::TenantSecret) {
        let labels = json!({TENANT_RESOURCE_LABEL: "true"});
        json_patch::merge(
            object,
            &json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"labels": labels}}),
        );
    }
    match resource.table.as_str() {
        SECRETS => encode_string_data(object),
        NAMESPACES => {
            let labels = json!({"kubernetes.io/metadata.name": name});
            json_patch::merge(
                object,
                &json!({"metadata": {"labels": labels}, "status": {"phase": "Active"}}),
            );
        }
        _ if resource.group == SDN_GROUP => object
            .get_mut("spec")
            .into_iter()
            .for_each(default_api_groups),
        _ => {}
    }
    Ok(())
}

fn encode_string_data(secret: &mut Value) {
    let mut change =
        json!({"stringData": null, "type": secret["type"].as_str().unwrap_or("Opaque")});
    for (key, value) in secret["stringData"].as_object().into_iter().flatten() {
        change["data"][key] = BASE64_STANDARD.encode(text(value)).into();
    }
    json_patch::merge(secret, &change);
}

/// A security group's references to applications get their group filled in.
fn default_api_groups(value: &mut Value) {
    match value {
        Value::Object(reference) if reference.contains_key("kind") => {
            reference.entry("apiGroup").or_insert(GROUP.into());
        }
        Value::Object(members) => members.values_mut().for_each(default_api_groups),
        Value::Array(items) => items.iter_mut().for_each(default_api_groups),
        _ => {}
    }
}
