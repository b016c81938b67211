use crate::common::changes::report_refusals;
use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new(
    "Redis",
    &[
        RuleSet::new(RULES),
        RuleSet::new(ADDED_IN_1_7).since(Release::V1_7),
    ],
);

/// Valkey has these too.
pub(super) const RULES: &[BuiltinRule] = &[NO_VOLUME, NO_PASSWORD];

const NO_VOLUME: BuiltinRule = BuiltinRule::warning(
    "redis.no-volume",
    "`size` is 0 or null, which turns persistence off",
    no_volume,
)
.when_written("size");

fn no_volume(cx: &Context<'_>) {
    cx.report_at(
        "size",
        !cx.is_truthy_at("size"),
        "this gives no volume, so a restart loses all data; write a size",
    );
}

const NO_PASSWORD: BuiltinRule = BuiltinRule::warning(
    "redis.no-password",
    "`authEnabled` is null, which turns the password off",
    no_password,
)
.when_written("authEnabled");

fn no_password(cx: &Context<'_>) {
    let advice =
        "null turns the password off, while reads show true; leave the field out, or set it";
    cx.report_at("authEnabled", cx.field("authEnabled").is_removed(), advice);
}

const ADDED_IN_1_7: &[BuiltinRule] = &[EXTERNAL_NEEDS_TLS, EXTERNAL_FIXED, TLS_FIXED, WRITE_QUORUM];

const EXTERNAL_NEEDS_TLS: BuiltinRule = BuiltinRule::error(
    "redis.external-needs-tls",
    "An instance becomes external without `tls.enabled`",
    external_needs_tls,
)
.when_written("external");

fn external_needs_tls(cx: &Context<'_>) {
    let was_external = cx.old().is_some_and(|old| old.is_truthy_at("external"));
    let is_refused =
        cx.is_truthy_at("external") && !was_external && !cx.is_truthy_at("tls.enabled");
    cx.report_at(
        "external",
        is_refused,
        "an external Redis must be created with `tls.enabled: true`",
    );
}

const EXTERNAL_FIXED: BuiltinRule = BuiltinRule::error(
    "redis.external-fixed",
    "An update turns `external` on",
    external_fixed,
)
.when_written("external");

fn external_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("redis.external-fixed"));
}

const TLS_FIXED: BuiltinRule = BuiltinRule::error(
    "redis.tls-fixed",
    "An update changes `tls.enabled`",
    tls_fixed,
);

fn tls_fixed(cx: &Context<'_>) {
    report_refusals(cx, Some("redis.tls-fixed"));
}

const WRITE_QUORUM: BuiltinRule = BuiltinRule::error(
    "redis.write-quorum",
    "`minReplicasToWrite` is not below `replicas`, or has a `minReplicasMaxLag` of 0",
    write_quorum,
)
.when_written("minReplicasToWrite");

fn write_quorum(cx: &Context<'_>) {
    if let Some(quorum) = cx
        .field("minReplicasToWrite")
        .as_f64()
        .filter(|quorum| *quorum > 0.0)
    {
        let is_too_many = cx
            .field("replicas")
            .as_f64()
            .is_some_and(|replicas| quorum >= replicas);
        cx.report_at(
            "minReplicasToWrite",
            is_too_many,
            "no write could be taken; use fewer than `replicas`",
        );
        let has_no_lag = cx.field("minReplicasMaxLag").as_f64() == Some(0.0);
        cx.report_at(
            "minReplicasMaxLag",
            has_no_lag,
            "0 turns `minReplicasToWrite` off; use 1 or more",
        );
    }
}
