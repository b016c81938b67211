//! Redis, and Valkey, which has the fields of Redis on 1.6.

use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| app.flat(&["resources"])).given("resources"),
    needed(|app| app.needs(&["resourcesPreset", "version"])),
    pasted(|app| {
        if app.has("size") {
            app.paste(Plain, &["storageClass"]);
        }
    }).given("storageClass"),
    warning("redis.no-volume", "`size` is 0 or null, which turns persistence off", |app| {
        app.report_at("size", !app.has("size"), "this gives no volume, so a restart loses all data; write a size");
    }).given("size"),
    warning("redis.no-password", "`authEnabled` is null, which turns the password off", |app| {
        let advice = "null turns the password off, while reads show true; leave the field out, or set it";
        app.report_at("authEnabled", app.at("authEnabled").is_removed(), advice);
    }).given("authEnabled"),
];

/// Only Redis has these.
#[rustfmt::skip]
pub(super) const ADDED_IN_1_7: &[Builtin] = &[
    error("redis.external-needs-tls", "An instance becomes external without `tls.enabled`", |app| {
        let was_external = app.old().is_some_and(|old| old.has("external"));
        let is_refused = app.has("external") && !was_external && !app.has("tls.enabled");
        app.report_at("external", is_refused, "an external Redis must be created with `tls.enabled: true`");
    }).given("external"),
    error("redis.external-fixed", "An update turns `external` on", |app| {
        let is_turned_on = app.has("external") && app.has("tls.enabled") && app.changes("external");
        app.report_at("external", is_turned_on, "this can only be turned on at creation; make a new Redis");
    }).given("external"),
    error("redis.tls-fixed", "An update changes `tls.enabled`", |app| app.fixed("tls.enabled")),
    error("redis.write-quorum", "`minReplicasToWrite` is not below `replicas`, or has a `minReplicasMaxLag` of 0", |app| {
        if let Some(quorum) = app.at("minReplicasToWrite").number().filter(|quorum| *quorum > 0.0) {
            let is_too_many = app.at("replicas").number().is_some_and(|replicas| quorum >= replicas);
            app.report_at("minReplicasToWrite", is_too_many, "no write could be taken; use fewer than `replicas`");
            let has_no_lag = app.at("minReplicasMaxLag").number() == Some(0.0);
            app.report_at("minReplicasMaxLag", has_no_lag, "0 turns `minReplicasToWrite` off; use 1 or more");
        }
    }).given("minReplicasToWrite"),
    flat(|app| app.flat(&["sentinel.resources"])).given("sentinel"),
];
