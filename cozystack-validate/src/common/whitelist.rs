//! The rules on `whitelist` that several kinds share.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::engine::{BuiltinRule, Context};

pub(crate) const OFF: BuiltinRule = BuiltinRule::warning(
    "whitelist.off",
    "A whitelist is given, and nothing enforces it",
    off,
)
.when_written("whitelist");

fn off(cx: &Context<'_>) {
    let advice = "everyone is let in while `whitelistHTTP` is false; set it to true";
    cx.report_at(
        "whitelist",
        cx.is_truthy_at("whitelist") && !cx.is_truthy_at("whitelistHTTP"),
        advice,
    );
}

pub(crate) const ENTRIES: BuiltinRule = BuiltinRule::warning(
    "whitelist.entry",
    "A whitelist's entry is neither an IP address nor a CIDR",
    entry,
);

fn entry(cx: &Context<'_>) {
    check_addresses(cx, "whitelist[]");
}

/// Reports each item of a list that is neither an IP address nor a CIDR.
pub(crate) fn check_addresses(cx: &Context<'_>, pattern: &'static str) {
    let is_address = |text: &str| text.parse::<IpAddr>().is_ok() || text.parse::<IpNet>().is_ok();
    cx.check_strings(
        pattern,
        is_address,
        "write one IP address or CIDR, such as 192.0.2.0/24",
    );
}
