//! Plain HTTP, so that nothing but the simulator is under test.

use std::time::Duration;

use cozystack::{
    Release, catalog,
    sim::{Builder, Installer, NAMESPACE, Personality, Simulator},
};
use http::HeaderMap;
use http_body_util::BodyExt;
use kube::{Client, client::Body};
use serde_json::{Value, json};

pub(crate) const APPS: &str = "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-acme";
pub(crate) const REDISES: &str = "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-acme/redises";
pub(crate) const CACHE: &str =
    "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-acme/redises/cache";
pub(crate) const RELEASES: &str =
    "/apis/helm.toolkit.fluxcd.io/v2/namespaces/tenant-acme/helmreleases";
pub(crate) const EVENTS: &str = "/api/v1/namespaces/tenant-acme/events";
pub(crate) const PODS: &str = "/api/v1/namespaces/tenant-acme/pods";
pub(crate) const MERGE: &str = "application/merge-patch+json";

pub(crate) fn on(release: Release) -> Builder {
    Simulator::builder(catalog::builtin(release))
}

/// A platform on which nothing happens unasked.
pub(crate) fn still(personality: Personality) -> Simulator {
    let builder = on(Release::V1_6).personality(personality);
    builder.installer(Installer::off()).build()
}

pub(crate) fn app(kind: &str, name: &str, spec: Value) -> Value {
    json!({
        "apiVersion": "apps.cozystack.io/v1alpha1", "kind": kind,
        "metadata": {"name": name, "labels": {"made-by": "test"}}, "spec": spec,
    })
}

pub(crate) fn cache(spec: Value) -> Value {
    app("Redis", "cache", spec)
}

pub(crate) fn stored_cache(sim: &Simulator) -> Option<Value> {
    sim.stored("Redis", NAMESPACE, "cache")
}

pub(crate) async fn pass(milliseconds: u64) {
    tokio::time::sleep(Duration::from_millis(milliseconds)).await;
}

/// Null if the object lacks it.
pub(crate) fn condition<'a>(object: &'a Value, kind: &str) -> &'a Value {
    let mut conditions = object["status"]["conditions"]
        .as_array()
        .into_iter()
        .flatten();
    (conditions.find(|each| each["type"] == kind)).unwrap_or(&Value::Null)
}

pub(crate) fn names(list: &Value) -> Vec<&str> {
    let items = list["items"].as_array().expect("a list").iter();
    items
        .map(|item| item["metadata"]["name"].as_str().unwrap())
        .collect()
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) code: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Value,
}

impl Reply {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        Some(self.headers.get(name)?.to_str().unwrap())
    }
}

pub(crate) struct Events(Body);

impl Events {
    /// All that comes until the watch ends.
    pub(crate) async fn until_end(self) -> kube::Result<Vec<Value>> {
        let bytes = self.0.collect().await?.to_bytes();
        let events = serde_json::Deserializer::from_slice(&bytes).into_iter();
        Ok(events.map(Result::unwrap).collect())
    }

    /// Each event as `ADDED cache`.
    pub(crate) async fn summary(self) -> Vec<String> {
        let line = |event: &Value| {
            let name = event["object"]["metadata"]["name"].as_str().unwrap_or("-");
            format!("{} {name}", event["type"].as_str().unwrap())
        };
        self.until_end().await.unwrap().iter().map(line).collect()
    }
}

pub(crate) trait Wire {
    async fn call(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &Value,
    ) -> kube::Result<Reply>;

    async fn events(&self, path: &str) -> Events;

    async fn try_json(&self, method: &str, path: &str, body: Value) -> kube::Result<Reply> {
        self.call(method, path, "application/json", &body).await
    }

    async fn get(&self, path: &str) -> Reply {
        self.try_json("GET", path, Value::Null).await.unwrap()
    }

    async fn post(&self, path: &str, body: Value) -> Reply {
        self.try_json("POST", path, body).await.unwrap()
    }

    async fn put(&self, path: &str, body: Value) -> Reply {
        self.try_json("PUT", path, body).await.unwrap()
    }

    async fn merge(&self, path: &str, body: Value) -> Reply {
        self.call("PATCH", path, MERGE, &body).await.unwrap()
    }

    async fn delete(&self, path: &str) -> Reply {
        self.try_json("DELETE", path, Value::Null).await.unwrap()
    }
}

impl Wire for Client {
    async fn call(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &Value,
    ) -> kube::Result<Reply> {
        let bytes = match body {
            Value::Null => Vec::new(),
            body => serde_json::to_vec(body).unwrap(),
        };
        let request = http::Request::builder().method(method).uri(path);
        let request = request.header("content-type", content_type);
        let (head, body) = self
            .send(request.body(bytes.into()).unwrap())
            .await?
            .into_parts();
        Ok(Reply {
            code: head.status.as_u16(),
            headers: head.headers,
            body: match &*body.collect_bytes().await? {
                [] => Value::Null,
                bytes => serde_json::from_slice(bytes).unwrap(),
            },
        })
    }

    async fn events(&self, path: &str) -> Events {
        let request = http::Request::get(path).body(Body::empty()).unwrap();
        let response = self.send(request).await.unwrap();
        assert_eq!(response.status(), 200, "{path}");
        Events(response.into_body())
    }
}
