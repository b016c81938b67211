use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("tcp-balancer.extra-backend-mode", "The undeclared `kubernetesAndTalos` is no object, or its `mode` is not a known one", |app| {
        let backend = app.at("kubernetesAndTalos");
        backend.report_if(backend.is_set() && backend.entries().next().is_none(), "write an object here");
        let mode = backend.at("mode");
        mode.report_if(mode.is_set() && !matches!(mode.text(), "tcp" | "tcp-with-proxy"), "use tcp or tcp-with-proxy");
    }).given("kubernetesAndTalos"),
    error("tcp-balancer.whitelist-required", "`whitelistHTTP` is on with an empty whitelist", empty_whitelist).on(SINCE_1_7),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "external"])),
    pasted(|app| {
        let [http, https] = ["http", "https"].map(|port| app.at("httpAndHttps.targetPorts").has(port));
        let has_frontend = http || https;
        if has_frontend {
            // With one frontend, nothing need follow an endpoint's line.
            app.paste(if http && https { Block } else { BlockEnd }, &["httpAndHttps.endpoints[]"]);
        }
        if has_frontend && app.has("whitelistHTTP") || app.has("kubernetesAndTalos") {
            app.paste(BlockEnd, &["whitelist[]"]);
        }
    }),
    warning("tcp-balancer.whitelist-empty", "`whitelistHTTP` is on with an empty whitelist, which HAProxy cannot load", empty_whitelist)
        .on(ONLY_1_6),
    super::whitelist::OFF,
    super::whitelist::ENTRIES,
    warning("tcp-balancer.port-zero", "A target port is 0, which drops its frontend", |app| {
        app.each("httpAndHttps.targetPorts.*", |port| {
            port.report_if(port.number() == Some(0.0), "0 drops this frontend, while the Service keeps its port");
        });
    }).given("httpAndHttps"),
];

fn empty_whitelist(app: &App<'_>) {
    if app.has("whitelistHTTP") {
        app.require(&["whitelist"], "while `whitelistHTTP` is true");
    }
}
