//! The rules across objects. An object that is merely not in sight is never an error.

mod names;
mod neighbours;
mod pools;
mod references;

use cozystack_models::DynamicApp;
use serde_json::Value;

pub(crate) use self::neighbours::Neighbours;
use super::{App, Node, builtin::Table};

pub(super) const TABLES: &[Table] = &[
    Table::of(&[], names::ANY_KIND),
    Table::of(&["Kubernetes"], pools::CLUSTER),
    Table::of(&["KubernetesNodes"], pools::POOL),
    Table::of(&["Tenant"], references::TENANT),
    Table::of(&["VMDisk"], references::VM_DISK),
    Table::of(&["VMInstance"], references::VM_INSTANCE),
];

pub(crate) fn related_kinds(kind: &str) -> &'static [&'static str] {
    match kind {
        "Kubernetes" => &["KubernetesNodes"],
        "KubernetesNodes" => &["Kubernetes"],
        "Tenant" => &["Tenant"],
        "VMDisk" => &["VMDisk"],
        "VMInstance" => &["VMDisk", "VirtualPrivateCloud"],
        _ => &[],
    }
}

/// All that these rules read of an object, so that a large set need not be held whole.
pub(crate) fn outline(mut app: DynamicApp) -> DynamicApp {
    let keys: &[&str] = match app.kind.as_str() {
        "Kubernetes" => &["nodeGroups", "substrate", "version"],
        "KubernetesNodes" => &["cluster", "substrate", "version"],
        "Tenant" => &["resourceQuotas", "schedulingClass"],
        "VMDisk" => &["source"],
        "VMInstance" => &["disks", "networks", "subnets"],
        "VirtualPrivateCloud" => &["subnets"],
        _ => &[],
    };
    let take = |key: &&'static str| Some((*key, app.spec.get_mut(key)?.take()));
    let spec = keys.iter().filter_map(take).collect();
    let mut outline =
        DynamicApp::new(app.kind, app.metadata.name.unwrap_or_default()).with_spec(spec);
    outline.metadata.namespace = app.metadata.namespace;
    outline
}

impl<'a> App<'a> {
    /// This object and all the others. Any use of them rests on this one's namespace.
    fn among(&self) -> Option<(&'a DynamicApp, &'a Neighbours<'a>)> {
        self.namespace();
        self.among
    }

    /// Another object's kept top-level field: as written, or as it exists, or the default.
    fn kept_of(&self, other: &'a DynamicApp, key: &'a str) -> Node<'a> {
        let all = self.among.map(|(_, all)| all);
        let definition = all.and_then(|all| all.catalog.get(&other.kind));
        let old = all
            .and_then(|all| all.replaced_by(other))
            .filter(|_| other.spec.get(key).is_none());
        let defaults = definition.map_or(&Value::Null, |definition| definition.chart_defaults());
        Node::spec(self.trace, &old.unwrap_or(other).spec, defaults).key(key)
    }
}
