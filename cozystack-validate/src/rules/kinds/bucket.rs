use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    pasted(|app| {
        app.each("storagePool", |pool| {
            // `-lock` follows it in the bucket's class, and `-readonly` in a reader's.
            let is_followed = app.has("locking") && app.at("users").entries().all(|(_, user)| user.has("readonly"));
            pool.paste(if is_followed { PlainMiddle } else { PlainEnd }, &[""]);
        });
        app.paste_keys(&[PlainMiddle, PlainEnd], "users.*");
    }),
];
