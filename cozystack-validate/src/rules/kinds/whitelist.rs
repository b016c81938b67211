//! The rows on `whitelist` that several kinds share.

use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const OFF: Builtin = warning("whitelist.off", "A whitelist is given, and nothing enforces it", |app| {
    let advice = "everyone is let in while `whitelistHTTP` is false; set it to true";
    app.report_at("whitelist", app.has("whitelist") && !app.has("whitelistHTTP"), advice);
}).given("whitelist");

#[rustfmt::skip]
pub(super) const ENTRIES: Builtin = warning("whitelist.entry", "A whitelist's entry is neither an IP address nor a CIDR", |app| {
    app.addresses("whitelist[]");
});
