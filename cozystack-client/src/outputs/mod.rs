//! How to reach an application: its hosts, ports, logins and certificates.
//!
//! [`Apps::outputs`](crate::Apps::outputs) reads them, and
//! [`Apps::wait_outputs`](crate::Apps::wait_outputs) waits for them. Every password, key and URI
//! with a password in it is a [`Sensitive`](cozystack_models::Sensitive), which does not print.

mod brokers;
mod by_kind;
mod calls;
mod compute;
mod databases;
mod endpoint;
mod kubeconfig;
mod networks;
mod published;
mod sources;
mod stores;
mod tenancy;

pub use brokers::{KafkaOutputs, NATSOutputs, RabbitMQOutputs};
pub use by_kind::{DynamicOutputs, HasOutputs, KindOutputs};
pub use compute::{KubernetesOutputs, VMInstanceOutputs};
pub use databases::{
    ClickHouseOutputs, FoundationDBOutputs, MariaDBOutputs, MongoDBOutputs, PostgresOutputs,
};
pub use endpoint::{Endpoint, Login, Users};
pub use kubeconfig::Kubeconfig;
pub use networks::{
    HTTPCacheOutputs, Subnet, TCPBalancerOutputs, VPNOutputs, VirtualPrivateCloudOutputs,
};
pub use published::{Published, PublishedSecret};
pub use stores::{
    BucketAccess, BucketOutputs, HarborOutputs, OpenBAOOutputs, OpenSearchOutputs, QdrantOutputs,
    RedisOutputs,
};
pub use tenancy::{
    BootBoxOutputs, EtcdOutputs, InfoOutputs, IngressOutputs, MonitoringOutputs, SeaweedFSOutputs,
    TenantOutputs,
};
