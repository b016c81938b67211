//! Discovery, `/version` and OpenAPI.

use std::collections::BTreeSet;

use cozystack_models::{API_VERSION, GROUP, VERSION};
use cozystack_schema::{Catalog, Definition};
use serde_json::{Map, Value, json};

use super::resource::{Registry, Resource};

pub(super) fn version() -> Value {
    json!({
        "major": "1", "minor": "34", "gitVersion": "v1.34.0", "gitCommit": "", "gitTreeState": "clean",
        "buildDate": "1970-01-01T00:00:00Z", "goVersion": "", "compiler": "", "platform": "simulator",
    })
}

pub(super) fn core_versions() -> Value {
    json!({"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []})
}

impl Registry {
    pub(crate) fn group_list(&self) -> Value {
        let names: BTreeSet<_> = self.all().map(|each| each.group.as_str()).collect();
        let named = names.into_iter().filter(|name| !name.is_empty());
        let groups: Vec<_> = named.filter_map(|name| self.group(name)).collect();
        json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": groups})
    }

    pub(super) fn group(&self, name: &str) -> Option<Value> {
        let members = self.all().filter(|each| each.group == name);
        let versions: BTreeSet<_> = members.map(|each| &each.version).collect();
        let versions: Vec<_> = (versions.into_iter())
            .map(|version| json!({"groupVersion": format!("{name}/{version}"), "version": version}))
            .collect();
        Some(json!({
            "kind": "APIGroup", "apiVersion": "v1", "name": name,
            "preferredVersion": versions.first()?, "versions": versions,
        }))
    }

    pub(super) fn resource_list(&self, group: &str, version: &str) -> Option<Value> {
        let members: Vec<_> = self
            .all()
            .filter(|each| each.group == group && each.version == version)
            .collect();
        Some(json!({
            "kind": "APIResourceList", "apiVersion": "v1", "groupVersion": members.first()?.api_version(),
            "resources": members.into_iter().flat_map(entries).collect::<Vec<_>>(),
        }))
    }
}

fn entries(resource: &Resource) -> impl Iterator<Item = Value> {
    let mut entry = json!({
        "name": resource.plural, "singularName": resource.kind.to_lowercase(),
        "namespaced": resource.namespaced, "kind": resource.kind, "verbs": resource.verbs(),
    });
    if resource.is_aggregated() {
        entry["group"] = resource.group.as_str().into();
        entry["version"] = resource.version.as_str().into();
    }
    let status = resource.has_status.then(|| json!({
        "name": format!("{}/status", resource.plural), "singularName": "",
        "namespaced": resource.namespaced, "kind": resource.kind, "verbs": ["get", "patch", "update"],
    }));
    std::iter::once(entry).chain(status)
}

pub(super) fn openapi(catalog: &Catalog, path: &str) -> Option<Value> {
    let document = format!("apis/{API_VERSION}");
    if path == "v3" {
        let url = format!("/openapi/v3/{document}");
        return Some(json!({"paths": {document: {"serverRelativeURL": url}}}));
    }
    (path.strip_prefix("v3/")? == document).then(|| {
        json!({
            "openapi": "3.0.0",
            "info": {"title": "Cozy", "version": "0.1"},
            "paths": catalog.definitions().map(list_path).collect::<Map<_, _>>(),
            "components": {"schemas": catalog.definitions().map(schema).collect::<Map<_, _>>()},
        })
    })
}

fn group_version_kind(definition: &Definition) -> Value {
    json!({"group": GROUP, "version": VERSION, "kind": definition.kind()})
}

fn list_path(definition: &Definition) -> (String, Value) {
    let path = format!(
        "/apis/{API_VERSION}/namespaces/{{namespace}}/{}",
        definition.plural()
    );
    let list = json!({
        "x-kubernetes-action": "list",
        "x-kubernetes-group-version-kind": group_version_kind(definition),
    });
    (path, json!({"get": list}))
}

fn schema(definition: &Definition) -> (String, Value) {
    let mut spec = definition.schema().to_json();
    spec["type"] = "object".into();
    spec["x-kubernetes-preserve-unknown-fields"] = true.into();
    let name = format!(
        "com.github.cozystack.cozystack.pkg.apis.apps.v1alpha1.{}",
        definition.kind()
    );
    let schema = json!({
        "type": "object",
        "properties": {
            "apiVersion": {"type": "string"}, "kind": {"type": "string"},
            "metadata": {"type": "object"}, "spec": spec, "status": {"type": "object"},
        },
        "x-kubernetes-group-version-kind": [group_version_kind(definition)],
    });
    (name, schema)
}
