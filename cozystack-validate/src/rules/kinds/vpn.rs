use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| app.flat(&["resources"])),
    needed(|app| {
        app.needs(&["resourcesPreset"]);
        if !app.has("externalIPs") {
            app.needs(&["external"]);
        }
    }),
    pasted(|app| {
        app.paste(Block, &["users.*.password"]);
        app.paste_keys(&[Quoted, Block], "users.*");
        if app.has("users") {
            app.paste(Quoted, &["host"]);
        }
    }),
    warning("vpn.always-external", "`external` is false, and the VPN still gets a load balancer", |app| {
        let advice = "the VPN gets a load balancer even while this is false; set it to true, or give `externalIPs`";
        app.report_at("external", !app.has("external") && !app.has("externalIPs"), advice);
    }),
    warning("vpn.password-json", "A password holds a double quote or a backslash, and is pasted into JSON", |app| {
        let advice = "the chart pastes this into JSON unescaped; use no double quote or backslash";
        app.texts("users.*.password", |password| !password.contains(['"', '\\']), advice);
    }).given("users"),
];
