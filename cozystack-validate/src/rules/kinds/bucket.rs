use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    pasted(|app| {
        app.paste(PlainEnd, &["storagePool"]);
        app.paste_keys(&[PlainMiddle, PlainEnd], "users.*");
    }),
];
