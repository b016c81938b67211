//! Each kind's hosts, ports and logins. The expected names come from upstream's charts.

use cozystack::{
    Release::{V1_6, V1_7},
    client::outputs::Endpoint,
    kinds::*,
    sim::Role,
};
use serde_json::{Value, json};

use crate::platform::{Platform, outputs_of};

/// The URLs, with `~` for the namespace's part and `LB` for a load balancer's address.
fn urls<'a>(endpoints: impl IntoIterator<Item = &'a Endpoint>) -> Vec<String> {
    let short = |endpoint: &Endpoint| match endpoint.host() {
        address if address.starts_with("198.18.") => endpoint.url().replace(address, "LB"),
        _ => endpoint.url().replace(".tenant-acme.svc", "~"),
    };
    endpoints.into_iter().map(short).collect()
}

fn public_with_user() -> Value {
    json!({"external": true, "users": {"app": {}}})
}

#[tokio::test]
async fn postgres() {
    for release in [V1_6, V1_7] {
        let db = outputs_of::<PostgresSpec>(release, public_with_user()).await;
        assert_eq!(
            urls([
                &db.primary,
                &db.replicas,
                &db.any_instance,
                &db.external.unwrap()
            ]),
            ["postgres-x-rw~", "postgres-x-ro~", "postgres-x-r~", "LB"]
                .map(|host| format!("postgresql://{host}:5432/?sslmode=require"))
        );
        assert_eq!(Vec::from_iter(db.users.keys()), ["app"]);
        assert_eq!(
            db.ca.is_some_and(|pem| pem.starts_with("-----BEGIN")),
            release == V1_7
        );
    }
    let db = outputs_of::<PostgresSpec>(V1_6, json!({})).await;
    assert!(db.users.is_empty() && db.external.is_none());
}

#[tokio::test]
async fn mariadb_changes_its_primary_with_replicas() {
    let one = outputs_of::<MariaDBSpec>(V1_6, json!({"replicas": 1, "external": true})).await;
    assert_eq!(
        urls([&one.primary, &one.external.unwrap()]),
        ["mysql://mariadb-x~:3306", "mysql://LB:3306"]
    );
    assert_eq!(
        (one.replicas, Vec::from_iter(one.users.into_keys())),
        (None, vec!["root".into()])
    );
    let two =
        outputs_of::<MariaDBSpec>(V1_7, json!({"replicas": 2, "tls": {"required": true}})).await;
    assert_eq!(
        urls([&two.primary, &two.replicas.unwrap()]),
        [
            "mysql://mariadb-x-primary~:3306",
            "mysql://mariadb-x-secondary~:3306"
        ]
    );
    assert!(two.primary.uses_tls() && !one.primary.uses_tls());
}

#[tokio::test]
async fn mongodb_as_a_replica_set_and_sharded() {
    let set = outputs_of::<MongoDBSpec>(V1_7, json!({"external": true})).await;
    assert_eq!(
        urls([&set.endpoint]),
        ["mongodb://mongodb-x-rs0~:27017/?authSource=admin&replicaSet=rs0"]
    );
    assert_eq!(
        (set.external.len(), &*set.admin.username),
        (3, "databaseAdmin")
    );
    assert_eq!(
        urls(&set.external[..1]),
        ["mongodb://LB:27017/?authSource=admin&directConnection=true"]
    );
    let sharded =
        outputs_of::<MongoDBSpec>(V1_6, json!({"external": true, "sharding": true})).await;
    assert_eq!(
        urls([&sharded.endpoint].into_iter().chain(&sharded.external)),
        [
            "mongodb://mongodb-x-mongos~:27017/?authSource=admin",
            "mongodb://LB:27017/?authSource=admin"
        ]
    );
}

