use std::collections::{BTreeMap, BTreeSet};

use cozystack_schema::Quantity;

/// What the caller knows about the cluster. A rule that needs a fact is silent without it.
///
/// A list that is given counts as complete.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ClusterFacts {
    options: BTreeMap<String, BTreeSet<String>>,
    instance_sizes: BTreeMap<String, InstanceSize>,
    pub(crate) platform_domain: Option<String>,
    pub(crate) tenant_domain: Option<String>,
    pub(crate) publishing_namespace: Option<String>,
    pub(crate) oidc: Option<bool>,
    modules: BTreeMap<String, bool>,
    pub(crate) tenant_quota: BTreeMap<String, Quantity>,
    pub(crate) cluster_admin: Option<bool>,
    pub(crate) proxy_protocol: Option<bool>,
    pub(crate) gateway: Option<bool>,
    pub(crate) keda: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InstanceSize {
    pub(crate) cores: Option<f64>,
    pub(crate) bytes: Option<f64>,
}

impl ClusterFacts {
    /// Nothing known.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to the values that exist for a source, as a schema's `x-cozystack-options` and the
    /// platform's Option objects name it: `gpu`, `image`, `network`, `storagepool`, `vmdisk`.
    pub fn with_options(
        mut self,
        source: impl Into<String>,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let known = self.options.entry(source.into()).or_default();
        known.extend(values.into_iter().map(Into::into));
        self
    }

    /// Adds an instance type with its size, which the kubelet's budgets need.
    pub fn with_instance_type(
        mut self,
        name: impl Into<String>,
        cpu: impl Into<Quantity>,
        memory: impl Into<Quantity>,
    ) -> Self {
        let name = name.into();
        let size = InstanceSize {
            cores: cpu.into().to_f64(),
            bytes: memory.into().to_f64(),
        };
        self.instance_sizes.insert(name.clone(), size);
        self.with_options("instancetype", [name])
    }

    /// Adds instance profiles, which KubeVirt calls preferences.
    pub fn with_instance_profiles(
        self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.with_options("instanceprofile", names)
    }

    /// Adds storage classes.
    pub fn with_storage_classes(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with_options("storageclass", names)
    }

    /// The platform's domain, such as `example.org`.
    pub fn with_platform_domain(mut self, domain: impl Into<String>) -> Self {
        self.platform_domain = Some(domain.into());
        self
    }

    /// The tenant's domain, such as `acme.example.org`. Empty says that it has none.
    pub fn with_tenant_domain(mut self, domain: impl Into<String>) -> Self {
        self.tenant_domain = Some(domain.into());
        self
    }

    /// The namespace whose Ingress faces the outside: `tenant-root`, unless it was moved.
    pub fn with_publishing_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.publishing_namespace = Some(namespace.into());
        self
    }

    /// Whether the platform has OIDC on.
    pub fn with_oidc(mut self, enabled: bool) -> Self {
        self.oidc = Some(enabled);
        self
    }

    /// Whether the tenant has or inherits the etcd module.
    pub fn with_etcd(self, available: bool) -> Self {
        self.with_module("etcd", available)
    }

    /// Whether the tenant has or inherits a module: `etcd`, `ingress`, `monitoring` or `seaweedfs`.
    pub fn with_module(mut self, name: impl Into<String>, available: bool) -> Self {
        self.modules.insert(name.into(), available);
        self
    }

    /// One entry of the tenant's own `resourceQuotas`, such as `cpu`, which its child tenants share.
    pub fn with_tenant_quota(
        mut self,
        resource: impl Into<String>,
        amount: impl Into<Quantity>,
    ) -> Self {
        self.tenant_quota.insert(resource.into(), amount.into());
        self
    }

    /// Whether the caller is one of the platform's administrators, who alone may set a Tenant's `host`.
    pub fn with_cluster_admin(mut self, is_admin: bool) -> Self {
        self.cluster_admin = Some(is_admin);
        self
    }

    /// Whether the platform publishes with the PROXY protocol.
    pub fn with_proxy_protocol(mut self, enabled: bool) -> Self {
        self.proxy_protocol = Some(enabled);
        self
    }

    /// Whether the tenant publishes through Gateway API.
    pub fn with_gateway(mut self, enabled: bool) -> Self {
        self.gateway = Some(enabled);
        self
    }

    /// Whether KEDA is installed.
    pub fn with_keda(mut self, installed: bool) -> Self {
        self.keda = Some(installed);
        self
    }

    /// Adds later facts. Lists are joined, and of two answers to one question the later counts.
    pub(crate) fn extend(&mut self, later: Self) {
        let Self {
            options,
            instance_sizes,
            platform_domain,
            tenant_domain,
            publishing_namespace,
            oidc,
            modules,
            tenant_quota,
            cluster_admin,
            proxy_protocol,
            gateway,
            keda,
        } = later;
        for (source, values) in options {
            self.options.entry(source).or_default().extend(values);
        }
        self.instance_sizes.extend(instance_sizes);
        self.modules.extend(modules);
        self.tenant_quota.extend(tenant_quota);
        self.platform_domain = platform_domain.or(self.platform_domain.take());
        self.tenant_domain = tenant_domain.or(self.tenant_domain.take());
        self.publishing_namespace = publishing_namespace.or(self.publishing_namespace.take());
        self.oidc = oidc.or(self.oidc);
        self.cluster_admin = cluster_admin.or(self.cluster_admin);
        self.proxy_protocol = proxy_protocol.or(self.proxy_protocol);
        self.gateway = gateway.or(self.gateway);
        self.keda = keda.or(self.keda);
    }

    pub(crate) fn has_module(&self, name: &str) -> Option<bool> {
        self.modules.get(name).copied()
    }

    pub(crate) fn options(&self, source: &str) -> Option<&BTreeSet<String>> {
        self.options.get(source)
    }

    /// Whether the source's values are known, and this is not among them.
    pub(crate) fn rules_out(&self, source: &str, value: &str) -> bool {
        self.options(source)
            .is_some_and(|known| !known.contains(value))
    }

    pub(crate) fn lacks_tenant_domain(&self) -> bool {
        self.tenant_domain.as_deref() == Some("")
    }

    pub(crate) fn instance_size(&self, name: &str) -> Option<InstanceSize> {
        self.instance_sizes.get(name).copied()
    }
}
