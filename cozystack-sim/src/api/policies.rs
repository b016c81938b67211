//! The platform's ValidatingAdmissionPolicies.

use serde_json::Value;

use super::{
    caller::Caller,
    refusal::{Refusal, qualified},
    resource::Resource,
};
use crate::{
    charts,
    state::{labels::NO_DELETE_LABEL, object::text, release::HelmRelease},
};

fn denied(code: u16, resource: &Resource, name: &str, policy: &str, why: &str) -> Refusal {
    let subject = qualified(&resource.plural, &resource.group);
    let message = format!(
        "{subject} {name:?} is forbidden: ValidatingAdmissionPolicy '{policy}' with binding '{policy}' denied request: {why}"
    );
    Refusal::new(code, message).about(&resource.group, &resource.plural, name)
}

/// `shown` is the object as its resource shows it.
pub(super) fn check_delete(resource: &Resource, shown: &Value) -> Result<(), Refusal> {
    if shown["metadata"]["labels"][NO_DELETE_LABEL] != "true" {
        return Ok(());
    }
    let why =
        format!("Deletion blocked: object carries {NO_DELETE_LABEL}=true. Remove the label first");
    let name = text(&shown["metadata"]["name"]);
    Err(denied(
        422,
        resource,
        name,
        "cozystack-no-delete-guardrail",
        &why,
    ))
}

/// Only `system:masters` may set, change or clear a tenant's `host`.
pub(super) fn check_host(
    caller: &Caller,
    resource: &Resource,
    new: &HelmRelease,
    old: Option<&HelmRelease>,
) -> Result<(), Refusal> {
    let changes = text(&new.values["host"]) != old.map_or("", |it| text(&it.values["host"]));
    if !changes || !charts::of(&new.kind).makes_namespace || caller.is_master() {
        return Ok(());
    }
    let why = format!(
        "tenant.spec.host can only be set or changed by cluster-admins, not by {}",
        caller.user
    );
    Err(denied(
        403,
        resource,
        &new.name,
        "cozystack-tenant-host-policy",
        &why,
    ))
}
