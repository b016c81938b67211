use cozystack_schema::Release;

use crate::engine::{BuiltinRule, Context, KindRules, RuleSet};

pub(super) const KIND: KindRules = KindRules::new("OpenSearch", &[RuleSet::new(RULES)]);

const RULES: &[BuiltinRule] = &[
    NODE_ROLES,
    ISSUER_VERSION.since(Release::V1_7),
    DASHBOARDS_NAME.since(Release::V1_7),
    EMPTY_REPLACED,
    MISSING_ROLE,
];

const NODE_ROLES: BuiltinRule = BuiltinRule::error(
    "opensearch.node-roles",
    "Every node role is off",
    node_roles,
)
.when_written("nodeRoles");

fn node_roles(cx: &Context<'_>) {
    let roles = cx.field("nodeRoles");
    let has_role = ["master", "data", "ingest", "ml"]
        .into_iter()
        .any(|role| roles.is_truthy_at(role));
    roles.report_if(
        roles.exists() && !has_role,
        "turn on at least one of master, data, ingest and ml",
    );
}

const ISSUER_VERSION: BuiltinRule = BuiltinRule::error(
    "opensearch.issuer-version",
    "`tls.issuer` is cert-manager on v1",
    issuer_version,
)
.when_written("tls");

fn issuer_version(cx: &Context<'_>) {
    let is_refused = cx.field("tls.issuer").as_str() == "cert-manager"
        && cx.kept_field("version").as_str() == "v1";
    cx.report_at(
        "tls.issuer",
        is_refused,
        "cert-manager needs v2 or later; use `operator`",
    );
}

const DASHBOARDS_NAME: BuiltinRule = BuiltinRule::error(
    "opensearch.dashboards-name",
    "Dashboards are on, and the name is over 41 characters, or 32 if external",
    dashboards_name,
)
.when_written("dashboards");

fn dashboards_name(cx: &Context<'_>) {
    let limit = if cx.is_truthy_at("external") { 32 } else { 41 };
    if cx.is_truthy_at("dashboards.enabled") && cx.name().len() > limit {
        cx.metadata("name").report(format!(
            "with Dashboards on, shorten the name to {limit} characters"
        ));
    }
}

const EMPTY_REPLACED: BuiltinRule = BuiltinRule::warning(
    "opensearch.empty-replaced",
    "`dashboards.replicas: 0` gives one replica, and `roles: []` gives `readall`",
    empty_replaced,
);

fn empty_replaced(cx: &Context<'_>) {
    cx.for_each("users.*.roles", |roles| {
        roles.report_if(
            roles.exists() && !roles.is_truthy(),
            "an empty list gives the role `readall`; name the roles",
        );
    });
    let is_zero = cx.is_truthy_at("dashboards.enabled")
        && cx.field("dashboards.replicas").as_f64() == Some(0.0);
    cx.report_at(
        "dashboards.replicas",
        is_zero,
        "0 gives one replica; set `dashboards.enabled: false`",
    );
}

const MISSING_ROLE: BuiltinRule = BuiltinRule::warning(
    "opensearch.missing-role",
    "The role `master` or `data` is off, and the chart makes only one pool of nodes",
    missing_role,
)
.when_written("nodeRoles");

fn missing_role(cx: &Context<'_>) {
    cx.for_each_of(&["nodeRoles.master", "nodeRoles.data"], |role| {
        role.report_if(
            role.exists() && !role.is_truthy(),
            "all nodes have the same roles, and a cluster does not work without this one; turn \
             it on",
        )
    });
}
