//! The outputs of private networks, VPNs and proxies.

use std::collections::BTreeMap;

use cozystack_models::{Sensitive, names::vpc_id};

use super::{Endpoint, endpoint::Protocol, sources::Sources};
use crate::Error;

/// The ids in a VirtualPrivateCloud.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VirtualPrivateCloudOutputs {
    /// Its own id, such as `vpc-2004ce`.
    pub id: String,
    /// Each of `spec.subnets`, by name.
    pub subnets: BTreeMap<String, Subnet>,
}

/// One subnet of a VirtualPrivateCloud.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subnet {
    /// What a machine's `networks` must name, such as `subnet-5594b312`.
    pub id: String,
    /// Its range of addresses, if it was given one.
    pub cidr: Option<String>,
}

pub(super) async fn private_cloud(from: &Sources<'_>) -> Result<VirtualPrivateCloudOutputs, Error> {
    let published = from.config_map("$-subnets").await?;
    let subnet = |name: &str| {
        let entry = |key| {
            published
                .get(&format!("{name}.{key}"))
                .filter(|it| !it.is_empty())
                .cloned()
        };
        let id = entry("ID").ok_or_else(|| from.pending(format!("the subnet {name:?}")))?;
        Ok((
            name.to_owned(),
            Subnet {
                id,
                cidr: entry("CIDR"),
            },
        ))
    };
    let subnets = from.field("subnets").as_array().into_iter().flatten();
    let names = subnets.filter_map(|subnet| subnet["name"].as_str());
    Ok(VirtualPrivateCloudOutputs {
        id: vpc_id(from.namespace(), &from.object().name),
        subnets: names.map(subnet).collect::<Result<_, Error>>()?,
    })
}

/// How to join a VPN.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VPNOutputs {
    /// Each user's `ss://` URL, which holds the password.
    pub urls: BTreeMap<String, Sensitive<String>>,
    /// The address at which the host name in those URLs must point.
    pub external: Endpoint,
}

pub(super) async fn vpn(from: &Sources<'_>) -> Result<VPNOutputs, Error> {
    let mut urls = BTreeMap::new();
    for user in from.user_names() {
        urls.insert(user.to_owned(), from.entry("$-urls", user).await?);
    }
    let external = Protocol::TCP.at(from.address("$-vpn").await?, 40000);
    Ok(VPNOutputs { urls, external })
}

/// How to reach an HTTPCache.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HTTPCacheOutputs {
    /// From inside the cluster.
    pub endpoint: Endpoint,
    /// From outside the cluster, with `external`.
    pub external: Option<Endpoint>,
}

pub(super) async fn http_cache(from: &Sources<'_>) -> Result<HTTPCacheOutputs, Error> {
    Ok(HTTPCacheOutputs {
        endpoint: from.inside("$-haproxy", Protocol::HTTP, 80).await?,
        external: from.outside("$-haproxy", Protocol::HTTP, 80).await?,
    })
}

/// How to reach a TCPBalancer. Its ports are those of the protocols that it is set to pass on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TCPBalancerOutputs {
    /// Its name inside the cluster.
    pub host: String,
    /// Its address from outside the cluster, with `external`.
    pub external_address: Option<String>,
}

pub(super) async fn tcp_balancer(from: &Sources<'_>) -> Result<TCPBalancerOutputs, Error> {
    Ok(TCPBalancerOutputs {
        host: from.host("$-haproxy").await?,
        external_address: from.external_address("$-haproxy").await?,
    })
}
