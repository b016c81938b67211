//! What a tenant is shown in place of the Namespaces, Secrets and HelmReleases that it cannot read.

use k8s_openapi::ByteString;
use serde::{Deserialize, de::value::StrDeserializer};

use super::Condition;
use crate::wire::prelude::*;

super::resource! {
    /// A tenant's namespace that the caller can reach, with its labels and annotations.
    ///
    /// Served by `core.cozystack.io/v1alpha1`, outside any namespace. It can only be read, and one
    /// that the caller cannot reach is a 403 whether it exists or not.
    pub struct TenantNamespace {}
    api = ("core.cozystack.io", "v1alpha1", "TenantNamespace", "tenantnamespaces", ClusterResourceScope);
}

impl TenantNamespace {
    /// The tenant's domain, under which its applications are published.
    pub fn host(&self) -> Option<&str> {
        let labels = self.metadata.labels.as_ref()?;
        labels
            .get("namespace.cozystack.io/host")
            .map(String::as_str)
    }
}

super::resource! {
    /// A Secret that an application publishes to its tenant. `Debug` never shows its values.
    ///
    /// Served by `core.cozystack.io/v1alpha1`, in a namespace. Tenants can only read it.
    pub struct TenantSecret {
        /// The values, in base64. [`value`](Self::value) decodes one.
        pub data: Field<Map<Sensitive<String>>> = "data",
        /// On a write, values as plain text. A read repeats `data` here, **still in base64**, so
        /// unset it before writing a read back.
        pub string_data: Field<Map<Sensitive<String>>> = "stringData",
        /// The Secret's type, such as `Opaque`.
        pub type_: Field<String> = "type",
    }
    api = ("core.cozystack.io", "v1alpha1", "TenantSecret", "tenantsecrets", NamespaceResourceScope);
}

impl TenantSecret {
    /// The bytes under a key of `data`. `None` if there is no such key, or its value is not base64.
    pub fn value(&self, key: &str) -> Option<Sensitive<Vec<u8>>> {
        let encoded = self.data.get()?.get(key)?.expose();
        let text = StrDeserializer::<serde::de::value::Error>::new(encoded);
        Some(ByteString::deserialize(text).ok()?.0.into())
    }

    /// Like [`value`](Self::value), and also `None` if the bytes are not UTF-8.
    pub fn text(&self, key: &str) -> Option<Sensitive<String>> {
        let bytes = self.value(key)?;
        Some(str::from_utf8(bytes.expose()).ok()?.into())
    }
}

super::resource! {
    /// A module, such as `etcd` or `monitoring`, that is installed in a tenant's namespace.
    ///
    /// Served by `core.cozystack.io/v1alpha1`, in a namespace. It can only be read.
    pub struct TenantModule {
        /// The version of the software that it runs.
        pub app_version: Field<String> = "appVersion",
        /// How its install is going.
        pub status: Field<TenantModuleStatus> = "status",
    }
    api = ("core.cozystack.io", "v1alpha1", "TenantModule", "tenantmodules", NamespaceResourceScope);
}

block! {
    /// The status of [`TenantModule`].
    pub struct TenantModuleStatus {
        /// `Ready` and `Released` of its Helm release.
        pub conditions: Field<Vec<Condition>> = ("conditions", with_conditions, [Condition]),
        /// The revision of the chart that was last tried.
        pub version: Field<String> = ("version", with_version),
    }
}
