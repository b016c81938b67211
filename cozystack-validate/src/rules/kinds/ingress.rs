use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("ingress.name", "The name is not `ingress`", |app| app.must_be_named("ingress")),
    error("ingress.proxy-protocol-on-host", "`proxyProtocol` is on in the publishing namespace of the given facts", |app| {
        app.report_at("proxyProtocol", app.has("proxyProtocol") && publishes(app), PLATFORM_SWITCH);
    }).given("proxyProtocol"),
    warning("ingress.proxy-protocol-on-root", "`proxyProtocol` is on in `tenant-root`, which publishes unless that was moved", |app| {
        let may_publish = app.facts().publishing_namespace.is_none() && app.namespace() == Some("tenant-root");
        app.report_at("proxyProtocol", app.has("proxyProtocol") && may_publish, PLATFORM_SWITCH);
    }).given("proxyProtocol"),
    error("ingress.cloudflare-with-proxy-protocol", "`cloudflareProxy` is on together with the PROXY protocol", |app| {
        let has_protocol = app.has("proxyProtocol") || app.facts().proxy_protocol == Some(true) && publishes(app);
        let advice = "Cloudflare does not speak the PROXY protocol; turn one of the two off";
        app.report_at("cloudflareProxy", app.has("cloudflareProxy") && has_protocol, advice);
    }).given("cloudflareProxy"),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset"])),
    pasted(|app| app.paste(Quoted, &["whitelist[]"])),
    super::whitelist::ENTRIES,
];

const PLATFORM_SWITCH: &str = "the ingress that faces the outside refuses this; use the platform's `publishing.proxyProtocol`";

fn publishes(app: &App<'_>) -> bool {
    let publishing = app.facts().publishing_namespace.as_deref();
    publishing.is_some() && publishing == app.namespace()
}
