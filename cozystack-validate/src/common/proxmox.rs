//! The rules on `substrate` that a cluster and a pool share.

use std::net::Ipv4Addr;

use crate::{
    Severity,
    common::changes::report_refusals,
    engine::{BuiltinRule, Context},
};

pub(crate) const SUBSTRATE: BuiltinRule = BuiltinRule::error(
    "substrate.unknown",
    "`substrate` is neither kubevirt nor proxmox",
    unknown,
)
.when_written("substrate");

fn unknown(cx: &Context<'_>) {
    cx.check_nonempty_strings(
        "substrate",
        |name| matches!(name, "kubevirt" | "proxmox"),
        "use kubevirt or proxmox",
    );
}

pub(crate) const SUBSTRATE_FIXED: BuiltinRule =
    BuiltinRule::error("substrate.fixed", "An update changes `substrate`", fixed);

fn fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("substrate.fixed"));
}

pub(crate) const DNS_SERVERS: BuiltinRule = BuiltinRule::error(
    "proxmox.dns-server",
    "A DNS server is not an IP address",
    dns_server,
)
.when_written("proxmox");

fn dns_server(cx: &Context<'_>) {
    let is_v6 =
        |text: &str| text.contains(':') && text.chars().all(|c| c == ':' || c.is_ascii_hexdigit());
    let is_address = |text: &str| is_v6(text) || text.parse::<Ipv4Addr>().is_ok();
    if is_used(cx) {
        cx.check_strings("proxmox.dnsServers[]", is_address, "write an IP address");
    }
}

pub(crate) fn is_used(cx: &Context<'_>) -> bool {
    cx.kept_field("substrate").as_str() == "proxmox"
}

/// Each kind checks its own fields, if Proxmox [`is_used`].
pub(crate) const REQUIRED: BuiltinRule = BuiltinRule::described(
    Severity::Error,
    "proxmox.required",
    "A field that Proxmox needs is empty",
);
