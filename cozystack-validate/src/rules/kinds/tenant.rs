//! The API server checks most of a tenant itself: see [`api`](crate::rules::api).

use crate::rules::prelude::*;

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    flat(|app| app.flat(&["resourceQuotas"])),
    warning("tenant.quota-key", "A quota's key begins with `requests.` or `limits.`", |app| {
        let is_bare = |key: &str| !key.starts_with("requests.") && !key.starts_with("limits.");
        app.keys("resourceQuotas.*", is_bare, "the chart adds that prefix itself, so this limits nothing; write `cpu` or `memory`");
    }).given("resourceQuotas"),
    warning("tenant.tracing-needs-monitoring", "`tracingCentral` is on without `monitoring`", |app| {
        if !app.has("monitoring") {
            app.ignores(&["tracingCentral"], "unless `monitoring` is true");
        }
    }).given("tracingCentral").on(SINCE_1_7),
];
