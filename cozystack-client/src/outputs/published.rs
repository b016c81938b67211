//! The Secrets and Services of an application, whatever its kind.

use std::collections::{BTreeMap, BTreeSet};

use cozystack_models::Sensitive;
use k8s_openapi::{ByteString, api::core::v1::Service};
use kube::core::ObjectMeta;
use serde::Deserialize;

/// All that the platform has labelled as one application's, with no meaning attached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Published {
    /// The Secrets that tenants may read, by name.
    pub secrets: BTreeMap<String, PublishedSecret>,
    /// The Services, by name.
    pub services: BTreeMap<String, Service>,
}

/// The entries of one Secret. `Debug` shows only their keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublishedSecret {
    pub(super) entries: BTreeMap<String, Sensitive<Vec<u8>>>,
    /// Their values are dropped, since one may repeat the entries.
    pub(super) annotation_keys: BTreeSet<String>,
}

impl PublishedSecret {
    /// The keys, sorted.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// An entry, decoded from base64.
    pub fn bytes(&self, key: &str) -> Option<&Sensitive<Vec<u8>>> {
        self.entries.get(key)
    }

    /// An entry, if it is UTF-8.
    pub fn text(&self, key: &str) -> Option<Sensitive<String>> {
        Some(str::from_utf8(self.bytes(key)?.expose()).ok()?.into())
    }
}

/// A Service's addresses from outside the cluster, a load balancer's first.
pub(super) fn external_addresses(service: &Service) -> impl Iterator<Item = &String> {
    let status = service.status.as_ref();
    let balanced = status.and_then(|status| status.load_balancer.as_ref()?.ingress.as_ref());
    let balanced = (balanced.into_iter().flatten()).flat_map(|it| it.ip.iter().chain(&it.hostname));
    let fixed = service
        .spec
        .iter()
        .flat_map(|spec| spec.external_ips.iter().flatten());
    balanced.chain(fixed).filter(|address| !address.is_empty())
}

/// `stringData` is left unread: this server sends base64 there too.
#[derive(Deserialize)]
pub(super) struct TenantSecret {
    metadata: ObjectMeta,
    data: Option<BTreeMap<String, ByteString>>,
}

impl TenantSecret {
    pub(super) fn into_named(self) -> (String, PublishedSecret) {
        let entries = self.data.into_iter().flatten();
        let annotations = self.metadata.annotations.unwrap_or_default();
        let secret = PublishedSecret {
            entries: entries.map(|(key, value)| (key, value.0.into())).collect(),
            annotation_keys: annotations.into_keys().collect(),
        };
        (self.metadata.name.unwrap_or_default(), secret)
    }
}
