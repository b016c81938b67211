use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| {
        app.flat(&["haproxy.resources"]);
        if has_caches(app) {
            app.flat(&["nginx.resources"]);
        }
    }),
    needed(|app| app.needs(&["external", "haproxy", "nginx"])),
    pasted(|app| {
        app.paste(Block, &["endpoints[]"]);
        if has_caches(app) {
            app.paste(Plain, &["storageClass"]);
        }
    }),
];

fn has_caches(app: &App<'_>) -> bool {
    app.at("nginx.replicas")
        .number()
        .is_some_and(|count| count > 0.0)
}
