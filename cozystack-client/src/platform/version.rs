use cozystack_schema::PlatformVersion;
use serde_json::Value;

use crate::{
    Error, ObjectId,
    transport::{Transport, Url},
};

/// The one place where a tenant can read the platform's version.
const NAMESPACE: &str = "cozy-dashboard";
const CONFIG_MAP: &str = "cozy-dashboard-console-config";

/// `None` if the platform does not tell, or is of a line that this library does not know.
pub(super) async fn read(transport: &Transport) -> Result<Option<PlatformVersion>, Error> {
    let url = Url::collection("v1", Some(NAMESPACE), "configmaps")?.join(CONFIG_MAP)?;
    let id = ObjectId::new("ConfigMap", NAMESPACE, CONFIG_MAP);
    match transport.get::<Value>(url, &id).await {
        Err(error) if error.is_out_of_reach() => Ok(None),
        found => Ok(found?.and_then(|map| version_in(&map))),
    }
}

fn version_in(config_map: &Value) -> Option<PlatformVersion> {
    let config: Value = serde_json::from_str(config_map["data"]["config.json"].as_str()?).ok()?;
    config["version"].as_str()?.parse().ok()
}
