// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`BootBox`], and the types of its fields.

use crate::wire::prelude::*;

/// Network boot for bare-metal machines. It must be named `bootbox` and live in `tenant-root`.
///
/// Served by 1.6, 1.7 and next.
pub type BootBox = App<BootBoxSpec>;

block! {
    /// The spec of [`BootBox`].
    pub struct BootBoxSpec {
        /// The machines that may boot from the network.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub machines: Field<Vec<Machine>> = ("machines", with_machines, [Machine]),
        /// The networks, as CIDRs, that may fetch boot files. While `whitelistHTTP` is on, an empty
        /// list lets nobody in.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub whitelist: Field<Vec<String>> = ("whitelist", with_whitelist, [String]),
        /// Serves boot files over HTTP only to the networks in `whitelist`.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub whitelist_http: Field<bool> = ("whitelistHTTP", with_whitelist_http),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.machines[]`.
    pub struct Machine {
        /// The processor's architecture, such as `x86_64`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub arch: Field<String> = ("arch", with_arch),
        /// The name that the machine is given.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub hostname: Field<String> = ("hostname", with_hostname),
        /// The address that DHCP gives it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub ip: Field<MachineAddress> = ("ip", with_ip),
        /// How many seconds its DHCP lease lasts.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub lease_time: Field<i64> = ("leaseTime", with_lease_time),
        /// The hardware addresses by which it is recognised.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub mac: Field<Vec<String>> = ("mac", with_mac, [String]),
        /// The resolvers that DHCP announces to it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name_servers: Field<Vec<String>> = ("nameServers", with_name_servers, [String]),
        /// The NTP servers that DHCP announces to it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub time_servers: Field<Vec<String>> = ("timeServers", with_time_servers, [String]),
        /// Whether it starts through UEFI rather than a BIOS.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub uefi: Field<bool> = ("uefi", with_uefi),
    }
}

block! {
    /// The address that DHCP gives it.
    pub struct MachineAddress {
        /// The machine's own IP address.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub address: Field<String> = ("address", with_address),
        /// Its router.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub gateway: Field<String> = ("gateway", with_gateway),
        /// Its network's mask, such as `255.255.255.0`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub netmask: Field<String> = ("netmask", with_netmask),
    }
}

impl Spec for BootBoxSpec {
    const KIND: &'static str = "BootBox";
    const PLURAL: &'static str = "bootboxes";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["BootBox", "bootboxes", ""],
    &[
        (Release::V1_6, include_str!("schemas/1.6/bootbox.json")),
        (Release::V1_7, include_str!("schemas/1.6/bootbox.json")),
        (Release::Next, include_str!("schemas/1.6/bootbox.json")),
    ],
    &[],
)
.with_facts(include_str!("facts/bootbox.json"))
.with_docs(include_str!("docs/bootbox.json"));
