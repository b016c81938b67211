use crate::rules::{amounts::amount, prelude::*};

/// The size of the images that the platform ships, which a clone cannot go below from v1.7.2.
const STOCK_IMAGE_BYTES: f64 = (20_u64 << 30) as f64;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("vm-disk.single-source", "A new disk's `source` has several keys", |app| {
        let are_several = app.is_create() && app.at("source").entries().count() > 1;
        app.report_at("source", are_several, "keep one of `image`, `http`, `upload` and `disk`");
    }).given("source"),
    error("vm-disk.source-value", "A new disk's source has an empty name or URL", |app| {
        for field in ["source.image.name", "source.http.url", "source.disk.name"].into_iter().filter(|_| app.is_create()) {
            app.texts(field, |text| !text.is_empty(), "say where the disk's data comes from");
        }
    }).given("source"),
    error("vm-disk.storage-string-on-update", "An existing disk's `storage` is a number", |app| {
        app.report_at("storage", !app.is_create() && has_numeric_size(app), NEEDS_UNIT);
    }).given("storage"),
    error("vm-disk.source-fixed", "An update changes `source`", |app| app.fixed("source")).on(SINCE_1_7),
    needed(|app| app.needs(&["source"])),
    pasted(|app| {
        if app.is_create() {
            app.paste(Plain, &["source.http.url", "storageClass"]);
            app.paste(PlainEnd, &["source.image.name", "source.disk.name"]);
        }
    }),
    warning("vm-disk.storage-number", "A new disk's `storage` is a number, which fails every later update", |app| {
        app.report_at("storage", app.is_create() && has_numeric_size(app), NEEDS_UNIT);
    }).given("storage"),
    warning("vm-disk.storage-class-fixed", "An update changes `storageClass`, which is refused or ignored", |app| {
        app.fixed("storageClass");
    }),
    warning("vm-disk.change-ignored", "An update lowers `storage`, or changes `source` on 1.6", |app| {
        let Some(old) = app.old() else { return };
        let size = |spec: Node<'_>| spec.at("storage").value().map(amount);
        app.report_at("storage", size(app.spec) < size(old), "a disk never shrinks, so this is ignored; keep its size");
        let is_ignored = ONLY_1_6.contains(&app.release()) && app.changes("source");
        app.report_at("source", is_ignored, "an existing disk keeps its source; make a new VMDisk");
    }),
    warning("vm-disk.below-image", "A new disk is smaller than the 20Gi of a stock image", |app| {
        let is_small = app.at("storage").value().is_some_and(|size| amount(size) < STOCK_IMAGE_BYTES);
        let advice = "a disk smaller than its image is refused, and stock images have 20Gi; use at least that";
        app.report_at("storage", app.is_create() && app.has("source.image") && is_small, advice);
    }).given("source").on(SINCE_1_7),
];

const NEEDS_UNIT: &str =
    "every upgrade of a disk fails on a bare number; write a unit, such as 10Gi";

fn has_numeric_size(app: &App<'_>) -> bool {
    app.at("storage").number().is_some_and(|size| size != 0.0)
}
