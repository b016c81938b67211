//! The outputs of caches, search engines, vaults, buckets and registries.

use std::collections::BTreeMap;

use cozystack_models::Sensitive;

use super::{Endpoint, Login, endpoint::Protocol, sources::Sources};
use crate::Error;

/// How to reach a Redis or a Valkey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RedisOutputs {
    /// For reads and writes.
    pub primary: Endpoint,
    /// For reads. With one instance nothing answers here.
    pub replicas: Endpoint,
    /// Sentinel.
    pub sentinel: Endpoint,
    /// The primary from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// The user `default`, with `authEnabled`.
    pub login: Option<Login>,
    /// The CA in PEM, with `tls.enabled`.
    pub ca: Option<String>,
}

pub(super) async fn redis(from: &Sources<'_>) -> Result<RedisOutputs, Error> {
    let tls = from.tls_enabled() == Some(true);
    let protocol = Protocol::either(tls, "rediss", "redis");
    Ok(RedisOutputs {
        login: match *from.field("authEnabled") == true {
            true => Some(Login::new(
                "default",
                from.entry("$-auth", "password").await?,
            )),
            false => None,
        },
        ca: from.ca(tls).await?,
        primary: from.inside("rfrm-$", protocol, 6379).await?,
        replicas: from.inside("rfrs-$", protocol, 6379).await?,
        sentinel: from.inside("rfs-$", protocol, 26379).await?,
        external: from.outside("$-external-lb", protocol, 6379).await?,
    })
}

/// How to reach an OpenSearch.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenSearchOutputs {
    /// The REST API.
    pub endpoint: Endpoint,
    /// The same from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
    /// Dashboards, if they are enabled.
    pub dashboards: Option<Endpoint>,
    /// The same from outside the cluster, with `external`.
    pub external_dashboards: Option<Endpoint>,
    /// The administrator. The passwords of `spec.users` are not published.
    pub admin: Login,
    /// The CA in PEM, from 1.7 on, if cert-manager is the issuer.
    pub ca: Option<String>,
}

pub(super) async fn opensearch(from: &Sources<'_>) -> Result<OpenSearchOutputs, Error> {
    let issuer = from.field("tls")["issuer"]
        .as_str()
        .filter(|issuer| !issuer.is_empty());
    let has_ca = issuer.map_or(from.is_external(), |issuer| issuer == "cert-manager");
    let mut outputs = OpenSearchOutputs {
        admin: from.login("$-credentials").await?,
        ca: from.ca(has_ca).await?,
        endpoint: from.inside("$", Protocol::HTTPS, 9200).await?,
        external: from.outside("$-external", Protocol::HTTPS, 9200).await?,
        dashboards: None,
        external_dashboards: None,
    };
    if from.field("dashboards")["enabled"] == true {
        outputs.dashboards = Some(from.inside("$-dashboards", Protocol::HTTPS, 5601).await?);
        outputs.external_dashboards = from
            .outside("$-dashboards-external", Protocol::HTTPS, 5601)
            .await?;
    }
    Ok(outputs)
}

/// How to reach a Qdrant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct QdrantOutputs {
    /// The REST API.
    pub http: Endpoint,
    /// The gRPC API.
    pub grpc: Endpoint,
    /// The REST API from outside the cluster, with `external`.
    pub external_http: Option<Endpoint>,
    /// The gRPC API from outside the cluster, with `external`.
    pub external_grpc: Option<Endpoint>,
    /// For the `api-key` header.
    pub api_key: Sensitive<String>,
    /// The CA in PEM, from 1.7 on, with TLS.
    pub ca: Option<String>,
}

pub(super) async fn qdrant(from: &Sources<'_>) -> Result<QdrantOutputs, Error> {
    let tls = from.tls_enabled().unwrap_or(from.is_external());
    let protocol = Protocol::either(tls, "https", "http");
    let (host, address) = (from.host("$").await?, from.external_address("$").await?);
    Ok(QdrantOutputs {
        http: protocol.at(&host, 6333),
        grpc: protocol.at(host, 6334),
        external_http: address.as_ref().map(|address| protocol.at(address, 6333)),
        external_grpc: address.map(|address| protocol.at(address, 6334)),
        api_key: from.entry("$-apikey", "api-key").await?,
        ca: from.ca(tls).await?,
    })
}

/// How to reach an OpenBAO. No root token or unseal key is published.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenBAOOutputs {
    /// The API and the web interface, on any instance.
    pub endpoint: Endpoint,
    /// The active instance, with more than one replica.
    pub active: Option<Endpoint>,
    /// Any instance from outside the cluster, with `external`.
    pub external: Option<Endpoint>,
}

pub(super) async fn openbao(from: &Sources<'_>) -> Result<OpenBAOOutputs, Error> {
    Ok(OpenBAOOutputs {
        endpoint: from.inside("$", Protocol::HTTP, 8200).await?,
        active: match from.is_replicated() {
            true => Some(from.inside("$-active", Protocol::HTTP, 8200).await?),
            false => None,
        },
        external: from.outside("$", Protocol::HTTP, 8200).await?,
    })
}

/// How to reach a Bucket.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BucketOutputs {
    /// Each of `spec.users`. With none, not even the bucket's name is published.
    pub users: BTreeMap<String, BucketAccess>,
    /// The web interface.
    pub web: Endpoint,
}

/// What an S3 client needs. There is no region.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BucketAccess {
    /// The S3 API, such as `https://s3.example.org`.
    pub url: String,
    /// The bucket's name in S3, which is not the application's.
    pub bucket: String,
    /// The access key's id.
    pub access_key: Sensitive<String>,
    /// The secret key.
    pub secret_key: Sensitive<String>,
}

pub(super) async fn bucket(from: &Sources<'_>) -> Result<BucketOutputs, Error> {
    let mut users = BTreeMap::new();
    for user in from.user_names() {
        let secret = format!("$-{user}-credentials");
        let access = BucketAccess {
            url: format!("https://{}", from.open_entry(&secret, "endpoint").await?),
            bucket: from.open_entry(&secret, "bucketName").await?,
            access_key: from.entry(&secret, "accessKey").await?,
            secret_key: from.entry(&secret, "secretKey").await?,
        };
        users.insert(user.to_owned(), access);
    }
    Ok(BucketOutputs {
        users,
        web: from.site("$").await?,
    })
}

/// How to reach a Harbor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HarborOutputs {
    /// The registry and its web interface, through the ingress.
    pub endpoint: Endpoint,
    /// The administrator, with the password of the first install.
    pub admin: Login,
}

pub(super) async fn harbor(from: &Sources<'_>) -> Result<HarborOutputs, Error> {
    Ok(HarborOutputs {
        admin: Login::new(
            "admin",
            from.entry("$-credentials", "admin-password").await?,
        ),
        endpoint: from.site_or_own_host("$").await?,
    })
}
