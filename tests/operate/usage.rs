use cozystack::{
    client::WorkloadKind,
    sim::{NAMESPACE, Role},
};
use serde_json::json;

use crate::platform::Platform;

#[tokio::test(start_paused = true)]
async fn each_application_has_its_own_share() {
    let platform = Platform::new();
    let spec = |replicas: u32| json!({"replicas": replicas, "size": "5Gi", "external": true, "resources": {"cpu": 2, "memory": "1Gi"}});
    platform.install("Postgres", "db", spec(3)).await;
    platform.install("Postgres", "db-2", spec(1)).await;
    platform.sim.clear_requests();

    let usage = platform
        .customer("view")
        .namespace(NAMESPACE)
        .usage()
        .await
        .unwrap();
    assert_eq!(platform.sim.requests().len(), 2);
    let db = usage.of("Postgres", "db").unwrap();
    let used = &db.used;
    assert_eq!(
        (used.pods, used.cpu_request_milli, used.memory_request_bytes),
        (3, 600, 3 << 30)
    );
    assert_eq!((used.storage_bytes, used.external_addresses), (15 << 30, 1));
    let volumes = db
        .workloads
        .iter()
        .filter(|each| each.kind == WorkloadKind::Volume);
    assert_eq!(volumes.count(), 3);
    assert_eq!(usage.of("Postgres", "db-2").unwrap().used.pods, 1);
    assert_eq!(json!(usage)["total"]["storageBytes"], 20_i64 << 30);
    assert!(usage.of("Redis", "db").is_none());
}

#[tokio::test(start_paused = true)]
async fn options_are_what_a_field_names() {
    let platform = Platform::new();
    platform.install("VMDisk", "boot", json!({})).await;
    let options = platform.tenant(Role::View).options().await.unwrap();
    let fields = platform
        .sim
        .catalog()
        .require("VMInstance")
        .unwrap()
        .fields();
    let disk = fields
        .iter()
        .find(|field| field.path.to_string() == "disks[].name")
        .unwrap();
    assert_eq!(
        json!(options[disk.options.as_ref().unwrap()])[0]["value"],
        "boot"
    );
    let default = options["storageclass"]
        .iter()
        .find(|class| class.default.get() == Some(&true));
    assert_eq!(default.unwrap().value.as_deref(), Some("replicated"));
}
