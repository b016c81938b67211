//! From a request to the code that serves it.

use serde_json::Value;

use super::{
    ApiServer, admission,
    call::Call,
    discovery,
    refusal::Refusal,
    resource::{self, POWER_GROUP},
    response::Response,
    route::{Route, Target, Verb},
    view::View,
};
use crate::{
    NAMESPACE,
    controllers::{self, options},
    state::{object::text, tables::OPTIONS},
};

impl ApiServer {
    /// Answers a request that [`Self::admit`] has let in.
    pub(crate) fn handle(&mut self, call: &Call) -> Result<Response, Refusal> {
        let response = self.route(call);
        controllers::catch_up(&mut self.state);
        response
    }

    fn route(&mut self, call: &Call) -> Result<Response, Refusal> {
        let found = match &call.route {
            Route::Objects(target) if target.group == POWER_GROUP => {
                return self.switch_power(target);
            }
            Route::Objects(target) => return self.handle_objects(call, target),
            Route::AccessReview => return self.review_access(call),
            Route::SubjectReview => return Ok(Response::new(201, call.caller.review())),
            _ if call.request.method != "GET" => return Err(Refusal::method_not_allowed()),
            Route::Version => Some(discovery::version()),
            Route::CoreVersions => Some(discovery::core_versions()),
            Route::Groups => Some(self.registry.group_list()),
            Route::Group(group) => self.registry.group(group),
            Route::Resources { group, version } => self.registry.resource_list(group, version),
            Route::OpenApi(path) => discovery::openapi(&self.state.catalog, path),
            Route::Unknown => None,
        };
        found.map(Response::ok).ok_or_else(Refusal::not_served)
    }

    fn handle_objects(&mut self, call: &Call, target: &Target) -> Result<Response, Refusal> {
        let resource = self.registry.find(target).ok_or_else(Refusal::not_served)?;
        let misplaced = resource.namespaced && target.namespace.is_empty();
        if resource.table == OPTIONS {
            options::refresh(&mut self.state, &target.namespace);
        }
        match (target.verb, &resource.view) {
            (Verb::Get, _) => self.get(call, &resource, target),
            (Verb::List, _) => self.list(call, &resource, target),
            (Verb::Watch, _) => self.watch(call, &resource, target),
            (Verb::Other, _) => Err(Refusal::method_not_allowed()),
            _ if misplaced || !resource.writable => Err(Refusal::method_not_allowed()),
            (_, View::Application(definition)) => {
                self.write_application(call, &resource, definition, target)
            }
            (_, View::HelmRelease) => self.write_helm_release(call, &resource, target),
            _ => self.write_object(call, &resource, target),
        }
    }

    /// An empty name, as of a cluster-scoped object, passes.
    pub(super) fn require_namespace(&self, name: &str) -> Result<(), Refusal> {
        match name.is_empty() || self.state.has_namespace(name) {
            true => Ok(()),
            false => Err(Refusal::not_found("", "namespaces", name)),
        }
    }

    pub(crate) fn seed(&mut self, mut object: Value) -> Result<(), Refusal> {
        let [api_version, kind] = [&object["apiVersion"], &object["kind"]].map(text);
        let resource = self.registry.of_kind(api_version, kind).ok_or_else(|| {
            let advice = "add it to the catalog or register it with `Builder::resource`";
            Refusal::new(
                404,
                format!("{kind:?} of {api_version:?} is not served; {advice}"),
            )
        })?;
        let namespace = match object["metadata"]["namespace"].as_str() {
            _ if !resource.namespaced => String::new(),
            given => given.unwrap_or(NAMESPACE).to_owned(),
        };
        if self.state.settings.has_fallback && !resource::is_cozystack_group(&resource.group) {
            let message =
                format!("{kind} lives on the fallback server; create it through a client");
            return Err(Refusal::new(400, message));
        }
        admission::check_envelope(&mut object, &resource, &namespace, "")?;
        self.require_namespace(&namespace)?;
        match &resource.view {
            View::Application(definition) => self.seed_application(&resource, definition, object),
            View::Plain | View::TenantSecret => self.seed_object(&resource, object),
            _ => Err(Refusal::new(
                405,
                format!("{} is a view of other objects", resource.kind),
            )),
        }
    }
}
