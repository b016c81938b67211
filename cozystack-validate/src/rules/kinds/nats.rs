use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("nats.inner-resolver-volume", "`config.resolver.pvc` is not an object", |app| {
        let volume = app.at("config.resolver.pvc");
        let is_other = volume.is_set() && !volume.value().is_some_and(|volume| volume.is_object());
        volume.report_if(is_other, "write an object here, such as `size: 1Gi`");
    }).given("config"),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "tls", "jetstream", "config"])),
    pasted(|app| {
        app.paste(Plain, &["storageClass"]);
        app.paste(Quoted, &["users.*.password"]);
        app.paste_keys(&[Quoted], "users.*");
    }),
    warning("nats.accounts-with-users", "`config.merge.accounts` is set beside `users`", |app| {
        let has_both = app.at("config.merge.accounts").exists() && app.has("users");
        let advice = "`users` writes the key `accounts` too, and one replaces the other; keep one";
        app.report_at("config.merge.accounts", has_both, advice);
    }).given("config").on(ONLY_1_6),
];
