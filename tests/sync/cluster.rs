//! A namespace of its own on the real server, and the requests that reach it.

use std::sync::{Arc, Mutex};

use cozystack::client::sync::{Inventory, Syncer};
use http::Request;
use kube::client::{Body, ClientBuilder};
use serde_json::{Value, json};
use tower::util::MapRequestLayer;

use crate::{
    support::{apiserver::ApiServer, example::Outcome},
    watched::syncer,
};

pub(crate) struct Cluster {
    pub(crate) home: String,
    /// The test's own client, whose requests are not recorded.
    pub(crate) client: kube::Client,
    recorded: kube::Client,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Cluster {
    pub(crate) async fn new(stem: &str) -> Self {
        Self::on(ApiServer::shared(), stem).await
    }

    pub(crate) async fn on(server: &ApiServer, stem: &str) -> Self {
        let requests = Arc::<Mutex<Vec<_>>>::default();
        let log = requests.clone();
        let record = MapRequestLayer::new(move |request: Request<Body>| {
            let line = format!("{} {}", request.method(), request.uri());
            log.lock().unwrap().push(line);
            request
        });
        let builder = ClientBuilder::try_from(server.config().await).unwrap();
        Self {
            home: server.namespace(stem).await,
            client: server.client().await,
            recorded: builder.with_layer(&record).build(),
            requests,
        }
    }

    pub(crate) fn syncer_of(&self, inventory: Inventory) -> Syncer {
        syncer(self.recorded.clone(), inventory)
    }

    /// The sync of the set of this name, with its inventory in a ConfigMap.
    pub(crate) fn syncer(&self, name: &str) -> Syncer {
        self.syncer_of(Inventory::config_map(&self.home, name))
    }

    /// The syncers' requests since the last call, other than reads and access reviews.
    pub(crate) fn take_writes(&self) -> Vec<String> {
        let mut requests = std::mem::take(&mut *self.requests.lock().unwrap());
        requests.retain(|it| !it.starts_with("GET") && !it.contains("/apis/authorization"));
        requests
    }

    /// Like [`take_writes`](Self::take_writes), without the dry runs.
    pub(crate) fn take_stores(&self) -> Vec<String> {
        let mut writes = self.take_writes();
        writes.retain(|request| !request.contains("dryRun=All"));
        writes
    }

    /// Where an object is served. One that needs a namespace and names none is in the test's.
    fn path(&self, object: &Value) -> String {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let (version, kind) = (text(&object["apiVersion"]), text(&object["kind"]));
        let root = if version == "v1" { "api" } else { "apis" };
        let place = match object["metadata"]["namespace"].as_str() {
            _ if [
                "Namespace",
                "CustomResourceDefinition",
                "ClusterRole",
                "APIService",
            ]
            .contains(&&*kind) =>
            {
                String::new()
            }
            given => format!("namespaces/{}/", given.unwrap_or(&self.home)),
        };
        let (plural, name) = (kind.to_lowercase() + "s", text(&object["metadata"]["name"]));
        format!("/{root}/{version}/{place}{plural}/{name}")
    }

    pub(crate) async fn get(&self, object: &Value) -> Option<Value> {
        let request = Request::get(self.path(object)).body(Vec::new()).unwrap();
        match self.client.request(request).await {
            Err(kube::Error::Api(status)) if status.code == 404 => None,
            found => Some(found.unwrap()),
        }
    }

    /// Whether it exists and is not being deleted.
    pub(crate) async fn has(&self, object: &Value) -> bool {
        let found = self.get(object).await;
        found.is_some_and(|it| it["metadata"]["deletionTimestamp"].is_null())
    }

    /// Another tool's forced server-side apply. An object with a status goes to that subresource.
    pub(crate) async fn put(&self, manager: &str, object: &Value) {
        let part = if object["status"].is_null() {
            ""
        } else {
            "/status"
        };
        let url = format!(
            "{}{part}?fieldManager={manager}&force=true",
            self.path(object)
        );
        let request = Request::patch(url).header("content-type", "application/apply-patch+yaml");
        let request = request.body(object.to_string().into_bytes()).unwrap();
        self.client.request::<Value>(request).await.unwrap();
    }

    /// Runs a command of kubectl on these objects, against the shared server.
    pub(crate) fn kubectl(&self, command: &str, objects: &[Value]) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        std::fs::write(&file, list.to_string()).unwrap();
        let mut kubectl = ApiServer::shared().kubectl();
        kubectl
            .args(command.split(' '))
            .args(["--namespace", &self.home, "--filename"]);
        let outcome = Outcome::of(kubectl.arg(file.path()));
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }

    /// The keys of a ConfigMap inventory.
    pub(crate) async fn listed(&self, name: &str) -> Vec<String> {
        let stored = self.get(&crate::manifests::config_map(name, "")).await;
        let entries = stored.unwrap()["data"].as_object().cloned();
        entries.into_iter().flatten().map(|(key, _)| key).collect()
    }
}
