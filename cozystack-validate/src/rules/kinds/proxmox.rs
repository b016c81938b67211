//! The rows on `substrate` that a cluster and a pool share.

use std::net::Ipv4Addr;

use crate::rules::{builtin::Judge, prelude::*};

#[rustfmt::skip]
pub(super) const SUBSTRATE: Builtin = error("substrate.unknown", "`substrate` is neither kubevirt nor proxmox", |app| {
    app.given_texts("substrate", |name| matches!(name, "kubevirt" | "proxmox"), "use kubevirt or proxmox");
}).given("substrate");

#[rustfmt::skip]
pub(super) const SUBSTRATE_FIXED: Builtin = error("substrate.fixed", "An update changes `substrate`", |app| {
    if app.old().is_some_and(|old| (old.at("substrate").text() == "proxmox") != is_used(app)) {
        app.fixed("substrate");
    }
});

#[rustfmt::skip]
pub(super) const DNS_SERVERS: Builtin = error("proxmox.dns-server", "A DNS server is not an IP address", |app| {
    let is_v6 = |text: &str| text.contains(':') && text.chars().all(|c| c == ':' || c.is_ascii_hexdigit());
    let is_address = |text: &str| is_v6(text) || text.parse::<Ipv4Addr>().is_ok();
    if is_used(app) {
        app.texts("proxmox.dnsServers[]", is_address, "write an IP address");
    }
}).given("proxmox");

/// The row for the fields that Proxmox needs. Its judge asks [`is_used`] first.
pub(super) const fn required(judge: Judge) -> Builtin {
    error(
        "proxmox.required",
        "A field that Proxmox needs is empty",
        judge,
    )
}

pub(super) fn is_used(app: &App<'_>) -> bool {
    app.kept("substrate").text() == "proxmox"
}
