//! What the server checks on a write of a Tenant: the parent's quota, and who sets `host`.

use cozystack_models::DynamicApp;
use cozystack_validate::ClusterFacts;
use http::Method;
use k8s_openapi::api::core::v1::ResourceQuota;
use serde_json::{Value, json};

use crate::{
    Error, ObjectId,
    operate::Reader,
    transport::{Request, Transport, Url},
    write::WritePlan,
};

const ROOT: &str = "tenant-root";
/// The groups that the platform's admission policy lets set a `host`.
const TRUSTED_GROUPS: [&str; 5] = [
    "system:masters",
    "system:serviceaccounts:cozy-cert-manager",
    "system:serviceaccounts:cozy-fluxcd",
    "system:serviceaccounts:cozy-system",
    "system:serviceaccounts:kube-system",
];

pub(super) fn is_below(namespace: &str, other: &str) -> bool {
    let above = if other == ROOT { "tenant" } else { other };
    namespace
        .strip_prefix(above)
        .is_some_and(|rest| rest.starts_with('-'))
}

pub(super) async fn add_facts(
    reader: Reader<'_>,
    plans: &[&WritePlan],
    mut facts: ClusterFacts,
) -> Result<ClusterFacts, Error> {
    let mut tenants = plans.to_vec();
    tenants.retain(|plan| plan.definition.facts().makes_namespace);
    let has_quota = |plan: &&WritePlan| {
        let quota = plan.new.spec["resourceQuotas"].as_object();
        quota.is_some_and(|it| !it.is_empty())
    };
    if tenants.iter().any(has_quota) {
        for (resource, amount) in own_quota(reader).await? {
            facts = facts.with_tenant_quota(resource, amount.as_str());
        }
    }
    let changes_host = |plan: &&WritePlan| host(&plan.new) != plan.old.as_ref().map_or("", host);
    if tenants.iter().any(changes_host)
        && let Some(groups) = own_groups(reader.transport).await?
    {
        facts = facts.with_cluster_admin(groups.iter().any(|it| TRUSTED_GROUPS.contains(&&**it)));
    }
    Ok(facts)
}

fn host(tenant: &DynamicApp) -> &str {
    tenant.spec["host"].as_str().unwrap_or_default()
}

/// The `resourceQuotas` of the namespace's own Tenant. That stands in the parent's namespace, where
/// a tenant may not look, so they are read back from the ResourceQuota that its chart makes.
async fn own_quota(reader: Reader<'_>) -> Result<Vec<(String, String)>, Error> {
    let read = reader.get(["v1", "ResourceQuota", "resourcequotas"], "tenant-quota");
    let quota: Option<ResourceQuota> = match read.await {
        Err(error) if error.is_out_of_reach() => None,
        read => read?,
    };
    let hard = quota.and_then(|quota| quota.spec?.hard).unwrap_or_default();
    let declared = hard.into_iter().filter_map(|(key, amount)| {
        let resource = match key.split_once('.') {
            Some(("limits", resource) | ("requests", resource @ "storage")) => resource,
            Some(("requests", _)) => return None,
            _ => &key,
        };
        Some((resource.to_owned(), amount.0))
    });
    Ok(declared.collect())
}

/// The caller's groups, unless the server does not tell.
async fn own_groups(transport: &Transport) -> Result<Option<Vec<String>>, Error> {
    let (api_version, kind) = ("authentication.k8s.io/v1", "SelfSubjectReview");
    let url = Url::collection(api_version, None, "selfsubjectreviews")?;
    let body = json!({"apiVersion": api_version, "kind": kind});
    let request = Request::new(Method::POST, url).json(&body).repeatable();
    let mut review: Value = match transport.send(&request).await {
        Err(failure) if matches!(failure.code(), Some(403..=405)) => return Ok(None),
        Err(failure) => return Err(failure.about(&ObjectId::new(kind, "", ""))),
        Ok(response) => response.json()?,
    };
    let groups = review
        .pointer_mut("/status/userInfo/groups")
        .map(Value::take);
    Ok(groups.and_then(|groups| serde_json::from_value(groups).ok()))
}
