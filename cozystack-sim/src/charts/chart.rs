//! What a chart sees, and the objects that it can make. In a name, `$` is the release's name.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::state::{
    State,
    labels::{TENANT_RESOURCE_LABEL, lineage_labels},
    object::text,
    record::{Accounts, HelmRecord},
    release::HelmRelease,
    tables::{CONFIG_MAPS, SECRETS, SERVICES},
    workload::Component,
};

#[derive(Default)]
pub(crate) struct Rendered {
    /// Each with its table.
    pub(crate) objects: Vec<(&'static str, Value)>,
    pub(crate) components: Vec<Component>,
    pub(crate) children: Vec<HelmRelease>,
    /// What the chart's hook tells the database to accept, if it runs.
    pub(crate) accounts: Option<Accounts>,
}

pub(crate) struct Chart<'a> {
    pub(super) release: &'a HelmRecord,
    /// The installed values over the chart's defaults.
    pub(super) values: Value,
    pub(super) state: &'a State,
    takes_passwords: bool,
    pub(super) rendered: Rendered,
}

impl<'a> Chart<'a> {
    pub(super) fn new(state: &'a State, release: &'a HelmRecord) -> Option<Self> {
        let definition = state.catalog.get(&release.kind)?;
        let user = definition
            .schema()
            .property("users")
            .and_then(|users| users.entries());
        let mut values = definition.effective(&release.values);
        // A chart does not read what its schema lacks, such as a later release's `tls`.
        (values.as_object_mut()?).retain(|key, _| definition.schema().property(key).is_some());
        Some(Self {
            release,
            values,
            state,
            takes_passwords: user.is_some_and(|user| user.property("password").is_some()),
            rendered: Rendered::default(),
        })
    }

    pub(super) fn named(&self, template: &str) -> String {
        template.replacen('$', &self.release.key.name, 1)
    }

    pub(super) fn namespace(&self) -> &'a str {
        &self.release.key.namespace
    }

    pub(super) fn is_external(&self) -> bool {
        self.values["external"] == true
    }

    /// `tls.enabled`, which follows `external` while it is unset.
    pub(super) fn tls_or_external(&self) -> bool {
        self.values["tls"]["enabled"]
            .as_bool()
            .unwrap_or(self.is_external())
    }

    pub(super) fn replicas(&self) -> u64 {
        self.values["replicas"].as_u64().unwrap_or(1)
    }

    pub(super) fn public_host(&self) -> String {
        match text(&self.values["host"]) {
            "" => format!(
                "{}.{}",
                self.release.key.name,
                self.state.host_of(self.namespace())
            ),
            host => host.to_owned(),
        }
    }

    pub(super) fn inner_host(&self, service: &str) -> String {
        format!(
            "{}.{}.svc.cozy.local",
            self.named(service),
            self.namespace()
        )
    }

    /// A made-up credential that stays the same as long as the application exists.
    pub(super) fn generated(&self, purpose: &str) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.release.uid, purpose).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }

    /// Shaped like a certificate, but none.
    pub(super) fn certificate(&self) -> String {
        let body = BASE64_STANDARD.encode(format!("simulated CA {}", self.generated("ca")));
        format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n")
    }

    /// Each user with a password, given or generated, and the users that the chart always has.
    pub(super) fn users(&self, always: &[&str]) -> Vec<(String, String)> {
        let given = self.values["users"]
            .as_object()
            .into_iter()
            .flat_map(Map::keys);
        let with_password = |name: &str| match text(&self.values["users"][name]["password"]) {
            password if self.takes_passwords && !password.is_empty() => {
                (name.to_owned(), password.to_owned())
            }
            _ => (name.to_owned(), self.generated(&format!("user {name}"))),
        };
        given
            .map(String::as_str)
            .chain(always.iter().copied())
            .map(with_password)
            .collect()
    }

    /// Adds an object with the application's labels, and returns it for more changes.
    pub(super) fn add(&mut self, table: &'static str, name: &str, mut object: Value) -> &mut Value {
        let mut labels = lineage_labels(&self.release.kind, &self.release.name);
        labels["app.kubernetes.io/managed-by"] = "Helm".into();
        labels["helm.toolkit.fluxcd.io/name"] = self.release.key.name.as_str().into();
        labels["helm.toolkit.fluxcd.io/namespace"] = self.namespace().into();
        object["metadata"] =
            json!({"name": self.named(name), "namespace": self.namespace(), "labels": labels});
        self.rendered.objects.push((table, object));
        self.last()
    }

    /// A Secret that tenants may read. With no entries there is none.
    pub(super) fn secret<K: Into<String>>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (K, String)>,
    ) {
        let encode = |(key, value): (K, String)| (key.into(), BASE64_STANDARD.encode(value).into());
        let data: Map<_, _> = entries.into_iter().map(encode).collect();
        if !data.is_empty() {
            let secret =
                json!({"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": data});
            self.add(SECRETS, name, secret)["metadata"]["labels"][TENANT_RESOURCE_LABEL] =
                "true".into();
        }
    }

    /// The CA's Secret, which charts publish from 1.7 on.
    pub(super) fn tenant_ca(&mut self, has_tls: bool) {
        if has_tls && self.state.catalog.release() >= cozystack_schema::Release::V1_7 {
            self.secret("$.tenant-ca", [("ca.crt", self.certificate())]);
            self.last()["metadata"]["labels"]["internal.cozystack.io/tenant-ca"] = "true".into();
        }
    }

    pub(super) fn config_map(&mut self, name: &str, data: Value) {
        let config_map = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": data});
        self.add(CONFIG_MAPS, name, config_map);
    }

    pub(super) fn service(&mut self, name: &str, ports: &[(&str, u16)], balanced: bool) {
        let port = |(name, port): &(&str, u16)| json!({"name": name, "port": port, "protocol": "TCP", "targetPort": port});
        let service = json!({
            "apiVersion": "v1", "kind": "Service",
            "spec": {
                "type": if balanced { "LoadBalancer" } else { "ClusterIP" },
                "ports": ports.iter().map(port).collect::<Vec<_>>(),
            },
            "status": {"loadBalancer": {}},
        });
        self.add(SERVICES, name, service);
    }

    pub(super) fn headless(&mut self, name: &str, ports: &[(&str, u16)]) {
        self.service(name, ports, false);
        self.last()["spec"]["clusterIP"] = "None".into();
    }

    /// A load balancer that is there only with `external: true`.
    pub(super) fn external(&mut self, name: &str, ports: &[(&str, u16)]) {
        if self.is_external() {
            self.service(name, ports, true);
        }
    }

    /// The object that was just added.
    pub(super) fn last(&mut self) -> &mut Value {
        &mut self
            .rendered
            .objects
            .last_mut()
            .expect("an object was just added")
            .1
    }
}
