use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("bootbox.name", "The name is not `bootbox`", |app| app.must_be_named("bootbox")),
    error("bootbox.namespace", "The namespace is not `tenant-root`", |app| {
        let is_elsewhere = app.namespace().is_some_and(|namespace| namespace != "tenant-root");
        app.metadata("namespace").report_if(is_elsewhere, "a BootBox can only be in tenant-root");
    }),
    pasted(|app| {
        app.each("machines[]", |machine| {
            machine.paste(Plain, &["hostname", "mac[]"]);
            if machine.has("mac") {
                machine.paste(Plain, &["arch"]);
            }
        });
        if app.has("whitelistHTTP") {
            app.paste(Quoted, &["whitelist[]"]);
        }
    }),
    warning("bootbox.whitelist-empty", "The whitelist is on and empty, which lets nobody in", |app| {
        let advice = "an empty whitelist lets nobody in; list the networks, or set `whitelistHTTP: false`";
        app.report_at("whitelist", app.has("whitelistHTTP") && !app.has("whitelist"), advice);
    }),
    super::whitelist::OFF,
    super::whitelist::ENTRIES,
];
