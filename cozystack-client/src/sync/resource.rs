//! Where the objects of a kind are served.

use std::sync::Arc;

use cozystack_models::{API_VERSION, GROUP};
use cozystack_schema::Definition;
use serde_json::Value;

use super::key::{Key, group_of};
use crate::{Error, transport::Url};

/// The groups that Cozystack's own server answers. It executes a dry run, and records no field managers.
const COZYSTACK_SERVER: [&str; 3] = [GROUP, "core.cozystack.io", "sdn.cozystack.io"];

/// One kind in one API version.
#[derive(Debug)]
pub(crate) struct Resource {
    pub(crate) api_version: String,
    pub(crate) kind: String,
    pub(crate) plural: String,
    pub(crate) is_namespaced: bool,
    /// Whether its objects can be listed and deleted, as all that are stored can.
    pub(crate) is_stored: bool,
    /// Whether its CRD says that a controller reports on each object.
    pub(crate) reports_status: bool,
}

/// An object, and where it is served.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) key: Key,
    pub(crate) resource: Arc<Resource>,
}

impl Resource {
    /// What a CustomResourceDefinition is going to serve.
    pub(crate) fn defined_by(crd: &Value) -> Vec<Arc<Self>> {
        let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
        let resource = |version: &Value| {
            let (group, name) = (spec["group"].as_str()?, version["name"].as_str()?);
            Some(Arc::new(Self {
                api_version: format!("{group}/{name}"),
                kind: names["kind"].as_str()?.to_owned(),
                plural: names["plural"].as_str()?.to_owned(),
                is_namespaced: spec["scope"] != "Cluster",
                is_stored: true,
                reports_status: has_readiness_column(version),
            }))
        };
        let versions = spec["versions"].as_array().into_iter().flatten();
        let served = versions.filter(|version| version["served"] == true);
        served.filter_map(resource).collect()
    }

    pub(crate) fn of_applications(definition: &Definition) -> Arc<Self> {
        Arc::new(Self {
            api_version: API_VERSION.to_owned(),
            kind: definition.kind().to_owned(),
            plural: definition.plural().to_owned(),
            is_namespaced: true,
            is_stored: true,
            reports_status: false,
        })
    }

    pub(crate) fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    pub(crate) fn has_server_side_apply(&self) -> bool {
        !COZYSTACK_SERVER.contains(&self.group())
    }

    /// Its objects in a namespace or, with `""`, in the whole cluster.
    pub(crate) fn collection(&self, namespace: &str) -> Result<Url, Error> {
        let namespace = Some(namespace).filter(|namespace| !namespace.is_empty());
        Url::collection(&self.api_version, namespace, &self.plural)
    }

    pub(crate) fn key_of(&self, object: &Value) -> Key {
        let field = |name| object["metadata"][name].as_str().unwrap_or_default();
        Key::new(self.group(), &self.kind, field("namespace"), field("name"))
    }
}

impl Target {
    pub(crate) fn url(&self) -> Result<Url, Error> {
        let collection = self.resource.collection(&self.key.namespace)?;
        collection.join(&self.key.name)
    }
}

/// The group and kind that a CustomResourceDefinition defines.
pub(crate) fn defined_kind(crd: &Value) -> (&str, &str) {
    let [group, kind] = [&crd["spec"]["group"], &crd["spec"]["names"]["kind"]].map(Value::as_str);
    (group.unwrap_or_default(), kind.unwrap_or_default())
}

/// Whether `kubectl get` shows the phase or the `Ready` condition of a CRD's version. Many kinds
/// declare a status that nothing ever writes, so the subresource alone says nothing.
fn has_readiness_column(version: &Value) -> bool {
    let columns = version["additionalPrinterColumns"]
        .as_array()
        .into_iter()
        .flatten();
    let mut paths = columns.filter_map(|column| column["jsonPath"].as_str());
    paths.any(|path| {
        let is_ready = ["\"Ready\"", "'Ready'"].iter().any(|it| path.contains(it));
        path == ".status.phase" || path.starts_with(".status.conditions") && is_ready
    })
}
