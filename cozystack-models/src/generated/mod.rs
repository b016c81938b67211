// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

pub mod bootbox;
pub mod bucket;
pub mod clickhouse;
pub mod compute_plane;
pub mod etcd;
pub mod external_dns;
pub mod foundationdb;
pub mod harbor;
pub mod http_cache;
pub mod info;
pub mod ingress;
pub mod kafka;
pub mod kubernetes;
pub mod kubernetes_nodes;
pub mod mariadb;
pub mod mongodb;
pub mod monitoring;
pub mod nats;
pub mod openbao;
pub mod opensearch;
pub mod postgres;
pub mod qdrant;
pub mod rabbitmq;
pub mod redis;
pub mod seaweedfs;
pub mod tcp_balancer;
pub mod tenant;
pub mod valkey;
pub mod virtual_private_cloud;
pub mod vm_disk;
pub mod vm_instance;
pub mod vpn;

pub use bootbox::{BootBox, BootBoxSpec};
pub use bucket::{Bucket, BucketSpec};
pub use clickhouse::{ClickHouse, ClickHouseSpec};
pub use compute_plane::{ComputePlane, ComputePlaneSpec};
pub use etcd::{Etcd, EtcdSpec};
pub use external_dns::{ExternalDNS, ExternalDNSSpec};
pub use foundationdb::{FoundationDB, FoundationDBSpec};
pub use harbor::{Harbor, HarborSpec};
pub use http_cache::{HTTPCache, HTTPCacheSpec};
pub use info::{Info, InfoSpec};
pub use ingress::{Ingress, IngressSpec};
pub use kafka::{Kafka, KafkaSpec};
pub use kubernetes::{Kubernetes, KubernetesSpec};
pub use kubernetes_nodes::{KubernetesNodes, KubernetesNodesSpec};
pub use mariadb::{MariaDB, MariaDBSpec};
pub use mongodb::{MongoDB, MongoDBSpec};
pub use monitoring::{Monitoring, MonitoringSpec};
pub use nats::{NATS, NATSSpec};
pub use openbao::{OpenBAO, OpenBAOSpec};
pub use opensearch::{OpenSearch, OpenSearchSpec};
pub use postgres::{Postgres, PostgresSpec};
pub use qdrant::{Qdrant, QdrantSpec};
pub use rabbitmq::{RabbitMQ, RabbitMQSpec};
pub use redis::{Redis, RedisSpec};
pub use seaweedfs::{SeaweedFS, SeaweedFSSpec};
pub use tcp_balancer::{TCPBalancer, TCPBalancerSpec};
pub use tenant::{Tenant, TenantSpec};
pub use valkey::{Valkey, ValkeySpec};
pub use virtual_private_cloud::{VirtualPrivateCloud, VirtualPrivateCloudSpec};
pub use vm_disk::{VMDisk, VMDiskSpec};
pub use vm_instance::{VMInstance, VMInstanceSpec};
pub use vpn::{VPN, VPNSpec};

mod shared;
pub use shared::*;

pub(crate) static KINDS: &[&crate::wire::Embedded] = &[
    &bootbox::EMBEDDED,
    &bucket::EMBEDDED,
    &clickhouse::EMBEDDED,
    &compute_plane::EMBEDDED,
    &etcd::EMBEDDED,
    &external_dns::EMBEDDED,
    &foundationdb::EMBEDDED,
    &harbor::EMBEDDED,
    &http_cache::EMBEDDED,
    &info::EMBEDDED,
    &ingress::EMBEDDED,
    &kafka::EMBEDDED,
    &kubernetes::EMBEDDED,
    &kubernetes_nodes::EMBEDDED,
    &mariadb::EMBEDDED,
    &mongodb::EMBEDDED,
    &monitoring::EMBEDDED,
    &nats::EMBEDDED,
    &openbao::EMBEDDED,
    &opensearch::EMBEDDED,
    &postgres::EMBEDDED,
    &qdrant::EMBEDDED,
    &rabbitmq::EMBEDDED,
    &redis::EMBEDDED,
    &seaweedfs::EMBEDDED,
    &tcp_balancer::EMBEDDED,
    &tenant::EMBEDDED,
    &valkey::EMBEDDED,
    &virtual_private_cloud::EMBEDDED,
    &vm_disk::EMBEDDED,
    &vm_instance::EMBEDDED,
    &vpn::EMBEDDED,
];

/// Runs a visitor with the type of every built-in kind.
pub fn for_each_kind(visitor: &mut impl crate::kinds::KindVisitor) {
    visitor.visit::<BootBoxSpec>();
    visitor.visit::<BucketSpec>();
    visitor.visit::<ClickHouseSpec>();
    visitor.visit::<ComputePlaneSpec>();
    visitor.visit::<EtcdSpec>();
    visitor.visit::<ExternalDNSSpec>();
    visitor.visit::<FoundationDBSpec>();
    visitor.visit::<HarborSpec>();
    visitor.visit::<HTTPCacheSpec>();
    visitor.visit::<InfoSpec>();
    visitor.visit::<IngressSpec>();
    visitor.visit::<KafkaSpec>();
    visitor.visit::<KubernetesSpec>();
    visitor.visit::<KubernetesNodesSpec>();
    visitor.visit::<MariaDBSpec>();
    visitor.visit::<MongoDBSpec>();
    visitor.visit::<MonitoringSpec>();
    visitor.visit::<NATSSpec>();
    visitor.visit::<OpenBAOSpec>();
    visitor.visit::<OpenSearchSpec>();
    visitor.visit::<PostgresSpec>();
    visitor.visit::<QdrantSpec>();
    visitor.visit::<RabbitMQSpec>();
    visitor.visit::<RedisSpec>();
    visitor.visit::<SeaweedFSSpec>();
    visitor.visit::<TCPBalancerSpec>();
    visitor.visit::<TenantSpec>();
    visitor.visit::<ValkeySpec>();
    visitor.visit::<VirtualPrivateCloudSpec>();
    visitor.visit::<VMDiskSpec>();
    visitor.visit::<VMInstanceSpec>();
    visitor.visit::<VPNSpec>();
}
