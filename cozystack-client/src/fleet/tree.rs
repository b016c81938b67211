use std::{collections::HashMap, fmt};

use cozystack_models::platform::TenantNamespace;
use cozystack_schema::printable;
use serde::Serialize;

/// A namespace has this label for itself and for each tenant above it.
const ANCESTOR_LABEL: &str = "tenant.cozystack.io/";

/// The tenants that the caller can reach. Made by [`Fleet::tenants`](crate::Fleet::tenants).
///
/// It displays one tenant a line, indented under its parent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TenantTree {
    /// The tenants that have none above them in reach, sorted by namespace.
    pub roots: Vec<TenantNode>,
}

/// One tenant of a [`TenantTree`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TenantNode {
    /// Its namespace, such as `tenant-acme-dev`.
    pub namespace: String,
    /// The domain under which its applications are published.
    pub domain: Option<String>,
    /// The tenants below it, sorted by namespace.
    pub children: Vec<TenantNode>,
}

impl TenantTree {
    /// Every tenant, each before its children.
    pub fn iter(&self) -> impl Iterator<Item = &TenantNode> {
        self.with_depth().map(|(_, tenant)| tenant)
    }

    pub(super) fn of(namespaces: &[TenantNamespace]) -> Self {
        let depths: HashMap<_, _> = (namespaces.iter())
            .map(|each| (name_of(each), ancestors(each).count()))
            .collect();
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for namespace in namespaces {
            // A parent is always less deep, so no labels can make a circle.
            let above = ancestors(namespace).filter_map(|name| Some((*depths.get(name)?, name)));
            let parent = above
                .filter(|(depth, _)| *depth < depths[name_of(namespace)])
                .max();
            children
                .entry(parent.map(|(_, name)| name))
                .or_default()
                .push(namespace);
        }
        Self {
            roots: nodes_under(None, &children),
        }
    }

    fn with_depth(&self) -> impl Iterator<Item = (usize, &TenantNode)> {
        let mut pending = Vec::from_iter(self.roots.iter().rev().map(|root| (0, root)));
        std::iter::from_fn(move || {
            let (depth, tenant) = pending.pop()?;
            pending.extend(tenant.children.iter().rev().map(|child| (depth + 1, child)));
            Some((depth, tenant))
        })
    }
}

fn nodes_under<'a>(
    parent: Option<&'a str>,
    children: &HashMap<Option<&'a str>, Vec<&'a TenantNamespace>>,
) -> Vec<TenantNode> {
    let node = |namespace: &&'a TenantNamespace| TenantNode {
        namespace: name_of(namespace).to_owned(),
        domain: namespace.host().map(str::to_owned),
        children: nodes_under(Some(name_of(namespace)), children),
    };
    let mut nodes = Vec::from_iter(children.get(&parent).into_iter().flatten().map(node));
    nodes.sort_by(|a, b| a.namespace.cmp(&b.namespace));
    nodes
}

fn name_of(namespace: &TenantNamespace) -> &str {
    namespace.metadata.name.as_deref().unwrap_or_default()
}

fn ancestors(namespace: &TenantNamespace) -> impl Iterator<Item = &str> {
    let keys = namespace
        .metadata
        .labels
        .iter()
        .flat_map(|labels| labels.keys());
    let tenants = keys.filter_map(|key| key.strip_prefix(ANCESTOR_LABEL));
    tenants.filter(move |name| *name != name_of(namespace))
}

impl fmt::Display for TenantTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(depth, tenant): (usize, &TenantNode)| {
            "  ".repeat(depth) + &printable(&tenant.namespace)
        };
        f.write_str(&Vec::from_iter(self.with_depth().map(line)).join("\n"))
    }
}
