use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["resourcesPreset", "tls"])),
    pasted(|app| app.paste(Plain, &["storageClass"])),
];
