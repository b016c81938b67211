//! Logging in to the cluster through OIDC.

use std::collections::HashMap;

use crate::{
    common::oidc,
    engine::{BuiltinRule, Context},
};

pub(super) const OIDC_PLATFORM: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-platform",
    "`oidc.mode` is System, and the given facts say that OIDC is off",
    oidc_platform,
)
.when_written("oidc");

fn oidc_platform(cx: &Context<'_>) {
    oidc::check_platform(cx);
}

pub(super) const OIDC_CUSTOM_BOTH: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-custom-both",
    "CustomConfig has both `config` and `secretRef.name`",
    oidc_custom_both,
)
.when_written("oidc");

fn oidc_custom_both(cx: &Context<'_>) {
    oidc::report_source_count(cx, 2);
}

pub(super) const OIDC_CUSTOM_MISSING: BuiltinRule = BuiltinRule::error(
    "k8s.oidc-custom-missing",
    "CustomConfig has neither `config` nor `secretRef.name`",
    oidc_custom_missing,
)
.when_written("oidc");

fn oidc_custom_missing(cx: &Context<'_>) {
    oidc::report_source_count(cx, 0);
}

pub(super) const OIDC_USER_CONFLICT: BuiltinRule = BuiltinRule::warning(
    "later.oidc-user-conflict",
    "One OIDC user has both roles",
    oidc_user_conflict,
)
.when_written("oidc");

fn oidc_user_conflict(cx: &Context<'_>) {
    let mut roles = HashMap::new();
    cx.for_each("oidc.users[]", |user| {
        let role = user.field("role").as_str();
        let first = *roles.entry(user.field("email").as_str()).or_insert(role);
        user.report_if(
            first != role && oidc::is_enabled(cx),
            "this user already has the other role; keep one",
        );
    });
}

pub(super) const OIDC_IGNORED: BuiltinRule = BuiltinRule::warning(
    "k8s.oidc-ignored",
    "`oidc.users` or `oidc.customConfig` is set in a mode that ignores it",
    oidc_ignored,
)
.when_written("oidc");

fn oidc_ignored(cx: &Context<'_>) {
    if !oidc::is_enabled(cx) {
        cx.report_ignored(&["oidc.users"], "while `oidc.mode` is None");
    }
    if cx.field("oidc.mode").as_str() != "CustomConfig" {
        let fields = [
            "oidc.customConfig.config",
            "oidc.customConfig.secretRef.name",
        ];
        cx.report_ignored(&fields, "unless `oidc.mode` is CustomConfig");
    }
}

pub(super) const OIDC_USER_COUNT: BuiltinRule = BuiltinRule::warning(
    "k8s.oidc-user-count",
    "There are 240 or more OIDC users",
    oidc_user_count,
)
.when_written("oidc");

fn oidc_user_count(cx: &Context<'_>) {
    let are_many = cx.field("oidc.users").items().count() >= 240 && oidc::is_enabled(cx);
    cx.report_at(
        "oidc.users",
        are_many,
        "with 240 or more users the release fails; list fewer, or upgrade the platform",
    );
}
