//! From the bytes of a list of pools to typed specs.

use cozystack::{API_VERSION, Observed, kinds::KubernetesNodes};
use kube::core::{DynamicObject, ObjectList};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{
    inputs,
    race::{compare, race, work},
};

const POOLS: usize = 1000;

pub(crate) fn run() {
    let (catalog, pool) = (inputs::catalog(), inputs::pool());
    let served = |n| inputs::as_served(&catalog, &pool, &format!("prod-web{n}"));
    let list = json!({
        "apiVersion": API_VERSION,
        "kind": "KubernetesNodesList",
        "metadata": {"resourceVersion": "482913"},
        "items": (0..POOLS).map(served).collect::<Vec<_>>(),
    });
    let body = list.to_string();
    println!("Decode a list of {POOLS} pools ({} kB)", body.len() / 1000);

    let down_to_specs = || {
        let pools = items::<Observed<KubernetesNodes>>(&body);
        let specs: Vec<_> = pools.iter().map(|pool| pool.spec().unwrap()).collect();
        (pools, specs)
    };
    let with_conditions = || {
        let (pools, specs) = down_to_specs();
        assert!(pools.iter().all(|pool| pool.status().conditions.len() == 3));
        (pools, specs)
    };
    let [specs, statuses, dynamic, plain] = race([
        work(down_to_specs),
        work(with_conditions),
        work(|| items::<DynamicObject>(&body)),
        work(|| items::<plain::Pool>(&body)),
    ]);
    compare("typed specs", specs, ("DynamicObject", dynamic), Some(0.5));
    compare(
        "typed specs",
        specs,
        ("plain Option structs", plain),
        Some(1.1),
    );
    compare(
        "and typed statuses",
        statuses,
        ("DynamicObject", dynamic),
        None,
    );
}

fn items<T: DeserializeOwned + Clone>(body: &str) -> Vec<T> {
    let list: ObjectList<T> = serde_json::from_str(body).unwrap();
    assert_eq!(list.items.len(), POOLS);
    list.items
}

/// What one would write by hand. It skips the status, and loses nulls and unknown keys.
#[allow(dead_code, reason = "the fields are only decoded")]
mod plain {
    use kube::core::ObjectMeta;
    use serde::Deserialize;
    use serde_json::Value;

    #[derive(Clone, Deserialize)]
    pub(super) struct Pool {
        metadata: ObjectMeta,
        spec: Spec,
    }

    macro_rules! structs {
        ($($name:ident { $($(#[$attribute:meta])? $field:ident: $type:ty,)* })*) => {$(
            #[derive(Clone, Deserialize)]
            #[serde(rename_all = "camelCase", deny_unknown_fields)]
            struct $name { $($(#[$attribute])? $field: Option<$type>,)* }
        )*};
    }

    // `deny_unknown_fields` fails the run if these skip anything that the typed model decodes.
    structs! {
        Spec {
            cluster: String,
            disk_size: String,
            gpus: Vec<Gpu>,
            instance_type: String,
            kubelet: Kubelet,
            log_serial_console: bool,
            max_node_provision_time: String,
            max_replicas: i64,
            max_unhealthy: String,
            min_replicas: i64,
            node_startup_timeout: String,
            os_image: OsImage,
            proxmox: Proxmox,
            ready_false_timeout: String,
            ready_unknown_timeout: String,
            resources: Resources,
            roles: Vec<String>,
            storage_class: String,
            substrate: String,
            talos: Talos,
            version: String,
        }
        Gpu { name: String, }
        Kubelet { eviction_hard_memory: String, eviction_soft_memory: String, }
        OsImage { builtin: Value, factory: Value, }
        Proxmox {
            dns_servers: Vec<String>,
            full: bool,
            network: Network,
            pool: String,
            storage: String,
            template_tags: Vec<String>,
        }
        Network { bridge: String, mtu: i64, vlan: i64, }
        Resources { cpu: String, memory: String, }
        Talos {
            #[serde(rename = "imageFactoryCA")]
            image_factory_ca: String,
            #[serde(rename = "imageFactoryURL")]
            image_factory_url: String,
            installer_repository: String,
            registry_mirrors: Value,
            #[serde(rename = "schematicID")]
            schematic_id: String,
            version: String,
        }
    }
}
