//! The rules on `talos` and `nameOverride` that a cluster and a pool share.

use cozystack_schema::Release;

use crate::{
    common::{name_override::NAME_OVERRIDE, workers::RETYPED},
    engine::{
        BuiltinRule, Context,
        interpolation::{
            READS_AS_OTHER_TYPE, YAML_UNSAFE,
            YamlPosition::{Block, Plain, PlainMiddle, PlainStart},
            arrives_retyped,
        },
    },
};

pub(crate) const RULES: &[BuiltinRule] = &[
    NAME_OVERRIDE.when_written("nameOverride"),
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("nameOverride"),
    RETYPED
        .checked_by(retyped_name_override)
        .when_written("nameOverride"),
    YAML_UNSAFE
        .checked_by(interpolated_talos)
        .when_written("talos")
        .before(Release::V1_7),
    VERSION_FORMAT.before(Release::V1_7),
];

fn interpolated_values(cx: &Context<'_>) {
    cx.interpolate(Plain, &["nameOverride"]);
}

fn retyped_name_override(cx: &Context<'_>) {
    cx.check_strings(
        "nameOverride",
        |name| !arrives_retyped(name),
        READS_AS_OTHER_TYPE,
    );
}

fn interpolated_talos(cx: &Context<'_>) {
    cx.interpolate(PlainStart, &["talos.imageFactoryURL"]);
    cx.interpolate(PlainMiddle, &["talos.schematicID", "talos.version"]);
    cx.interpolate(Block, &["talos.installerRepository"]);
}

const VERSION_FORMAT: BuiltinRule = BuiltinRule::warning(
    "talos.version-format",
    "`talos.version` does not begin with `v`",
    version_format,
)
.when_written("talos");

fn version_format(cx: &Context<'_>) {
    let advice = "this goes into the image's URL as it is; write a version such as v1.13.6";
    cx.check_strings("talos.version", |version| version.starts_with('v'), advice);
}
