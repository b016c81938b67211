// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`VirtualPrivateCloud`], and the types of its fields.

use crate::wire::prelude::*;

/// A private network, made of subnets that virtual machines attach to.
///
/// Served by 1.6, 1.7 and next.
pub type VirtualPrivateCloud = App<VirtualPrivateCloudSpec>;

block! {
    /// The spec of [`VirtualPrivateCloud`].
    pub struct VirtualPrivateCloudSpec {
        /// Other private networks to connect to. Each of them must list this one too.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub peers: Field<Vec<Peer>> = ("peers", with_peers, [Peer]),
        /// Fixed routes for the network's router.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub routes: Field<Vec<Route>> = ("routes", with_routes, [Route]),
        /// The subnets. Machines refer to one by an id derived from its name, so renaming it cuts
        /// them off.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next. Removing or renaming an entry may destroy
        /// the subnet, with the addresses of the machines attached to it.
        pub subnets: Field<Vec<Subnet>> = ("subnets", with_subnets, [Subnet]),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.peers[]`.
    pub struct Peer {
        /// The namespace that the other network is in.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub tenant_namespace: Field<String> = ("tenantNamespace", with_tenant_namespace),
        /// The name of the other network's application.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub vpc_name: Field<String> = ("vpcName", with_vpc_name),
    }
}

block! {
    /// One of `spec.routes[]`.
    pub struct Route {
        /// The range that the route leads to.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub cidr: Field<String> = ("cidr", with_cidr),
        /// The address that such traffic is handed to.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub next_hop_ip: Field<String> = ("nextHopIP", with_next_hop_ip),
    }
}

block! {
    /// One of `spec.subnets[]`.
    pub struct Subnet {
        /// Other ranges, as CIDRs, whose traffic may enter it.
        ///
        /// No default. Served by 1.7 and next.
        pub allow_subnets: Field<Vec<String>> = ("allowSubnets", with_allow_subnets, [String]),
        /// Its address range. Nothing checks that it is well formed or clear of the others.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub cidr: Field<String> = ("cidr", with_cidr),
        /// What the subnet is called. Use each name once.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

impl Spec for VirtualPrivateCloudSpec {
    const KIND: &'static str = "VirtualPrivateCloud";
    const PLURAL: &'static str = "virtualprivateclouds";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["VirtualPrivateCloud", "virtualprivateclouds", "virtualprivatecloud-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/virtual_private_cloud.json")),
        (Release::V1_7, include_str!("schemas/1.7/virtual_private_cloud.json")),
        (Release::Next, include_str!("schemas/1.7/virtual_private_cloud.json")),
    ],
    &[
        ("subnets", Mark::Risks(When::Removed, "the subnet, with the addresses of the machines attached to it")),
    ],
)
.with_facts(include_str!("facts/virtual_private_cloud.json"))
.with_docs(include_str!("docs/virtual_private_cloud.json"));
