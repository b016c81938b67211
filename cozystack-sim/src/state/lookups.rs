//! Questions about the state.

use serde_json::Value;

use super::{
    State,
    object::Key,
    record::HelmRecord,
    release::HelmRelease,
    tables::{NAMESPACES, SERVICES},
    tenancy::{ROOT, ROOT_HOST},
};
use crate::{Error, Trouble};

impl State {
    pub(crate) fn locate(&self, kind: &str, namespace: &str, name: &str) -> Result<Key, Error> {
        let key = Key::new(namespace, &self.catalog.require(kind)?.release_name(name));
        match self.releases.get(&key) {
            Some(release) if release.kind == kind => Ok(key),
            _ => Err(Error::NoApplication {
                kind: kind.to_owned(),
                namespace: namespace.to_owned(),
                name: name.to_owned(),
            }),
        }
    }

    pub(crate) fn record_of(&self, kind: &str, namespace: &str, name: &str) -> Option<&HelmRecord> {
        let key = Key::new(namespace, &self.catalog.get(kind)?.release_name(name));
        self.records.get(&key).filter(|record| record.kind == kind)
    }

    /// The records of every kind's application of this name.
    pub(crate) fn records_named(
        &self,
        namespace: &str,
        name: &str,
    ) -> impl Iterator<Item = &HelmRecord> {
        (self.catalog.definitions())
            .filter_map(move |it| self.record_of(it.kind(), namespace, name))
    }

    pub(crate) fn load_balancers_of<'a>(
        &'a self,
        record: &'a HelmRecord,
    ) -> impl Iterator<Item = &'a Value> {
        (record
            .objects
            .iter()
            .filter(|(table, _)| *table == SERVICES))
        .filter_map(|(table, name)| {
            self.store
                .get(table, &Key::new(&record.key.namespace, name))
        })
        .filter(|service| service["spec"]["type"] == "LoadBalancer")
    }

    pub(crate) fn trouble_of(&self, key: &Key) -> Option<Trouble> {
        self.troubles.get(key).map(|(trouble, _)| *trouble)
    }

    pub(crate) fn releases_in<'a>(
        &'a self,
        namespace: &'a str,
    ) -> impl Iterator<Item = &'a HelmRelease> {
        let onwards = self.releases.range(Key::new(namespace, "")..);
        (onwards.map(|(_, release)| release)).take_while(move |it| it.key.namespace == namespace)
    }

    pub(crate) fn has_namespace(&self, name: &str) -> bool {
        self.store.get(NAMESPACES, &Key::new("", name)).is_some()
    }

    fn tenant_label(&self, namespace: &str, name: &str) -> Option<&str> {
        let namespace = self.store.get(NAMESPACES, &Key::new("", namespace))?;
        namespace["metadata"]["labels"][format!("namespace.cozystack.io/{name}")].as_str()
    }

    pub(crate) fn host_of(&self, namespace: &str) -> &str {
        self.tenant_label(namespace, "host").unwrap_or(ROOT_HOST)
    }

    /// The namespace that provides a module, or nothing. The root's namespace has no such labels;
    /// it provides etcd and the ingress.
    pub(crate) fn provider_of(&self, namespace: &str, module: &str) -> &str {
        let from_root = if ["etcd", "ingress"].contains(&module) {
            ROOT
        } else {
            ""
        };
        self.tenant_label(namespace, module).unwrap_or(from_root)
    }
}
