//! The registry of kinds that have outputs. Each has a file with its type and a `read` function.

mod bootbox;
mod bucket;
mod clickhouse;
mod etcd;
mod foundationdb;
mod harbor;
mod http_cache;
mod info;
mod ingress;
mod kafka;
mod kubernetes;
mod mariadb;
mod mongodb;
mod monitoring;
mod nats;
mod openbao;
mod opensearch;
mod postgres;
mod qdrant;
mod rabbitmq;
mod redis;
mod seaweedfs;
mod tcp_balancer;
mod tenant;
mod virtual_private_cloud;
mod vm_instance;
mod vpn;

use cozystack_models::kinds;
use serde_json::Value;

pub use self::{
    bootbox::BootBoxOutputs,
    bucket::{BucketAccess, BucketOutputs},
    clickhouse::ClickHouseOutputs,
    etcd::EtcdOutputs,
    foundationdb::FoundationDBOutputs,
    harbor::HarborOutputs,
    http_cache::HTTPCacheOutputs,
    info::InfoOutputs,
    ingress::IngressOutputs,
    kafka::KafkaOutputs,
    kubernetes::KubernetesOutputs,
    mariadb::MariaDBOutputs,
    mongodb::MongoDBOutputs,
    monitoring::MonitoringOutputs,
    nats::NATSOutputs,
    openbao::OpenBAOOutputs,
    opensearch::OpenSearchOutputs,
    postgres::PostgresOutputs,
    qdrant::QdrantOutputs,
    rabbitmq::RabbitMQOutputs,
    redis::RedisOutputs,
    seaweedfs::SeaweedFSOutputs,
    tcp_balancer::TCPBalancerOutputs,
    tenant::TenantOutputs,
    virtual_private_cloud::{Subnet, VirtualPrivateCloudOutputs},
    vm_instance::VMInstanceOutputs,
    vpn::VPNOutputs,
};
use super::{has_outputs::HasOutputs, json::ToJson, sources::Sources};
use crate::Error;

macro_rules! outputs {
    ($($kind:ident: $module:ident::$outputs:ident,)*) => {
        /// The typed outputs of any kind that has some.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum KindOutputs {$(
            #[doc = concat!("Of the kind `", stringify!($kind), "`.")]
            $kind($module::$outputs),
        )*}

        impl KindOutputs {
            pub(super) async fn read(from: &Sources<'_>) -> Result<Option<Self>, Error> {
                Ok(match from.object().kind.as_str() {
                    $(stringify!($kind) => Some(Self::$kind(kinds::$kind::read(from).await?)),)*
                    _ => None,
                })
            }
        }

        impl ToJson for KindOutputs {
            fn to_json(&self, with_secrets: bool) -> Value {
                match self {
                    $(Self::$kind(outputs) => outputs.to_json(with_secrets),)*
                }
            }
        }

        $(impl HasOutputs for kinds::$kind {
            type Outputs = $module::$outputs;

            fn read(from: &Sources<'_>) -> impl Future<Output = Result<Self::Outputs, Error>> + Send {
                $module::read(from)
            }
        })*
    };
}

outputs! {
    BootBox: bootbox::BootBoxOutputs,
    Bucket: bucket::BucketOutputs,
    ClickHouse: clickhouse::ClickHouseOutputs,
    Etcd: etcd::EtcdOutputs,
    FoundationDB: foundationdb::FoundationDBOutputs,
    HTTPCache: http_cache::HTTPCacheOutputs,
    Harbor: harbor::HarborOutputs,
    Info: info::InfoOutputs,
    Ingress: ingress::IngressOutputs,
    Kafka: kafka::KafkaOutputs,
    Kubernetes: kubernetes::KubernetesOutputs,
    MariaDB: mariadb::MariaDBOutputs,
    MongoDB: mongodb::MongoDBOutputs,
    Monitoring: monitoring::MonitoringOutputs,
    NATS: nats::NATSOutputs,
    OpenBAO: openbao::OpenBAOOutputs,
    OpenSearch: opensearch::OpenSearchOutputs,
    Postgres: postgres::PostgresOutputs,
    Qdrant: qdrant::QdrantOutputs,
    RabbitMQ: rabbitmq::RabbitMQOutputs,
    Redis: redis::RedisOutputs,
    SeaweedFS: seaweedfs::SeaweedFSOutputs,
    TCPBalancer: tcp_balancer::TCPBalancerOutputs,
    Tenant: tenant::TenantOutputs,
    VMInstance: vm_instance::VMInstanceOutputs,
    VPN: vpn::VPNOutputs,
    Valkey: redis::RedisOutputs,
    VirtualPrivateCloud: virtual_private_cloud::VirtualPrivateCloudOutputs,
}
