//! Get and list.

use std::{sync::Arc, time::Duration};

use kube::core::Expression;
use serde_json::{Value, json};

use super::{
    ApiServer,
    call::Call,
    caller::Caller,
    refusal::Refusal,
    resource::Resource,
    response::Response,
    route::Target,
    selector::{self, FieldTerm},
    view::View,
};
use crate::state::{
    object::{Key, version_of},
    store::Store,
};

/// The objects that a list or a watch asks for.
pub(crate) struct Query {
    pub(crate) resource: Arc<Resource>,
    /// Its namespace and stored name, each empty for any.
    pub(crate) scope: Key,
    caller: Caller,
    labels: Vec<Expression>,
    fields: Vec<FieldTerm>,
}

impl Query {
    pub(crate) fn new(
        call: &Call,
        resource: &Arc<Resource>,
        target: &Target,
    ) -> Result<Self, Refusal> {
        let parameter = |name| call.request.parameter(name).unwrap_or_default();
        let fields = selector::field_selector(&parameter("fieldSelector"))?;
        let is_known = |term: &&FieldTerm| resource.selects_by(&term.field);
        if let Some(term) = fields.iter().find(|term| !is_known(term)) {
            return Err(Refusal::new(
                400,
                format!("field label not supported: {}", term.field),
            ));
        }
        let selected = fields
            .iter()
            .find(|term| term.field == "metadata.name" && term.equal);
        let name = match selected.map_or(&target.name, |term| &term.value).as_str() {
            "" => String::new(),
            name => resource.view.stored_name(name),
        };
        Ok(Self {
            resource: resource.clone(),
            scope: Key::new(&target.namespace, &name),
            caller: call.caller.clone(),
            labels: selector::label_selector(&parameter("labelSelector"))?,
            fields,
        })
    }

    pub(crate) fn covers(&self, stored: &Value) -> bool {
        let view = &self.resource.view;
        let in_scope =
            |field: &str, wanted: &str| wanted.is_empty() || stored["metadata"][field] == wanted;
        let field_holds = |term: &FieldTerm| match term.field.as_str() {
            "metadata.name" => {
                (stored["metadata"]["name"] == view.stored_name(&term.value)) == term.equal
            }
            _ => term.holds(stored),
        };
        in_scope("namespace", &self.scope.namespace)
            && in_scope("name", &self.scope.name)
            && view.includes(stored, &self.caller)
            && (self.labels.iter()).all(|term| selector::holds(term, |key| view.label(stored, key)))
            && self.fields.iter().all(field_holds)
    }

    pub(crate) fn run<'a>(
        &'a self,
        store: &'a Store,
        cached_at: Option<Duration>,
    ) -> Vec<&'a Value> {
        let (table, Key { namespace, name }) = (&self.resource.table, &self.scope);
        let covered = |stored: &&Value| self.covers(stored);
        if name.is_empty() || self.resource.namespaced && namespace.is_empty() {
            store
                .scan(table, namespace, cached_at)
                .filter(covered)
                .collect()
        } else {
            Vec::from_iter(store.read(table, &self.scope, cached_at).filter(covered))
        }
    }
}

impl ApiServer {
    fn cached_at(&self, resource: &Resource) -> Option<Duration> {
        resource.is_aggregated().then_some(self.state.now)
    }

    /// The stored object behind a name, as a read sees it.
    pub(super) fn find(
        &self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<&Value, Refusal> {
        let key = Key::new(&target.namespace, &resource.view.stored_name(&target.name));
        (self
            .state
            .store
            .read(&resource.table, &key, self.cached_at(resource)))
        .filter(|stored| resource.view.includes(stored, &call.caller))
        .ok_or_else(|| resource.not_found(&target.name))
    }

    pub(super) fn get(
        &self,
        call: &Call,
        resource: &Resource,
        target: &Target,
    ) -> Result<Response, Refusal> {
        Ok(Response::ok(
            resource.present(self.find(call, resource, target)?),
        ))
    }

    pub(super) fn list(
        &self,
        call: &Call,
        resource: &Arc<Resource>,
        target: &Target,
    ) -> Result<Response, Refusal> {
        let query = Query::new(call, resource, target)?;
        let found = query.run(&self.state.store, self.cached_at(resource));
        let version = match resource.view {
            View::Plain | View::HelmRelease => self.state.store.version(),
            _ => found.iter().copied().map(version_of).max().unwrap_or(0),
        };
        let mut list = json!({
            "kind": format!("{}List", resource.kind),
            "apiVersion": resource.api_version(),
            "metadata": {"resourceVersion": version.to_string()},
        });
        list["items"] = found
            .into_iter()
            .map(|each| resource.present(each))
            .collect();
        Ok(Response::ok(list))
    }
}
