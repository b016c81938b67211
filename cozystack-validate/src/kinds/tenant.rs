use crate::common::tenants::{NAMESPACES, tenant_above};
use cozystack_models::{Application, DynamicApp, names};
use cozystack_schema::{Quantity, Release};
use serde_json::Value;

use crate::engine::{
    BuiltinRule, Context, Index, KindRules, RuleSet, syntax::is_lower_alphanumeric,
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(RELATIONS),
    related_kinds: &["Tenant"],
    shared_fields: &[
        "etcd",
        "gateway",
        "ingress",
        "monitoring",
        "resourceQuotas",
        "schedulingClass",
        "seaweedfs",
    ],
    index,
    ..KindRules::new("Tenant", &[RuleSet::new(ADMISSION), RuleSet::new(RULES)])
};

/// What the API server checks itself.
const ADMISSION: &[BuiltinRule] = &[
    TENANT_NAME,
    TENANT_NAMESPACE_LENGTH,
    TENANT_QUOTA_QUANTITY,
    TENANT_HOST_CALLER,
    TENANT_HOST_FORBIDDEN,
];

const MAX_NAMESPACE: usize = 63;

const TENANT_NAME: BuiltinRule = BuiltinRule::error(
    "api.tenant-name",
    "The name holds more than lower-case letters and digits",
    tenant_name,
);

fn tenant_name(cx: &Context<'_>) {
    cx.metadata("name").report_if(
        cx.is_create() && !cx.name().bytes().all(is_lower_alphanumeric),
        "use only lower-case letters and digits; hyphens separate nested tenants",
    );
}

const TENANT_NAMESPACE_LENGTH: BuiltinRule = BuiltinRule::error(
    "api.tenant-namespace-length",
    "The tenant's own namespace would exceed 63 characters",
    tenant_namespace_length,
);

fn tenant_namespace_length(cx: &Context<'_>) {
    let parent = cx
        .namespace()
        .filter(|parent| *parent != "tenant-root")
        .unwrap_or("tenant");
    let room = MAX_NAMESPACE.saturating_sub(parent.len() + 1);
    if cx.is_create() && cx.name().len() > room {
        let advice =
            format!("shorten the name to {room} characters, so that its namespace fits in 63");
        cx.metadata("name").report(advice);
    }
}

const TENANT_QUOTA_QUANTITY: BuiltinRule = BuiltinRule::error(
    "api.tenant-quota-quantity",
    "A quota is not a Kubernetes quantity",
    tenant_quota_quantity,
);

fn tenant_quota_quantity(cx: &Context<'_>) {
    cx.for_each("resourceQuotas.*", |quota| {
        let is_valid = quota
            .value()
            .and_then(Quantity::from_json)
            .is_some_and(|q| q.is_valid());
        quota.report_if(!is_valid, "write a quantity, such as 4 or 16Gi");
    });
}

const TENANT_HOST_CALLER: BuiltinRule = BuiltinRule::warning(
    "api.tenant-host-caller",
    "An update changes `host`, which only a cluster administrator may do",
    tenant_host_caller,
);

fn tenant_host_caller(cx: &Context<'_>) {
    let advice =
        "only a cluster administrator may change a tenant's host; keep it, or have one write this";
    cx.report_at(
        "host",
        cx.facts().cluster_admin.is_none() && cx.changes("host"),
        advice,
    );
}

const TENANT_HOST_FORBIDDEN: BuiltinRule = BuiltinRule::error(
    "api.tenant-host-forbidden",
    "`host` is set or changed, and the given facts say that the caller is no cluster administrator",
    tenant_host_forbidden,
);

fn tenant_host_forbidden(cx: &Context<'_>) {
    if cx.facts().cluster_admin == Some(false) {
        let is_written = cx.changes("host") || cx.is_create() && cx.is_truthy_at("host");
        cx.report_at(
            "host",
            is_written,
            "only a cluster administrator may set or change a tenant's host; leave it as it is, \
             or have one write this",
        );
    }
}

const RULES: &[BuiltinRule] = &[QUOTA_KEY, TRACING_NEEDS_MONITORING.since(Release::V1_7)];

