// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`TCPBalancer`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// An HAProxy that spreads TCP connections over a list of servers.
///
/// Served by 1.6, 1.7 and next.
pub type TCPBalancer = App<TCPBalancerSpec>;

block! {
    /// The spec of [`TCPBalancer`].
    pub struct TCPBalancerSpec {
        /// Puts HAProxy behind a load balancer that outside clients can reach.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// Where connections to ports 80 and 443 go.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub http_and_https: Field<HttpAndHttps> = ("httpAndHttps", with_http_and_https),
        /// How many HAProxy pods run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each HAProxy pod. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each HAProxy pod.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// The networks, as CIDRs, that may connect. It does nothing without `whitelistHTTP`.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub whitelist: Field<Vec<String>> = ("whitelist", with_whitelist, [String]),
        /// Admits only the networks in `whitelist`, which must then have an entry.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub whitelist_http: Field<bool> = ("whitelistHTTP", with_whitelist_http),
    }
    spec_of EMBEDDED;
}

open_enum! {
    /// Whether connections are passed on bare (`tcp`) or with a PROXY header that carries the
    /// client's address.
    ///
    /// A value with no constant is made with `from`.
    pub struct ForwardingMode {
        /// `"tcp"`.
        const TCP = "tcp";
        /// `"tcp-with-proxy"`.
        const TCP_WITH_PROXY = "tcp-with-proxy";
    }
}

block! {
    /// Where connections to ports 80 and 443 go.
    pub struct HttpAndHttps {
        /// The addresses of the servers behind the balancer.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub endpoints: Field<Vec<String>> = ("endpoints", with_endpoints, [String]),
        /// Whether connections are passed on bare (`tcp`) or with a PROXY header that carries the
        /// client's address.
        ///
        /// Default: `"tcp"`. Served by 1.6, 1.7 and next.
        pub mode: Field<ForwardingMode> = ("mode", with_mode),
        /// The ports that those servers listen on.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub target_ports: Field<TargetPorts> = ("targetPorts", with_target_ports),
    }
}

block! {
    /// The ports that those servers listen on.
    pub struct TargetPorts {
        /// Where port 80 leads. A 0 stops port 80 from being served.
        ///
        /// Default: `80`. Served by 1.6, 1.7 and next.
        pub http: Field<i64> = ("http", with_http),
        /// Where port 443 leads.
        ///
        /// Default: `443`. Served by 1.6, 1.7 and next.
        pub https: Field<i64> = ("https", with_https),
    }
}

impl Spec for TCPBalancerSpec {
    const KIND: &'static str = "TCPBalancer";
    const PLURAL: &'static str = "tcpbalancers";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["TCPBalancer", "tcpbalancers", "tcp-balancer-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/tcp_balancer.json")),
        (Release::V1_7, include_str!("schemas/1.6/tcp_balancer.json")),
        (Release::Next, include_str!("schemas/1.6/tcp_balancer.json")),
    ],
    &[],
)
.with_facts(include_str!("facts/tcp_balancer.json"))
.with_docs(include_str!("docs/tcp_balancer.json"));
