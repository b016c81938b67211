use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("opensearch.node-roles", "Every node role is off", |app| {
        let roles = app.at("nodeRoles");
        let has_role = ["master", "data", "ingest", "ml"].into_iter().any(|role| roles.has(role));
        roles.report_if(roles.exists() && !has_role, "turn on at least one of master, data, ingest and ml");
    }).given("nodeRoles"),
    error("opensearch.issuer-version", "`tls.issuer` is cert-manager on v1", |app| {
        let is_refused = app.at("tls.issuer").text() == "cert-manager" && app.kept("version").text() == "v1";
        app.report_at("tls.issuer", is_refused, "cert-manager needs v2 or later; use `operator`");
    }).given("tls").on(SINCE_1_7),
    error("opensearch.dashboards-name", "Dashboards are on, and the name is over 41 characters, or 32 if external", |app| {
        let limit = if app.has("external") { 32 } else { 41 };
        if app.has("dashboards.enabled") && app.name().len() > limit {
            app.metadata("name").report(format!("with Dashboards on, shorten the name to {limit} characters"));
        }
    }).given("dashboards").on(SINCE_1_7),
    flat(|app| {
        app.flat(&["resources"]);
        if app.has("dashboards.enabled") {
            app.flat(&["dashboards.resources"]);
        }
    }),
    needed(|app| app.needs(&["resourcesPreset", "images", "nodeRoles", "dashboards"])),
    needed(|app| app.needs(&["version"])).on(SINCE_1_7),
    pasted(|app| {
        app.paste(Plain, &["storageClass"]);
        app.paste_keys(&[PlainEnd], "users.*");
    }),
    pasted(|app| app.paste(Plain, &["images.opensearch"])).on(ONLY_1_6),
    warning("opensearch.empty-replaced", "`dashboards.replicas: 0` gives one replica, and `roles: []` gives `readall`", |app| {
        app.each("users.*.roles", |roles| {
            roles.report_if(roles.exists() && !roles.is_set(), "an empty list gives the role `readall`; name the roles");
        });
        let is_zero = app.has("dashboards.enabled") && app.at("dashboards.replicas").number() == Some(0.0);
        app.report_at("dashboards.replicas", is_zero, "0 gives one replica; set `dashboards.enabled: false`");
    }),
];
