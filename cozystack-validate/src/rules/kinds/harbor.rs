use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("harbor.whitelist-gateway", "`managementWhitelist` is set, and the given facts say that the tenant uses Gateway API", |app| {
        let is_refused = app.facts().gateway == Some(true) && app.has("managementWhitelist");
        app.report_at("managementWhitelist", is_refused, "Gateway API cannot enforce this list; remove it");
    }).on(SINCE_1_7),
    flat(|app| {
        app.flat(&["core.resources", "registry.resources", "jobservice.resources"]);
        if app.has("trivy.enabled") {
            app.flat(&["trivy.resources"]);
        }
    }),
    needed(|app| {
        app.needs(&["core", "registry", "jobservice", "trivy", "database", "redis"]);
        app.needs(&["core.resourcesPreset", "registry.resourcesPreset", "jobservice.resourcesPreset"]);
        if app.has("trivy.enabled") {
            app.needs(&["trivy.resourcesPreset"]);
        }
    }),
    pasted(|app| {
        app.each("host", |host| host.paste_through(&[PlainEnd], Quoted, host.text()));
        app.each("storageClass", |class| {
            class.paste_text(if app.has("trivy.enabled") { &[Plain, Quoted] } else { &[Plain] }, class.text());
        });
    }),
    super::whitelist::ENTRIES.judged_by(|app| app.addresses("managementWhitelist[]")).on(SINCE_1_7),
];
