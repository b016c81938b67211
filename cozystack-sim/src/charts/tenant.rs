use std::collections::BTreeMap;

use cozystack_schema::{Catalog, Definition, Quantity};
use serde_json::Value;

use super::{chart::Chart, kind::Kind};
use crate::{
    cause::Cause,
    state::{
        State,
        labels::NO_DELETE_LABEL,
        object::Key,
        release::HelmRelease,
        resources::{ONE, Resources},
        tenancy::{ROOT, lineage, namespace_of_tenant, owner_of},
    },
};

pub(super) const KIND: Kind = Kind {
    name: "Tenant",
    category: "Administration",
    render,
    monitored: false,
    admit,
    makes_namespace: true,
    timeout_minutes: 15,
    ..Kind::PLAIN
};

const FIELD: &str = "spec.resourceQuotas";

/// The kind and name of each application that a Tenant's switch of that name brings.
const MODULES: [(&str, &str); 6] = [
    ("ComputePlane", "computeplane"),
    ("Etcd", "etcd"),
    ("Info", "info"),
    ("Ingress", "ingress"),
    ("Monitoring", "monitoring"),
    ("SeaweedFS", "seaweedfs"),
];

fn render(chart: &mut Chart) {
    let namespace = namespace_of_tenant(chart.namespace(), &chart.release.name);
    // The root's modules are not simulated, and it provides etcd and the ingress without them.
    let values = chart.values.clone();
    let is_wanted = |name: &str| values[name] == true || name == "info" && namespace != ROOT;
    for (kind, name) in MODULES {
        if let Some(definition) = chart.state.catalog.get(kind)
            && is_wanted(name)
        {
            let module = HelmRelease::new(definition, &namespace, name, Value::Null);
            chart.rendered.children.push(HelmRelease {
                is_module: true,
                ..module
            });
        }
    }
}

/// The root tenant, which the platform installs. Its guard is a label of the HelmRelease's own.
pub(crate) fn root(catalog: &Catalog) -> Option<HelmRelease> {
    let mut root = HelmRelease::new(catalog.get(KIND.name)?, ROOT, "root", Value::Null);
    root.labels
        .insert(NO_DELETE_LABEL.to_owned(), "true".into());
    Some(root)
}

/// A tenant gets no more than its siblings and the pool's use have left of its parent's quota.
fn admit(state: &State, definition: &Definition, tenant: &HelmRelease) -> Result<(), Cause> {
    let wanted =
        quotas(tenant).ok_or_else(|| Cause::invalid(FIELD, "", "must be a map of quantities"))?;
    let namespace = &tenant.key.namespace;
    let parent = owner_of(namespace)
        .map(|(above, name)| Key::new(above, &definition.release_name(name)))
        .filter(|parent| *parent != tenant.key && !wanted.is_empty());
    let Some(mut left) = parent.and_then(|key| quotas(state.releases.get(&key)?)) else {
        return Ok(());
    };
    let siblings = (state.releases_in(namespace))
        .filter(|other| other.kind == tenant.kind && other.key != tenant.key);
    for (resource, amount) in siblings.filter_map(quotas).flatten() {
        left.entry(resource).and_modify(|left| *left -= amount);
    }
    let used = pool_use(
        state,
        namespace,
        &namespace_of_tenant(namespace, &tenant.name),
    );
    for (resource, left) in &mut left {
        let name = match *resource {
            "storage" => "requests.storage".to_owned(),
            counted if used.0.contains_key(counted) => counted.to_owned(),
            limited => format!("limits.{limited}"),
        };
        *left -= used.get(&name) as f64 / ONE as f64;
    }
    // Amounts are floats here, so 0.1 + 0.2 must still fit into 0.3.
    let is_over = |(resource, amount): &(_, f64)| {
        (left.get(resource)).is_some_and(|left| amount - left > amount.abs() * 1e-12)
    };
    wanted.into_iter().find(is_over).map_or(Ok(()), |(key, _)| {
        let why = "more than is left of the parent tenant's quota";
        Err(Cause::forbidden(format!("{FIELD}[{key}]"), why))
    })
}

/// What the namespaces that share a parent's quota use, once `child` has its own.
fn pool_use(state: &State, parent: &str, child: &str) -> Resources {
    let is_bounded =
        |each: &&str| [parent, child].contains(each) || state.quotas.contains_key(*each);
    let mut total = Resources::default();
    for (namespace, used) in &state.usage {
        if lineage(namespace).find(is_bounded) == Some(parent) {
            total.add(used, 1);
        }
    }
    total
}

fn quotas(tenant: &HelmRelease) -> Option<BTreeMap<&str, f64>> {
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