#[tokio::test]
async fn redis_and_valkey() {
    let spec = json!({"tls": {"enabled": true}, "external": true});
    let new = outputs_of::<RedisSpec>(V1_7, spec.clone()).await;
    assert_eq!(
        urls([
            &new.primary,
            &new.replicas,
            &new.sentinel,
            &new.external.unwrap()
        ]),
        [
            "rediss://rfrm-redis-x~:6379",
            "rediss://rfrs-redis-x~:6379",
            "rediss://rfs-redis-x~:26379",
            "rediss://LB:6379"
        ]
    );
    assert!(new.ca.is_some());
    assert_eq!(new.login.unwrap().username, "default");
    let ignoring_tls = outputs_of::<RedisSpec>(V1_6, spec).await;
    assert_eq!(
        urls([&ignoring_tls.primary]),
        ["redis://rfrm-redis-x~:6379"]
    );
    let open = outputs_of::<ValkeySpec>(V1_7, json!({"authEnabled": false})).await;
    assert_eq!(urls([&open.primary]), ["redis://rfrm-valkey-x~:6379"]);
    assert_eq!((open.login, open.ca), (None, None));
}

#[tokio::test]
async fn the_other_stores() {
    let house = outputs_of::<ClickHouseSpec>(V1_7, json!({"users": {"app": {}}})).await;
    assert_eq!(
        urls([&house.http, &house.native]),
        [
            "http://chendpoint-clickhouse-x~:8123",
            "clickhouse://chendpoint-clickhouse-x~:9000"
        ]
    );
    assert_eq!(Vec::from_iter(house.users.keys()), ["app", "backup"]);

    let spec = json!({"external": true, "dashboards": {"enabled": true}});
    let search = outputs_of::<OpenSearchSpec>(V1_7, spec).await;
    let optional = [
        search.external,
        search.dashboards,
        search.external_dashboards,
    ];
    assert_eq!(
        urls(
            [&search.endpoint]
                .into_iter()
                .chain(optional.iter().flatten())
        ),
        [
            "https://opensearch-x~:9200",
            "https://LB:9200",
            "https://opensearch-x-dashboards~:5601",
            "https://LB:5601"
        ]
    );
    assert!(search.ca.is_some() && search.admin.username == "admin");

    let vectors = outputs_of::<QdrantSpec>(V1_6, json!({"external": true})).await;
    assert_eq!(
        urls([&vectors.http, &vectors.external_grpc.unwrap()]),
        ["https://qdrant-x~:6333", "https://LB:6334"]
    );
    let vault = outputs_of::<OpenBAOSpec>(V1_7, json!({"replicas": 3})).await;
    assert_eq!(
        urls([&vault.endpoint, &vault.active.unwrap()]),
        ["http://openbao-x~:8200", "http://openbao-x-active~:8200"]
    );
    let foundation = outputs_of::<FoundationDBSpec>(V1_7, json!({})).await;
    assert!(foundation.cluster_file.ends_with(":4501"));
}

#[tokio::test]
async fn brokers() {
    let kafka = outputs_of::<KafkaSpec>(V1_7, json!({"external": true})).await;
    assert_eq!(
        urls([&kafka.plain, &kafka.tls, &kafka.external.unwrap()]),
        [
            "plaintext://kafka-x-kafka-bootstrap~:9092",
            "ssl://kafka-x-kafka-bootstrap~:9093",
            "ssl://LB:9094"
        ]
    );
    let rabbit =
        outputs_of::<RabbitMQSpec>(V1_6, json!({"users": {"my_User": {"password": "p"}}})).await;
    assert_eq!(
        urls([&rabbit.amqp, &rabbit.management]),
        ["amqp://rabbitmq-x~:5672", "http://rabbitmq-x~:15672"]
    );
    assert_eq!(rabbit.users["my_User"].password.expose(), "p");
    let rabbit =
        outputs_of::<RabbitMQSpec>(V1_7, json!({"external": true, "tls": {"enabled": true}})).await;
    assert_eq!(
        urls([&rabbit.amqp, &rabbit.external_management.unwrap()]),
        ["amqps://rabbitmq-x~:5671", "https://LB:15671"]
    );
    let nats = outputs_of::<NATSSpec>(V1_7, public_with_user()).await;
    assert_eq!(
        urls([&nats.endpoint, &nats.external.unwrap()]),
        ["tls://nats-x~:4222", "tls://LB:4222"]
    );
    assert!(nats.ca.is_some() && nats.users.contains_key("app"));
}

