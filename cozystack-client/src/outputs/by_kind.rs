//! Which outputs each kind has, by type and by name.

use cozystack_models::{Application, DynamicApp, kinds};

use super::{Published, brokers, compute, databases, networks, sources::Sources, stores, tenancy};
use crate::Error;

/// A kind that has outputs, or [`DynamicApp`]. It cannot be implemented elsewhere.
pub trait HasOutputs: Application {
    /// What [`Apps::outputs`](crate::Apps::outputs) returns for it.
    type Outputs: Clone + std::fmt::Debug + Send + Sync + 'static;

    #[doc(hidden)]
    fn read(from: &Sources<'_>) -> impl Future<Output = Result<Self::Outputs, Error>> + Send;
}

/// The outputs of an application whose kind is known only at run time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DynamicOutputs {
    /// The typed outputs, if its kind has any.
    pub typed: Option<KindOutputs>,
    /// Its Secrets and Services, also for a third-party kind.
    pub published: Published,
}

impl HasOutputs for DynamicApp {
    type Outputs = DynamicOutputs;

    async fn read(from: &Sources<'_>) -> Result<DynamicOutputs, Error> {
        Ok(DynamicOutputs {
            typed: KindOutputs::read(from).await?,
            published: from.published().await?,
        })
    }
}

macro_rules! outputs {
    ($($kind:ident: $module:ident::$read:ident -> $outputs:ident,)*) => {
        /// The typed outputs of any kind that has some.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum KindOutputs {$(
            #[doc = concat!("Of the kind `", stringify!($kind), "`.")]
            $kind($module::$outputs),
        )*}

        impl KindOutputs {
            async fn read(from: &Sources<'_>) -> Result<Option<Self>, Error> {
                Ok(match from.object().kind.as_str() {
                    $(stringify!($kind) => Some(Self::$kind(kinds::$kind::read(from).await?)),)*
                    _ => None,
                })
            }
        }

        $(impl HasOutputs for kinds::$kind {
            type Outputs = $module::$outputs;

            fn read(from: &Sources<'_>) -> impl Future<Output = Result<Self::Outputs, Error>> + Send {
                $module::$read(from)
            }
        })*
    };
}

outputs! {
    BootBox: tenancy::bootbox -> BootBoxOutputs,
    Bucket: stores::bucket -> BucketOutputs,
    ClickHouse: databases::clickhouse -> ClickHouseOutputs,
    Etcd: tenancy::etcd -> EtcdOutputs,
    FoundationDB: databases::foundationdb -> FoundationDBOutputs,
    HTTPCache: networks::http_cache -> HTTPCacheOutputs,
    Harbor: stores::harbor -> HarborOutputs,
    Info: tenancy::info -> InfoOutputs,
    Ingress: tenancy::ingress -> IngressOutputs,
    Kafka: brokers::kafka -> KafkaOutputs,
    Kubernetes: compute::kubernetes -> KubernetesOutputs,
    MariaDB: databases::mariadb -> MariaDBOutputs,
    MongoDB: databases::mongodb -> MongoDBOutputs,
    Monitoring: tenancy::monitoring -> MonitoringOutputs,
    NATS: brokers::nats -> NATSOutputs,
    OpenBAO: stores::openbao -> OpenBAOOutputs,
    OpenSearch: stores::opensearch -> OpenSearchOutputs,
    Postgres: databases::postgres -> PostgresOutputs,
    Qdrant: stores::qdrant -> QdrantOutputs,
    RabbitMQ: brokers::rabbitmq -> RabbitMQOutputs,
    Redis: stores::redis -> RedisOutputs,
    SeaweedFS: tenancy::seaweedfs -> SeaweedFSOutputs,
    TCPBalancer: networks::tcp_balancer -> TCPBalancerOutputs,
    Tenant: tenancy::tenant -> TenantOutputs,
    VMInstance: compute::virtual_machine -> VMInstanceOutputs,
    VPN: networks::vpn -> VPNOutputs,
    Valkey: stores::redis -> RedisOutputs,
    VirtualPrivateCloud: networks::private_cloud -> VirtualPrivateCloudOutputs,
}
