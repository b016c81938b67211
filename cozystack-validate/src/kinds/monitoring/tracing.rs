//! Trace stores and their collector.

use crate::engine::{BuiltinRule, Context, Node, syntax::is_label};

pub(super) const TRACE_STORES: BuiltinRule = BuiltinRule::error(
    "monitoring.trace-stores",
    "There are several trace stores while the collector is on",
    trace_stores,
)
.when_written("tracingStorages");

fn trace_stores(cx: &Context<'_>) {
    let are_several = cx.field("tracingStorages").items().count() > 1
        && cx.is_truthy_at("tracingCollector.enabled");
    cx.report_at(
        "tracingStorages",
        are_several,
        "keep one store, or turn `tracingCollector` off",
    );
}

pub(super) const TRACE_STORE_NAME: BuiltinRule = BuiltinRule::error(
    "monitoring.trace-store-name",
    "A trace store's name is not a DNS label of at most 42 characters",
    trace_store_name,
)
.when_written("tracingStorages");

fn trace_store_name(cx: &Context<'_>) {
    let advice = "use at most 42 lower-case letters, digits and inner hyphens";
    cx.check_strings(
        "tracingStorages[].name",
        |name| is_label(name) && name.len() <= 42,
        advice,
    );
}

pub(super) const CENTRAL_STORE: BuiltinRule = BuiltinRule::error(
    "monitoring.central-store",
    "Central tracing has no store named `generic` in cluster mode",
    central_store,
)
.when_written("tracingCentralHost");

fn central_store(cx: &Context<'_>) {
    let is_central = |store: Node<'_>| {
        store.key("name").as_str() == "generic" && store.key("mode").as_str() != "single"
    };
    let is_missing = cx.is_truthy_at("tracingCentralHost")
        && !cx.field("tracingStorages").items().any(is_central);
    cx.report_at(
        "tracingCentralHost",
        is_missing,
        "add a trace store named `generic` with `mode: cluster`",
    );
}

pub(super) const COLLECTOR_REPLICAS: BuiltinRule = BuiltinRule::warning(
    "monitoring.collector-replicas",
    "There are over 10 collectors, which central tracing refuses",
    collector_replicas,
)
.when_written("tracingCollector");

fn collector_replicas(cx: &Context<'_>) {
    let are_many = cx
        .field("tracingCollector.replicas")
        .as_f64()
        .is_some_and(|count| count > 10.0);
    cx.report_at(
        "tracingCollector.replicas",
        are_many,
        "a tenant with central tracing may have at most 10",
    );
}

pub(super) const TRACE_DISK_UNIT: BuiltinRule = BuiltinRule::warning(
    "monitoring.trace-disk-unit",
    "`retentionDiskUsageBytes` has a Kubernetes unit",
    trace_disk_unit,
)
.when_written("tracingStorages");

fn trace_disk_unit(cx: &Context<'_>) {
    let advice = "write the unit with a B, such as 8GB or 8GiB";
    cx.check_strings(
        "tracingStorages[].retentionDiskUsageBytes",
        |cap| !cap.ends_with(['i', 'M', 'G', 'T']),
        advice,
    );
}
