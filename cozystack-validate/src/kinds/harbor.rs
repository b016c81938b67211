use cozystack_schema::Release;

use crate::{
    common::whitelist,
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        interpolation::{
            YAML_UNSAFE,
            YamlPosition::{Plain, PlainEnd, Quoted},
        },
    },
};

pub(super) const KIND: KindRules = KindRules::new("Harbor", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    WHITELIST_GATEWAY.since(Release::V1_7),
    YAML_UNSAFE.checked_by(interpolated_values),
    whitelist::ENTRIES
        .checked_by(whitelist_entries)
        .since(Release::V1_7),
];

const WHITELIST_GATEWAY: BuiltinRule = BuiltinRule::error(
    "harbor.whitelist-gateway",
    "`managementWhitelist` is set, and the given facts say that the tenant uses Gateway API",
    whitelist_gateway,
);

fn whitelist_gateway(cx: &Context<'_>) {
    let is_refused = cx.facts().gateway == Some(true) && cx.is_truthy_at("managementWhitelist");
    cx.report_at(
        "managementWhitelist",
        is_refused,
        "Gateway API cannot enforce this list; remove it",
    );
}

fn interpolated_values(cx: &Context<'_>) {
    cx.for_each("host", |host| {
        host.interpolate_through(&[PlainEnd], Quoted, host.as_str())
    });
    cx.for_each("storageClass", |class| {
        class.interpolate_text(
            if cx.is_truthy_at("trivy.enabled") {
                &[Plain, Quoted]
            } else {
                &[Plain]
            },
            class.as_str(),
        );
    });
}

fn whitelist_entries(cx: &Context<'_>) {
    whitelist::check_addresses(cx, "managementWhitelist[]");
}
