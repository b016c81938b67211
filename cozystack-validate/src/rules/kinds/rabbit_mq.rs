use crate::rules::{prelude::*, shapes::ROLE_MEMBERS, syntax::is_made_of};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("rabbitmq.plaintext-closed", "`disableNonTLSListeners` is on beside `users` or `vhosts`", |app| {
        let switch = app.at("tls.disableNonTLSListeners");
        switch.report_if(
            switch.is_set() && has_topology(app.spec),
            "users and vhosts are managed over plaintext; remove them in an earlier update, or turn this off",
        );
    }).given("tls").on(SINCE_1_7),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "version"])),
    pasted(|app| {
        app.paste(Plain, &["storageClass", "users.*.password"]);
        app.paste_keys(&[Plain], "users.*");
        app.each("vhosts.*", |vhost| {
            let has_role = vhost.has("roles.admin") || vhost.has("roles.readonly");
            vhost.paste_keys(if has_role { &[Plain, Quoted] } else { &[Plain] }, "");
            vhost.paste(Quoted, ROLE_MEMBERS);
            // A member also ends its permission's name, with hyphens for its spaces.
            vhost.each_of(ROLE_MEMBERS, |member| member.paste_text(&[PlainEnd], &member.text().replace(char::is_whitespace, "-")));
        });
    }),
    warning("rabbitmq.plaintext-closed-early", "One update removes `users` or `vhosts` and turns `disableNonTLSListeners` on", |app| {
        let is_early = app.has("tls.disableNonTLSListeners") && app.old().is_some_and(has_topology);
        let advice = "users and vhosts are removed over plaintext; remove them first, and turn this on in a later update";
        app.report_at("tls.disableNonTLSListeners", is_early, advice);
    }).given("tls").on(SINCE_1_7),
    warning("rabbitmq.object-name", "A vhost or user, such as `/`, makes no valid object name", |app| {
        for entries in ["vhosts.*", "users.*"] {
            let advice = "this becomes part of an object's name; use letters, digits, `-`, `_` and `.`";
            app.keys(entries, |name| is_made_of(name, "-_. "), advice);
        }
    }),
    super::roles::UNDECLARED.judged_by(|app| app.declared_members("vhosts.*")),
    super::roles::REPEATED.judged_by(|app| app.one_role_each("vhosts.*")),
];

fn has_topology(spec: Node<'_>) -> bool {
    spec.has("users") || spec.has("vhosts")
}
