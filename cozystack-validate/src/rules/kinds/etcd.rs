use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("etcd.name", "The name is not `etcd`", |app| app.must_be_named("etcd")),
    error("etcd.size-string", "`size` is a number", |app| {
        app.report_at("size", app.at("size").number().is_some(), "write the size with a unit, such as 4Gi");
    }).given("size"),
    flat(|app| app.flat(&["resources"])),
    needed(|app| app.needs(&["size"])),
    pasted(|app| app.paste(Plain, &["storageClass"])),
    warning("etcd.size-unit", "`size` is not in Ki, Mi or Gi, which makes the backend's quota 0", |app| {
        let is_read = |size: &str| ["Ki", "Mi", "Gi"].iter().any(|unit| size.ends_with(unit));
        app.texts("size", is_read, "write the size in Mi or Gi; with any other unit etcd's quota comes to 0");
    }).given("size"),
];
