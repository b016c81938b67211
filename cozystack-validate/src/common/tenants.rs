//! The tenants above an application, and the modules that they provide.

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::Definition;

use super::chart::where_it_holds;
use crate::engine::{BuiltinRule, Context, Neighbours};

/// The index of tenants by the namespace that each makes.
pub(crate) const NAMESPACES: &str = "tenant namespaces";
const ROOT: &str = "tenant-root";
const ETCD: &str = "etcd";

/// These run for one object, by the given facts, and for a set, by the tenants in it.
pub(super) const RULES: &[BuiltinRule] = &[
    NO_ETCD.for_kinds(needs_etcd),
    MISSING_MODULE.for_kinds(needs_other_module),
];

fn needs_etcd(kind: &Definition) -> bool {
    kind.facts().needs_modules.iter().any(|name| name == ETCD)
}

fn needs_other_module(kind: &Definition) -> bool {
    let facts = kind.facts();
    !facts.chart.modules.is_empty() || facts.needs_modules.iter().any(|name| name != ETCD)
}

const NO_ETCD: BuiltinRule = BuiltinRule::warning(
    "k8s.no-etcd",
    "No tenant above has etcd, by the given facts or by the tenants in sight",
    no_etcd,
);

fn no_etcd(cx: &Context<'_>) {
    cx.metadata("namespace").report_if(
        is_missing(cx, ETCD),
        "the tenant has no etcd, so no cluster is made; set `etcd: true` on it or on an ancestor",
    );
}

const MISSING_MODULE: BuiltinRule = BuiltinRule::warning(
    "tenant.missing-module",
    "No tenant above has a module that this needs, such as SeaweedFS for a bucket",
    missing_module,
);

fn missing_module(cx: &Context<'_>) {
    let advice = |name: &str| {
        format!(
            "this needs the module {name}, which no tenant above provides; set `{name}: true` on \
             the tenant or on an ancestor"
        )
    };
    let facts = cx.definition().facts();
    for name in facts
        .needs_modules
        .iter()
        .filter(|name| *name != ETCD && is_missing(cx, name))
    {
        cx.metadata("namespace").report(advice(name));
    }
    for (name, fields) in facts
        .chart
        .modules
        .iter()
        .filter(|(name, _)| is_missing(cx, name))
    {
        for path in &fields.paths {
            let field = if path.is_empty() {
                cx.metadata("namespace")
            } else {
                cx.field(path)
            };
            where_it_holds(cx, fields, field, || field.report(advice(name)));
        }
    }
}

/// Gateway API publishes in place of an ingress.
fn is_missing(cx: &Context<'_>, module: &str) -> bool {
    let is_ingress = module == "ingress";
    let given = cx.facts().has_module(module);
    let Some((app, all)) = cx.neighbours() else {
        return given == Some(false) && !(is_ingress && cx.facts().gateway == Some(true));
    };
    let is_off =
        |tenant: &DynamicApp, switch| tenant.spec[switch].is_null() || tenant.spec[switch] == false;
    let mut below = app;
    while let Some(tenant) = tenant_above(all, below).filter(|_| given.is_none()) {
        if !is_off(tenant, module) || is_ingress && !is_off(tenant, "gateway") {
            return false;
        }
        if below.namespace() == Some(ROOT) {
            return true;
        }
        below = tenant;
    }
    false
}

/// The tenant that makes an object's namespace. The root tenant stands in its own.
pub(crate) fn tenant_above<'a>(all: &Neighbours<'a>, app: &DynamicApp) -> Option<&'a DynamicApp> {
    let tenant = all.index.get(NAMESPACES, None, app.namespace()?)?;
    let is_itself = tenant.kind == app.kind
        && tenant.namespace() == app.namespace()
        && tenant.name() == app.name();
    (!is_itself).then_some(tenant)
}
