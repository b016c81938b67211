// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`VPN`], and the types of its fields.

use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A Shadowsocks server, with a connection URL for each user.
///
/// Served by 1.6, 1.7 and next.
pub type VPN = App<VPNSpec>;

block! {
    /// The spec of [`VPN`].
    pub struct VPNSpec {
        /// Keeps the clients' own addresses visible to the server. `false` does not make it
        /// private: it gets a load balancer unless `externalIPs` is set.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// Addresses to listen on, in place of a load balancer.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub external_ips: Field<Vec<String>> = ("externalIPs", with_external_ips, [String]),
        /// The server's name in the connection URLs. Empty gives a name under the tenant's domain.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// How many servers run.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// CPU and memory of each server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each server.
        ///
        /// Default: `"t1.nano"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
        /// Accounts by name. Their URLs, passwords included, are in a Secret.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub users: Field<Map<User>> = ("users", with_users),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.users.*`.
    pub struct User {
        /// The account's password, generated if unset. A `"` in it breaks the server's
        /// configuration.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub password: Field<Sensitive<String>> = ("password", with_password),
    }
}

impl Spec for VPNSpec {
    const KIND: &'static str = "VPN";
    const PLURAL: &'static str = "vpns";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["VPN", "vpns", "vpn-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/vpn.json")),
        (Release::V1_7, include_str!("schemas/1.6/vpn.json")),
        (Release::Next, include_str!("schemas/1.6/vpn.json")),
    ],
    &[
        ("users.*.password", Mark::Sensitive),
    ],
)
.with_facts(include_str!("facts/vpn.json"))
.with_docs(include_str!("docs/vpn.json"));
