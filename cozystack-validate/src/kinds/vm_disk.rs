use crate::common::changes::report_refusals;
use crate::engine::patches::since_1_7;
use cozystack_schema::Release;

use crate::engine::{
    BuiltinRule, Context, KindRules, Node, RuleSet,
    amounts::amount,
    interpolation::{
        YAML_UNSAFE,
        YamlPosition::{Plain, PlainEnd},
    },
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(RELATIONS),
    related_kinds: &["VMDisk"],
    shared_fields: &["source"],
    ..KindRules::new("VMDisk", &[RuleSet::new(RULES)])
};

/// The size of the images that the platform ships, which a clone cannot go below from v1.7.2.
const STOCK_IMAGE_BYTES: f64 = (20_u64 << 30) as f64;

const RULES: &[BuiltinRule] = &[
    SINGLE_SOURCE,
    SOURCE_VALUE,
    STORAGE_STRING_ON_UPDATE,
    SOURCE_FIXED.since(Release::V1_7),
    YAML_UNSAFE.checked_by(interpolated_values),
    STORAGE_NUMBER,
    STORAGE_CLASS_FIXED,
    CHANGE_IGNORED,
    BELOW_IMAGE.on(since_1_7(2)),
];

const SINGLE_SOURCE: BuiltinRule = BuiltinRule::error(
    "vm-disk.single-source",
    "A new disk's `source` has several keys",
    single_source,
)
.when_written("source");

fn single_source(cx: &Context<'_>) {
    let are_several = cx.is_create() && cx.field("source").entries().count() > 1;
    cx.report_at(
        "source",
        are_several,
        "keep one of `image`, `http`, `upload` and `disk`",
    );
}

const SOURCE_VALUE: BuiltinRule = BuiltinRule::error(
    "vm-disk.source-value",
    "A new disk's source has an empty name or URL",
    source_value,
)
.when_written("source");

fn source_value(cx: &Context<'_>) {
    for field in ["source.image.name", "source.http.url", "source.disk.name"]
        .into_iter()
        .filter(|_| cx.is_create())
    {
        cx.check_strings(
            field,
            |text| !text.is_empty(),
            "say where the disk's data comes from",
        );
    }
}

const STORAGE_STRING_ON_UPDATE: BuiltinRule = BuiltinRule::error(
    "vm-disk.storage-string-on-update",
    "An existing disk's `storage` is a number",
    storage_string_on_update,
)
.when_written("storage");

fn storage_string_on_update(cx: &Context<'_>) {
    cx.report_at(
        "storage",
        !cx.is_create() && has_numeric_size(cx),
        NEEDS_UNIT,
    );
}

const SOURCE_FIXED: BuiltinRule = BuiltinRule::error(
    "vm-disk.source-fixed",
    "An update changes `source`",
    source_fixed,
);

fn source_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("vm-disk.source-fixed"));
}

fn interpolated_values(cx: &Context<'_>) {
    if cx.is_create() {
        cx.interpolate(Plain, &["source.http.url", "storageClass"]);
        cx.interpolate(PlainEnd, &["source.image.name", "source.disk.name"]);
    }
}

const STORAGE_NUMBER: BuiltinRule = BuiltinRule::warning(
    "vm-disk.storage-number",
    "A new disk's `storage` is a number, which fails every later update",
    storage_number,
)
.when_written("storage");

fn storage_number(cx: &Context<'_>) {
    cx.report_at(
        "storage",
        cx.is_create() && has_numeric_size(cx),
        NEEDS_UNIT,
    );
}

const STORAGE_CLASS_FIXED: BuiltinRule = BuiltinRule::error(
    "vm-disk.storage-class-fixed",
    "An update changes `storageClass`, which is refused or ignored",
    storage_class_fixed,
);

fn storage_class_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("vm-disk.storage-class-fixed"));
}

const CHANGE_IGNORED: BuiltinRule = BuiltinRule::error(
    "vm-disk.change-ignored",
    "An update lowers `storage`, or changes `source` on 1.6",
    change_ignored,
);

fn change_ignored(cx: &Context<'_>) {
    report_refusals(cx, Some("vm-disk.change-ignored"));
}

const BELOW_IMAGE: BuiltinRule = BuiltinRule::warning(
    "vm-disk.below-image",
    "A new disk is smaller than the 20Gi of a stock image",
    below_image,
)
.when_written("source");

fn below_image(cx: &Context<'_>) {
    let is_small = cx
        .field("storage")
        .value()
        .is_some_and(|size| amount(size) < STOCK_IMAGE_BYTES);
    let advice =
        "a disk smaller than its image is refused, and stock images have 20Gi; use at least that";
    cx.report_at(
        "storage",
        cx.is_create() && cx.is_truthy_at("source.image") && is_small,
        advice,
    );
}

const NEEDS_UNIT: &str =
    "every upgrade of a disk fails on a bare number; write a unit, such as 10Gi";

fn has_numeric_size(cx: &Context<'_>) -> bool {
    cx.field("storage").as_f64().is_some_and(|size| size != 0.0)
}

const RELATIONS: &[BuiltinRule] = &[SOURCE_UNSEEN];

const SOURCE_UNSEEN: BuiltinRule = BuiltinRule::warning(
    "vm-disk.source-unseen",
    "The disk to clone is neither in the set nor among the objects that exist",
    source_unseen,
);

fn source_unseen(cx: &Context<'_>) {
    let source = cx.field("source.disk.name");
    let is_listed = cx
        .facts()
        .options("vmdisk")
        .is_some_and(|disks| disks.contains(source.as_str()));
    source.report_if(
        cx.is_create() && !is_listed && is_unseen(cx, source),
        "no VMDisk of this name is in sight; check the name, or create that disk first",
    );
}

/// Whether a field names a disk that is neither in the set nor among the objects that exist.
pub(super) fn is_unseen(cx: &Context<'_>, disk: Node<'_>) -> bool {
    let name = disk.as_str();
    !name.is_empty()
        && cx
            .neighbours()
            .is_some_and(|(this, all)| all.find("VMDisk", this, name).is_none())
}
