//! The two kinds whose spec the API does look at.

use std::collections::BTreeMap;

use cozystack_schema::{Definition, Quantity};
use serde_json::Value;

use super::refusal::Cause;
use crate::{
    platform::{release::Release, tenancy::owner_of},
    store::Key,
    world::World,
};

const QUOTAS: &str = "spec.resourceQuotas";

impl World {
    pub(super) fn check_policies(
        &self,
        definition: &Definition,
        draft: &Release,
    ) -> Result<(), Cause> {
        match definition.kind() {
            "Tenant" => self.check_quotas(definition, draft),
            "Redis" if !self.is_v1_6_2() && definition.schema().property("tls").is_some() => {
                check_exposure(draft, self.releases.get(&draft.key))
            }
            _ => Ok(()),
        }
    }

    /// A tenant gets no more than its siblings have left of their parent's quota.
    fn check_quotas(&self, definition: &Definition, tenant: &Release) -> Result<(), Cause> {
        let wanted = quotas(tenant)
            .ok_or_else(|| Cause::invalid(QUOTAS, "", "must be a map of quantities"))?;
        let namespace = &tenant.key.namespace;
        let parent = owner_of(namespace)
            .map(|(above, name)| Key::new(above, &definition.release_name(name)))
            .filter(|parent| *parent != tenant.key && !wanted.is_empty());
        let Some(mut left) = parent.and_then(|key| quotas(self.releases.get(&key)?)) else {
            return Ok(());
        };
        let siblings = (self.releases_in(namespace))
            .filter(|other| other.kind == tenant.kind && other.key != tenant.key);
        for (resource, amount) in siblings.filter_map(quotas).flatten() {
            left.entry(resource).and_modify(|left| *left -= amount);
        }
        // Amounts are floats here, so 0.1 + 0.2 must still fit into 0.3.
        let is_over = |(resource, amount): &(_, f64)| {
            (left.get(resource)).is_some_and(|left| amount - left > amount.abs() * 1e-12)
        };
        wanted.into_iter().find(is_over).map_or(Ok(()), |(key, _)| {
            let why = "more than is left of the parent tenant's quota";
            Err(Cause::forbidden(format!("{QUOTAS}[{key}]"), why))
        })
    }
}

fn quotas(tenant: &Release) -> Option<BTreeMap<&str, f64>> {
    let amount = |value: &Value| match value {
        Value::Null => Some(0.0),
        _ => Quantity::from_json(value)?.to_f64(),
    };
    match &tenant.values["resourceQuotas"] {
        Value::Null => Some(BTreeMap::new()),
        given => (given.as_object()?.iter())
            .map(|(resource, value)| Some((resource.as_str(), amount(value)?)))
            .collect(),
    }
}

/// From 1.7 on a Redis goes public only with TLS, and only when it is created.
fn check_exposure(new: &Release, old: Option<&Release>) -> Result<(), Cause> {
    let is_external = |redis: &Release| redis.values["external"] == true;
    let has_tls = |redis: &Release| redis.values["tls"]["enabled"] == true;
    let why = match old {
        _ if !is_external(new) => return Ok(()),
        None if !has_tls(new) => "an external Redis needs tls.enabled",
        Some(old) if !is_external(old) => "it cannot be turned on for a Redis that exists",
        Some(old) if has_tls(old) != has_tls(new) => "tls.enabled is fixed while it is on",
        _ => return Ok(()),
    };
    Err(Cause::forbidden("spec.external".to_owned(), why))
}
