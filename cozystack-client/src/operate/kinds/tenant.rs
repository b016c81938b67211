use std::collections::BTreeMap;

use cozystack_models::{Application, DynamicApp, Spec, kinds::TenantSpec, names::tenant_namespace};
use cozystack_schema::Quantity;
use serde_json::Value;

use crate::operate::quota::SpecChange;

/// The hard limits that a namespace will have, if its Tenant changes them in the same sync.
pub(in crate::operate) fn planned_quota(
    changes: &[(usize, SpecChange<'_>)],
    namespace: &str,
) -> Option<BTreeMap<String, Quantity>> {
    let owns_namespace = |app: &DynamicApp| {
        app.kind == TenantSpec::KIND
            && tenant_namespace(app.namespace().unwrap_or_default(), app.name())
                .is_ok_and(|own| own == namespace)
    };
    let (_, change) =
        (changes.iter()).find(|(_, change)| change.new.is_some_and(owns_namespace))?;
    let [old, new] = [change.old, change.new]
        .map(|tenant| tenant.map_or(&Value::Null, |tenant| &tenant.spec["resourceQuotas"]));
    let limit = |(key, hard): (&String, _)| {
        let resource = match key.as_str() {
            "cpu" | "memory" => format!("limits.{key}"),
            "storage" => "requests.storage".to_owned(),
            "pods" | "persistentvolumeclaims" | "services.loadbalancers" => key.clone(),
            _ => format!("requests.{key}"),
        };
        Some((resource, Quantity::from_json(hard)?))
    };
    (old != new).then(|| {
        new.as_object()
            .into_iter()
            .flatten()
            .filter_map(limit)
            .collect()
    })
}
