use serde_json::Value;

use crate::{
    Error, ObjectId,
    transport::{Transport, Url},
};

/// The one place where a tenant can read the platform's version.
const NAMESPACE: &str = "cozy-dashboard";
const CONFIG_MAP: &str = "cozy-dashboard-console-config";
const FIRST_TO_KEEP_FINALIZERS: [u64; 3] = [1, 6, 5];

/// Whether the platform is known to leave Flux's finalizer alone on an update.
pub(crate) async fn keeps_finalizers(transport: &Transport) -> Result<bool, Error> {
    let url = Url::collection("v1", Some(NAMESPACE), "configmaps")?.join(CONFIG_MAP)?;
    let id = ObjectId::new("ConfigMap", NAMESPACE, CONFIG_MAP);
    match transport.get::<Value>(url, &id).await {
        Ok(found) => Ok(found.and_then(|map| version_in(&map)) >= Some(FIRST_TO_KEEP_FINALIZERS)),
        Err(error) if error.is_out_of_reach() => Ok(false),
        Err(error) => Err(error),
    }
}

/// A pre-release has no version here, since it may lack any fix of its release.
fn version_in(config_map: &Value) -> Option<[u64; 3]> {
    let config: Value = serde_json::from_str(config_map["data"]["config.json"].as_str()?).ok()?;
    let numbers = config["version"]
        .as_str()?
        .trim_start_matches('v')
        .split('.');
    let numbers: Option<Vec<u64>> = numbers.map(|number| number.parse().ok()).collect();
    numbers?.try_into().ok()
}
