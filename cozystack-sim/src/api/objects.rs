//! Writes of all that is not an application, with ordinary Kubernetes behaviour.

use serde_json::{Value, json};

use super::{
    ApiServer, admission,
    call::Call,
    patch::PatchKind,
    policies,
    preconditions::check_preconditions,
    refusal::Refusal,
    resource::Resource,
    response::Response,
    route::{Target, Verb},
    stored_form::{
        SERVER_FIELDS, copy_member, has_finalizers, merged_into_secret, prepare, replaced,
        without_string_data,
    },
    view::View,
};
use crate::{
    controllers::{backups::jobs, flux::helm, monitors, workloads::sync},
    state::{object::Key, tables::NAMESPACES},
};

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
