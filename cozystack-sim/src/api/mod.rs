//! The API server: from a request to its answer, with no waiting.

pub(crate) mod access;
mod admission;
mod applications;
mod discovery;
mod objects;
mod patch;
mod policies;
mod read;
pub(crate) mod refusal;
pub(crate) mod resource;
pub(crate) mod route;
mod selector;
mod syntax;
pub(crate) mod view;
pub(crate) mod watch;

use std::io;

use bytes::Bytes;
use futures::stream::BoxStream;
use serde_json::Value;

use self::{
    access::Caller,
    refusal::Refusal,
    route::{Route, Target, Verb},
    view::View,
};
use crate::{NAMESPACE, Request, store::text, world::World};

/// The limit of kube-apiserver on a request's body.
const MAX_BODY: usize = 3 * 1024 * 1024;

/// A request and who makes it.
pub(crate) struct Call {
    pub(crate) caller: Caller,
    pub(crate) head: http::request::Parts,
    pub(crate) bytes: Bytes,
    pub(crate) request: Request,
    pub(crate) route: Route,
}

impl Call {
    pub(crate) fn new(caller: Caller, head: http::request::Parts, bytes: Bytes) -> Self {
        let query = head.uri.query().unwrap_or_default();
        let request = Request {
            method: head.method.to_string(),
            path: head.uri.path().to_owned(),
            query: query.trim_start_matches('&').to_owned(),
            body: serde_json::from_slice(&bytes).ok(),
            status: None,
        };
        let route = Route::of(&request);
        Self {
            caller,
            head,
            bytes,
            request,
            route,
        }
    }

    fn body(&self) -> Result<&Value, Refusal> {
        if self.bytes.len() > MAX_BODY {
            return Err(Refusal::new(
                413,
                format!("the body is over {MAX_BODY} bytes"),
            ));
        }
        let body = self.request.body.as_ref();
        body.ok_or_else(|| Refusal::new(400, "the simulator takes only JSON as a request's body"))
    }

    fn preconditions(&self) -> &Value {
        &self.request.body.as_ref().unwrap_or(&Value::Null)["preconditions"]
    }
}

pub(crate) enum Content {
    Json(Value),
    Events(BoxStream<'static, io::Result<Bytes>>),
}

pub(crate) struct Answer {
    pub(crate) code: u16,
    pub(crate) content: Content,
    pub(crate) warnings: Vec<String>,
}

impl Answer {
    pub(crate) fn new(code: u16, json: Value) -> Self {
        Self {
            code,
            content: Content::Json(json),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn ok(json: Value) -> Self {
        Self::new(200, json)
    }

    fn deleted(kind: &str, name: &str) -> Self {
        Self::ok(serde_json::json!({
            "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success",
            "details": {"name": name, "kind": kind}, "code": 200,
        }))
    }
}

impl World {
    /// Answers a request that [`World::admit`] has let in.
    pub(crate) fn answer(&mut self, call: &Call) -> Result<Answer, Refusal> {
        let found = match &call.route {
            Route::Objects(target) => return self.answer_for_objects(call, target),
            Route::AccessReview => return self.review_access(call),
            _ if call.request.method != "GET" => return Err(Refusal::method_not_allowed()),
            Route::Version => Some(discovery::version()),
            Route::CoreVersions => Some(discovery::core_versions()),
            Route::Groups => Some(self.registry.group_list()),
            Route::Group(group) => self.registry.group(group),
            Route::Resources { group, version } => self.registry.resource_list(group, version),
            Route::OpenApi(path) => discovery::openapi(&self.catalog, path),
            Route::Unknown => None,
        };
        found.map(Answer::ok).ok_or_else(Refusal::not_served)
    }

    fn answer_for_objects(&mut self, call: &Call, target: &Target) -> Result<Answer, Refusal> {
        let resource = self.registry.find(target).ok_or_else(Refusal::not_served)?;
        let misplaced = resource.namespaced && target.namespace.is_empty();
        match (target.verb, &resource.view) {
            (Verb::Get, _) => self.get(call, &resource, target),
            (Verb::List, _) => self.list(call, &resource, target),
            (Verb::Watch, _) => self.watch(call, &resource, target),
            (Verb::Other, _) => Err(Refusal::method_not_allowed()),
            _ if misplaced || !resource.writable => Err(Refusal::method_not_allowed()),
            (_, View::Application(definition)) => {
                self.write_application(call, &resource, definition, target)
            }
            _ => self.write_object(call, &resource, target),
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
        if self.settings.has_fallback && !resource::is_cozystack_group(&resource.group) {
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
