use crate::rules::{pasting::is_retyped, prelude::*, syntax::is_label};

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("openbao.inner-size-unit", "`size` or `storageClass` reads as a number, where the inner chart wants a string", |app| {
        app.each("size", |size| {
            size.report_if(size.number().is_some() || is_retyped(size.text()), "write the size with a unit, such as 10Gi");
        });
        let is_text = |class: &str| !is_retyped(class) && !class.starts_with(['[', '{']);
        app.texts("storageClass", is_text, "YAML does not read this name as a string; use another class");
    }),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset"])),
    pasted(|app| app.paste(Plain, &["storageClass"])),
];

#[rustfmt::skip]
pub(super) const ADDED_IN_1_7: &[Builtin] = &[
    error("openbao.seal-fields", "A static seal lacks its Secret or key id, or one is malformed", |app| {
        if !is_static(app.spec) {
            return;
        }
        app.require(&["seal.secretName", "seal.keyId"], "for a static seal");
        if app.has("seal.previousSecretName") {
            app.require(&["seal.previousKeyId"], "beside `previousSecretName`");
        }
        for secret in ["seal.secretName", "seal.previousSecretName"] {
            let advice = "use at most 52 lower-case letters, digits and inner hyphens";
            app.given_texts(secret, |name| is_label(name) && name.len() <= 52, advice);
        }
        for id in ["seal.keyId", "seal.previousKeyId"] {
            let advice = "use lower-case letters, digits and inner `-`, `.` and `_`";
            app.given_texts(id, |id| is_label(&id.replace(['.', '_'], "-")), advice);
        }
    }).given("seal"),
    error("openbao.seal-change", "An update leaves a static seal, or takes one up without `allowMigration`", |app| {
        let advice = match (app.old().map(is_static), is_static(app.spec)) {
            (Some(true), false) => "a static seal cannot go back to shamir; keep it",
            (Some(false), true) if !app.has("seal.allowMigration") => "set `seal.allowMigration: true` to change the seal",
            _ => return,
        };
        app.at("seal.type").report(advice);
    }),
];

fn is_static(spec: Node<'_>) -> bool {
    spec.at("seal.type").text() == "static"
}