const QUOTA_KEY: BuiltinRule = BuiltinRule::warning(
    "tenant.quota-key",
    "A quota's key limits nothing: it begins with `requests.`, `limits.` or `count/`, or names a \
     storage class",
    quota_key,
)
.when_written("resourceQuotas");

fn quota_key(cx: &Context<'_>) {
    cx.for_each("resourceQuotas.*", |quota| {
        let key = quota.name();
        if key.starts_with("requests.") || key.starts_with("limits.") {
            quota.report(
                "the chart adds that prefix itself, so this limits nothing; write `cpu` or \
                 `memory`",
            );
        } else if key.starts_with("count/") || key.contains(".storageclass.storage.k8s.io/") {
            quota.report(
                "the chart puts `requests.` and `limits.` before this key, so it limits nothing; \
                 use a key such as `storage`, `pods` or `services`",
            );
        }
    });
}

const TRACING_NEEDS_MONITORING: BuiltinRule = BuiltinRule::warning(
    "tenant.tracing-needs-monitoring",
    "`tracingCentral` is on without `monitoring`",
    tracing_needs_monitoring,
)
.when_written("tracingCentral");

fn tracing_needs_monitoring(cx: &Context<'_>) {
    if !cx.is_truthy_at("monitoring") {
        cx.report_ignored(&["tracingCentral"], "unless `monitoring` is true");
    }
}

/// Sums of decimal amounts are not exact in floats.
const ROUNDING: f64 = 1e-13;

const RELATIONS: &[BuiltinRule] = &[TENANT_QUOTA_BUDGET, SCHEDULING_CLASS_IGNORED];

const TENANT_QUOTA_BUDGET: BuiltinRule = BuiltinRule::error(
    "api.tenant-quota-budget",
    "A tenant and its siblings declare more of a resource than their parent has",
    tenant_quota_budget,
);

fn tenant_quota_budget(cx: &Context<'_>) {
    let Some((tenant, all)) = cx.neighbours() else {
        return;
    };
    let parent = tenant_above(all, tenant);
    cx.for_each("resourceQuotas.*", |share| {
        let budget = match parent {
            Some(parent) => quota(&parent.spec["resourceQuotas"][share.name()]),
            None => cx
                .facts()
                .tenant_quota
                .get(share.name())
                .and_then(Quantity::to_f64),
        };
        let total = all.index.total(QUOTAS, tenant.namespace(), share.name());
        if budget.is_some_and(|budget| total > budget * (1.0 + ROUNDING)) {
            let name = parent
                .map(|parent| format!(" {}", parent.name()))
                .unwrap_or_default();
            share.report(format!(
                "with its siblings' this exceeds the quota of the parent tenant{name}; lower it, \
                 or raise that one"
            ));
        }
    });
}

const SCHEDULING_CLASS_IGNORED: BuiltinRule = BuiltinRule::warning(
    "tenant.scheduling-class-ignored",
    "`schedulingClass` is not that of the parent tenant, which wins",
    scheduling_class_ignored,
);

fn scheduling_class_ignored(cx: &Context<'_>) {
    let parent = cx
        .neighbours()
        .and_then(|(tenant, all)| tenant_above(all, tenant));
    let theirs = parent.map_or("", |parent| {
        cx.kept_field_of(parent, "schedulingClass").as_str()
    });
    let own = cx.field("schedulingClass");
    own.report_if(
        own.is_truthy() && !theirs.is_empty() && own.as_str() != theirs,
        "this has no effect, since a tenant takes its parent's class; remove it",
    );
}

/// The index of what the tenants in a namespace declare of each resource, together.
const QUOTAS: &str = "tenant quotas";

fn index<'a>(tenant: &'a DynamicApp, index: &mut Index<'a>) {
    let home = tenant.namespace().unwrap_or_default();
    let own = names::tenant_namespace(home, tenant.name()).ok();
    if own.as_deref() != Some(home) {
        for (resource, amount) in tenant.spec["resourceQuotas"]
            .as_object()
            .into_iter()
            .flatten()
        {
            index.add(
                QUOTAS,
                tenant.namespace(),
                resource,
                tenant,
                quota(amount).unwrap_or(0.0),
            );
        }
    }
    if let Some(own) = own {
        index.insert(NAMESPACES, None, own, tenant);
    }
}

fn quota(value: &Value) -> Option<f64> {
    Quantity::from_json(value)?.to_f64()
}
