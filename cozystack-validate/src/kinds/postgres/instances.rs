//! How many instances there are, fixed or by autoscaling.

use crate::engine::{BuiltinRule, Context};

pub(super) const QUORUM: BuiltinRule = BuiltinRule::error(
    "postgres.quorum",
    "`minSyncReplicas` is above `maxSyncReplicas`, or that is not below `replicas`",
    quorum,
)
.when_written("quorum");

fn quorum(cx: &Context<'_>) {
    let [least, most, replicas] = [
        "quorum.minSyncReplicas",
        "quorum.maxSyncReplicas",
        "replicas",
    ]
    .map(|path| count(cx, path));
    cx.report_at(
        "quorum.minSyncReplicas",
        least > most && most >= 0.0,
        "the operator refuses this; use at most `maxSyncReplicas`",
    );
    let is_short = most > 0.0 && most >= replicas && !cx.is_truthy_at("autoscaling.enabled");
    cx.report_at(
        "quorum.maxSyncReplicas",
        is_short,
        "the operator refuses this; use fewer than `replicas`, which counts the primary too",
    );
}

pub(super) const AUTOSCALING_KEDA: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-keda",
    "Autoscaling is on, and the given facts say that KEDA is not installed",
    autoscaling_keda,
)
.when_written("autoscaling");

fn autoscaling_keda(cx: &Context<'_>) {
    let is_missing = cx.facts().keda == Some(false) && cx.is_truthy_at("autoscaling.enabled");
    cx.report_at(
        "autoscaling.enabled",
        is_missing,
        "autoscaling needs KEDA; have the platform's operator install it",
    );
}

pub(super) const AUTOSCALING_BOUNDS: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-bounds",
    "Autoscaling's least instance count is above `maxReplicas`",
    autoscaling_bounds,
)
.when_written("autoscaling");

fn autoscaling_bounds(cx: &Context<'_>) {
    let least = count(cx, "autoscaling.minReplicas")
        .max(count(cx, "quorum.maxSyncReplicas") + 1.0)
        .max(2.0);
    if cx.is_truthy_at("autoscaling.enabled") && least > count(cx, "autoscaling.maxReplicas") {
        let advice = format!(
            "use at least {least}: 2, `minReplicas`, and one more than \
                 `quorum.maxSyncReplicas`"
        );
        cx.field("autoscaling.maxReplicas").report(advice);
    }
}

pub(super) const AUTOSCALING_ADDRESS: BuiltinRule = BuiltinRule::error(
    "postgres.autoscaling-address",
    "`serverAddress` is not a Service of the tenant or an ancestor",
    autoscaling_address,
)
.when_written("autoscaling");

fn autoscaling_address(cx: &Context<'_>) {
    if let Some(namespace) = cx
        .namespace()
        .filter(|_| cx.is_truthy_at("autoscaling.enabled"))
    {
        let advice =
            "name a Service in this namespace, an ancestor's or tenant-root, or leave this empty";
        cx.check_strings(
            "autoscaling.serverAddress",
            |url| url.is_empty() || may_be_service_above(url, namespace),
            advice,
        );
    }
}

pub(super) fn count(cx: &Context<'_>, path: &'static str) -> f64 {
    cx.field(path).as_f64().unwrap_or_default()
}

/// A bare name is a Service of the namespace itself.
fn may_be_service_above(url: &str, namespace: &str) -> bool {
    let address = url.split_once("://").map_or(url, |(_, address)| address);
    let host = address.split([':', '/']).next().unwrap_or_default();
    host.split('.').nth(1).is_none_or(|home| {
        let below = namespace
            .strip_prefix(home)
            .filter(|_| home.starts_with("tenant-"));
        home == "tenant-root" || below.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    })
}
