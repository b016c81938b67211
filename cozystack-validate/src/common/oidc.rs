//! The checks on `oidc` that several kinds share.

use crate::engine::Context;

pub(crate) fn is_enabled(cx: &Context<'_>) -> bool {
    matches!(
        cx.spec.field("oidc.mode").as_str(),
        "System" | "CustomConfig"
    )
}

/// Reports `oidc.mode: System` on a platform that is known to have OIDC off.
pub(crate) fn check_platform(cx: &Context<'_>) {
    let is_missing = cx.facts().oidc == Some(false) && cx.field("oidc.mode").as_str() == "System";
    let advice = "the platform has OIDC off; use CustomConfig, or have its operator turn it on";
    cx.report_at("oidc.mode", is_missing, advice);
}

/// Reports a custom OIDC configuration that has this many sources, which is not one.
pub(crate) fn report_source_count(cx: &Context<'_>, wrong: usize) {
    if cx.field("oidc.mode").as_str() == "CustomConfig" {
        let custom = cx.field("oidc.customConfig");
        let sources = ["config", "secretRef.name"]
            .into_iter()
            .filter(|path| custom.is_truthy_at(path));
        let advice = "set exactly one of `config` and `secretRef.name`";
        custom.report_if(sources.count() == wrong, advice);
    }
}
