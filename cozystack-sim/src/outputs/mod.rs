//! The Secrets, Services and ConfigMaps that each kind's chart leaves for its tenant.

mod chart;
mod databases;
mod infrastructure;
mod services;

use std::net::Ipv4Addr;

use serde_json::{Value, json};

use self::chart::Chart;
use crate::{
    store::{ENDPOINT_SLICES, Key, SERVICES},
    world::World,
};

/// Both are in the range that is reserved for tests of networks.
const PUBLIC_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 0);
const INNER_ADDRESSES: Ipv4Addr = Ipv4Addr::new(198, 19, 0, 0);

fn render(chart: &mut Chart) {
    match chart.release.kind.as_str() {
        "BootBox" => chart.service("bootbox", &[("http", 80)], false),
        "Bucket" => services::bucket(chart),
        "ClickHouse" => databases::clickhouse(chart),
        "Etcd" => chart.service("etcd", &[("client", 2379)], false),
        "FoundationDB" => databases::foundationdb(chart),
        "HTTPCache" => chart.service("$-haproxy", &[("http", 80)], chart.is_external()),
        "Harbor" => services::harbor(chart),
        "Info" => infrastructure::info(chart),
        "Ingress" => infrastructure::ingress(chart),
        "Kafka" => services::kafka(chart),
        "Kubernetes" => infrastructure::kubernetes(chart),
        "MariaDB" => databases::mariadb(chart),
        "MongoDB" => databases::mongodb(chart),
        "Monitoring" => infrastructure::monitoring(chart),
        "NATS" => services::nats(chart),
        "OpenBAO" => services::openbao(chart),
        "OpenSearch" => databases::opensearch(chart),
        "Postgres" => databases::postgres(chart),
        "Qdrant" => databases::qdrant(chart),
        "RabbitMQ" => services::rabbitmq(chart),
        "Redis" | "Valkey" => databases::redis(chart),
        "SeaweedFS" => chart.service("seaweedfs-s3", &[("swfs-s3", 8333)], false),
        "TCPBalancer" => infrastructure::tcp_balancer(chart),
        "VMInstance" => infrastructure::virtual_machine(chart),
        "VPN" => infrastructure::vpn(chart),
        "VirtualPrivateCloud" => infrastructure::private_cloud(chart),
        _ => {}
    }
}

impl World {
    /// Brings a release's outputs in line with its installed values.
    pub(crate) fn make_outputs(&mut self, key: &Key) {
        let Some(mut chart) = self
            .releases
            .get(key)
            .and_then(|release| Chart::new(self, release))
        else {
            return;
        };
        render(&mut chart);
        let mut made = Vec::new();
        for (table, mut object) in chart.into_objects() {
            self.assign_addresses(table, &mut object);
            made.push((table, Key::of(&object).name));
            self.upsert(table, object);
        }
        let Some(release) = self.releases.get_mut(key) else {
            return;
        };
        let before = std::mem::replace(&mut release.outputs, made);
        for (table, name) in before.iter().filter(|each| !release.outputs.contains(each)) {
            self.store.remove(table, &Key::new(&key.namespace, name));
        }
    }

    fn assign_addresses(&mut self, table: &str, object: &mut Value) {
        let key = Key::of(object);
        let mut address = |pointer, range: Ipv4Addr| {
            let kept = self
                .store
                .get(table, &key)
                .and_then(|old| old.pointer(pointer))
                .cloned();
            kept.unwrap_or_else(|| {
                let host = u32::from(self.next_address());
                Ipv4Addr::from_bits(range.to_bits() + host)
                    .to_string()
                    .into()
            })
        };
        if table == ENDPOINT_SLICES {
            let ip = address("/endpoints/0/addresses/0", INNER_ADDRESSES);
            object["endpoints"] = json!([{"addresses": [ip], "conditions": {"ready": true}}]);
        } else if table == SERVICES && object["spec"]["type"] == "LoadBalancer" {
            let ip = address("/status/loadBalancer/ingress/0/ip", PUBLIC_ADDRESSES);
            object["status"]["loadBalancer"]["ingress"] = json!([{"ip": ip}]);
        }
    }
}