#[tokio::test]
async fn what_the_ingress_publishes() {
    let bucket = outputs_of::<BucketSpec>(V1_7, json!({"users": {"app": {}}})).await;
    assert_eq!(bucket.web.url(), "https://bucket-x.acme.example.org:443");
    assert_eq!(bucket.users["app"].url, "https://s3.acme.example.org");
    assert_ne!(
        bucket.users["app"].access_key,
        bucket.users["app"].secret_key
    );
    for (host, expected) in [
        ("", "harbor-x.acme.example.org"),
        ("images.example", "images.example"),
    ] {
        let harbor = outputs_of::<HarborSpec>(V1_7, json!({"host": host})).await;
        assert_eq!(harbor.endpoint.host(), expected);
    }
}

#[tokio::test]
async fn machines_and_networks_need_only_the_role_view() {
    let platform = Platform::new(V1_6);
    let tenant = platform.tenant(Role::View);
    platform.seed(
        "VMInstance",
        "x",
        json!({"external": true, "cloudInit": "#cloud-config"}),
    );
    let machine = tenant.apps::<VMInstance>().outputs("x").await.unwrap();
    assert_eq!(
        (&*machine.host, machine.addresses.len()),
        ("vm-instance-x.tenant-acme.svc", 1)
    );
    assert!(machine.external_address.unwrap().starts_with("198.18."));
    platform.seed(
        "VMInstance",
        "x",
        json!({"runStrategy": "Halted", "cloudInit": "#cloud-config"}),
    );
    let halted = tenant.apps::<VMInstance>().outputs("x").await.unwrap();
    assert_eq!((halted.addresses, halted.external_address), (vec![], None));

    platform.seed(
        "VirtualPrivateCloud",
        "x",
        json!({"subnets": [{"name": "a", "cidr": "10.1.0.0/24"}]}),
    );
    let network = tenant
        .apps::<VirtualPrivateCloud>()
        .outputs("x")
        .await
        .unwrap();
    assert_eq!(
        network.subnets["a"].id,
        cozystack::names::subnet_id("tenant-acme", "x", "a")
    );
    assert_eq!(network.subnets["a"].cidr.as_deref(), Some("10.1.0.0/24"));
}

#[tokio::test]
async fn a_vpn_with_fixed_addresses() {
    let spec = json!({"users": {"ann": {}}, "externalIPs": ["192.0.2.7"]});
    let vpn = outputs_of::<VPNSpec>(V1_6, spec).await;
    assert_eq!(vpn.external.to_string(), "192.0.2.7:40000");
    assert!(vpn.urls["ann"].expose().starts_with("ss://"));
}

#[tokio::test]
async fn a_tenant_and_its_modules() {
    let platform = Platform::new(V1_7);
    let modules = json!({"etcd": true, "ingress": true, "monitoring": true, "seaweedfs": true});
    let dev = platform
        .install::<TenantSpec>(modules)
        .outputs("x")
        .await
        .unwrap();
    assert_eq!(
        [&dev.namespace, &dev.domain],
        ["tenant-acme-x", "x.acme.example.org"]
    );

    let client = platform.0.client_as("tenant-acme", Role::Use);
    let inside = cozystack::client::Cozystack::new(client).namespace(&dev.namespace);
    let monitoring = inside
        .apps::<Monitoring>()
        .outputs("monitoring")
        .await
        .unwrap();
    assert_eq!(monitoring.grafana.host(), "grafana.x.acme.example.org");
    let storage = inside
        .apps::<SeaweedFS>()
        .outputs("seaweedfs")
        .await
        .unwrap();
    assert_eq!(storage.s3.host(), "s3.x.acme.example.org");
    let ingress = inside.apps::<Ingress>().outputs("ingress").await.unwrap();
    assert_eq!(ingress.host, "acme-x-ingress-controller.tenant-acme-x.svc");
    let etcd = inside.apps::<Etcd>().outputs("etcd").await.unwrap();
    assert_eq!(etcd.endpoint.url(), "https://etcd.tenant-acme-x.svc:2379");
}
