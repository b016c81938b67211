//! Another API server behind the simulator, for all that is not Cozystack's.

use http_body_util::BodyExt;
use k8s_openapi::api::core::v1::Namespace;
use kube::{Api, api::DeleteParams, api::PostParams};
use serde_json::Value;
use tokio::sync::Mutex;
use tower::BoxError;

use crate::{
    api::{
        ApiServer,
        call::Call,
        resource::is_cozystack_group,
        response::{HttpResponse, Response, encode},
        route::Route,
    },
    controllers::platform::{DASHBOARD, VERSION_CONFIG_MAP},
    state::{NamespaceChange, object::text, tables::NAMESPACES},
};

pub(crate) struct Fallback {
    client: kube::Client,
    /// Held while namespaces are mirrored, so that no request overtakes its namespace.
    mirroring: Mutex<()>,
}

impl Fallback {
    pub(crate) fn new(client: kube::Client) -> Self {
        let mirroring = Mutex::default();
        Self { client, mirroring }
    }

    /// The other server's answer, or `None` if the request is the simulator's own.
    pub(crate) async fn intercept(
        &self,
        server: &std::sync::Mutex<ApiServer>,
        call: &Call,
    ) -> Result<Option<HttpResponse>, BoxError> {
        self.mirror_namespaces(server).await?;
        if matches!(call.route, Route::Groups) {
            return self.merged_groups(server).await.map(Some);
        }
        if is_foreign(call) {
            return self.forward(call).await.map(Some);
        }
        if let Route::Objects(target) = &call.route
            && call.request.is_write()
        {
            self.learn_namespace(server, &target.namespace).await?;
        }
        Ok(None)
    }

    async fn forward(&self, call: &Call) -> Result<HttpResponse, BoxError> {
        let request = http::Request::from_parts(call.head.clone(), call.bytes.clone().into());
        let response = self.client.send(request).await?;
        Ok(response.map(|body| body.map_err(BoxError::from).boxed_unsync()))
    }

    async fn merged_groups(
        &self,
        server: &std::sync::Mutex<ApiServer>,
    ) -> Result<HttpResponse, BoxError> {
        let theirs = self.client.list_api_groups().await?.groups;
        let mut list = ApiServer::lock(server).registry.group_list();
        if let Some(groups) = list["groups"].as_array_mut() {
            groups.retain(|group| is_cozystack_group(text(&group["name"])));
            for group in theirs.iter().filter(|g| !is_cozystack_group(&g.name)) {
                groups.push(serde_json::to_value(group)?);
            }
        }
        encode(Response::ok(list))
    }

    async fn mirror_namespaces(
        &self,
        server: &std::sync::Mutex<ApiServer>,
    ) -> Result<(), BoxError> {
        let _turn = self.mirroring.lock().await;
        let namespaces = Api::<Namespace>::all(self.client.clone());
        // A change leaves the queue only once it is made, since the caller may be cancelled.
        let first = || {
            ApiServer::lock(server)
                .state
                .namespace_changes
                .first()
                .cloned()
        };
        while let Some(change) = first() {
            let outcome = match change {
                NamespaceChange::Created(object) => {
                    let object = serde_json::from_value(object)?;
                    namespaces
                        .create(&PostParams::default(), &object)
                        .await
                        .map(drop)
                }
                NamespaceChange::Deleted(name) => namespaces
                    .delete(&name, &DeleteParams::default())
                    .await
                    .map(drop),
            };
            match outcome {
                Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => {}
                other => other?,
            }
            ApiServer::lock(server).state.namespace_changes.remove(0);
        }
        Ok(())
    }

    /// Lets applications into a namespace that was made on the other server.
    async fn learn_namespace(
        &self,
        server: &std::sync::Mutex<ApiServer>,
        name: &str,
    ) -> Result<(), BoxError> {
        if name.is_empty() || ApiServer::lock(server).state.has_namespace(name) {
            return Ok(());
        }
        let found = Api::<Namespace>::all(self.client.clone())
            .get_opt(name)
            .await?;
        if let Some(namespace) = found.filter(|it| it.metadata.deletion_timestamp.is_none()) {
            ApiServer::lock(server)
                .state
                .upsert(NAMESPACES, serde_json::to_value(namespace)?);
        }
        Ok(())
    }
}

fn is_foreign(call: &Call) -> bool {
    match &call.route {
        Route::Group(group) | Route::Resources { group, .. } => !is_cozystack_group(group),
        Route::OpenApi(path) => !path.contains("cozystack.io"),
        Route::AccessReview => {
            let body = call.request.body.as_ref().unwrap_or(&Value::Null);
            let group = text(&body["spec"]["resourceAttributes"]["group"]);
            call.caller.is_cluster_admin() && !is_cozystack_group(group)
        }
        Route::Objects(target) => {
            let tells_version = target.namespace == DASHBOARD && target.name == VERSION_CONFIG_MAP;
            // Flux's Events are the only evidence of an outcome that a tenant has.
            let reads_events =
                (&*target.group, &*target.plural) == ("", "events") && target.verb.reads();
            !is_cozystack_group(&target.group) && !tells_version && !reads_events
        }
        Route::SubjectReview => false,
        _ => true,
    }
}
