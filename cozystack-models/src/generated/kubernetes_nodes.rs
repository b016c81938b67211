// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`KubernetesNodes`], and the types of its fields.

use super::Gpu;
use super::Kubelet;
use super::Resources;
use crate::wire::prelude::*;

/// A pool of identical workers for a Kubernetes cluster, named `<cluster>-<pool>`.
///
/// Served by 1.6, 1.7 and next.
pub type KubernetesNodes = App<KubernetesNodesSpec>;

block! {
    /// The spec of [`KubernetesNodes`].
    pub struct KubernetesNodesSpec {
        /// The Kubernetes application in this namespace that the workers join. The pool's name must
        /// start with it and a dash.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub cluster: Field<String> = ("cluster", with_cluster),
        /// How large a worker's disk is. Respelling the same amount counts as a change.
        ///
        /// Default: `"20Gi"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. A change replaces the workers.
        pub disk_size: Field<Quantity> = ("diskSize", with_disk_size),
        /// The GPUs that every worker gets, one entry a device.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next. A change replaces the workers.
        pub gpus: Field<Vec<Gpu>> = ("gpus", with_gpus, [Gpu]),
        /// Replacements for the helper images that the pool uses.
        ///
        /// Default: `{}`. Served by 1.6.
        pub images: Field<Images> = ("images", with_images),
        /// The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
        ///
        /// Default: `"u1.medium"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that
        /// it has. A change replaces the workers.
        pub instance_type: Field<String> = ("instanceType", with_instance_type),
        /// Kernel modules that workers load at boot. Unset loads NVIDIA's when the pool has such a
        /// GPU, and an empty list loads none.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub kernel_modules: Field<Vec<KernelModule>> =
            ("kernelModules", with_kernel_modules, [KernelModule]),
        /// Reservations and eviction thresholds of the workers. On 1.6 an edit may never reach
        /// them.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. A change replaces the workers on 1.7 and
        /// next.
        pub kubelet: Field<Kubelet> = ("kubelet", with_kubelet),
        /// Copies what a worker prints on its console to a container log, which helps when one does
        /// not boot.
        ///
        /// Default: `false`. Served by 1.7 and next. A change replaces the workers.
        pub log_serial_console: Field<bool> = ("logSerialConsole", with_log_serial_console),
        /// The autoscaler gives up on a new worker after this time, such as `30m`.
        ///
        /// Default: `"30m"`. Served by 1.7 and next.
        pub max_node_provision_time: Field<String> =
            ("maxNodeProvisionTime", with_max_node_provision_time),
        /// The autoscaler adds no workers beyond this. A rollout may start as many extra machines
        /// at once.
        ///
        /// Default: `10`. Served by 1.6, 1.7 and next.
        pub max_replicas: Field<i64> = ("maxReplicas", with_max_replicas),
        /// How many workers a rollout may take away before their replacements run. Unset means
        /// none, or one in a pool with GPUs.
        ///
        /// No default. Served by 1.7.2, 1.7.3 and next.
        pub max_unavailable: Field<i64> = ("maxUnavailable", with_max_unavailable),
        /// Broken workers stop being replaced once more than this many are broken. Write a count or
        /// a percentage, such as `2` or `50%`.
        ///
        /// Default: `"50%"`. Served by 1.6, 1.7 and next.
        pub max_unhealthy: Field<String> = ("maxUnhealthy", with_max_unhealthy),
        /// The autoscaler keeps at least this many workers. At 0, none starts until a pod needs
        /// one.
        ///
        /// Default: `0`. Served by 1.6, 1.7 and next.
        pub min_replicas: Field<i64> = ("minReplicas", with_min_replicas),
        /// A machine that has not joined within this time is replaced. Write a duration of `30s` or
        /// more, or `0s` for no limit.
        ///
        /// Default: `"10m"` on 1.6; `"20m"` on 1.7 and next. Served by 1.6, 1.7 and next.
        pub node_startup_timeout: Field<String> = ("nodeStartupTimeout", with_node_startup_timeout),
        /// Where the workers' disk image comes from. Set at most one member; what it leaves empty
        /// is taken from `talos`.
        ///
        /// Default: `{}`. Served by 1.7 and next. A change replaces the workers.
        pub os_image: Field<OsImage> = ("osImage", with_os_image),
        /// Caps the host CPU that the pod around each VM may use; the guest's size stays as it is.
        /// It needs a pool sized by `resources`.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub pod_cpu_limit: Field<Quantity> = ("podCpuLimit", with_pod_cpu_limit),
        /// The host CPU that is set aside for the pod around each VM. It needs a pool sized by
        /// `resources`, and may not exceed the limit.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub pod_cpu_request: Field<Quantity> = ("podCpuRequest", with_pod_cpu_request),
        /// How machines are made when the substrate is `proxmox`. Such a pool is sized by
        /// `resources` and has no GPUs.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub proxmox: Field<Proxmox> = ("proxmox", with_proxmox),
        /// A worker that reports itself not ready is replaced after this time, such as `10m`.
        ///
        /// Default: `"10m"`. Served by 1.7 and next.
        pub ready_false_timeout: Field<String> = ("readyFalseTimeout", with_ready_false_timeout),
        /// A worker that has stopped reporting is replaced after this time, such as `5m`.
        ///
        /// Default: `"5m"`. Served by 1.7 and next.
        pub ready_unknown_timeout: Field<String> =
            ("readyUnknownTimeout", with_ready_unknown_timeout),
        /// Sizes a worker directly, in place of an instance type. Give both members, and count the
        /// CPU in whole cores: even `2000m` fails.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next. A change replaces the workers.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// Each entry becomes a node role label. The ingress addon needs workers with
        /// `ingress-nginx`.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next. A change replaces the workers.
        pub roles: Field<Vec<String>> = ("roles", with_roles, [String]),
        /// The storage class that provides the workers' disks. It is not inherited from the
        /// cluster.
        ///
        /// Default: `"replicated"`. Served by 1.6, 1.7 and next. It cannot be changed after
        /// creation on 1.7 and next. Left unset, it keeps the value that it has. A change replaces
        /// the workers.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// What runs the machines: `kubevirt` or `proxmox`. It must be the same as the cluster's.
        ///
        /// Default: `"kubevirt"`. Served by 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub substrate: Field<String> = ("substrate", with_substrate),
        /// The workers' operating system. Members left unset follow the platform as it is upgraded.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub talos: Field<Talos> = ("talos", with_talos),
        /// The workers' Kubernetes minor version. It does not follow the cluster's and must not be
        /// newer, so upgrade the cluster first.
        ///
        /// Default: `"v1.35"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. A change replaces the workers. Lowering it may destroy the workers and whatever is
        /// stored on their disks.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Clones an image that the platform already holds. Being present selects it, even with no
    /// member set.
    pub struct BuiltinImage {
        /// The schematic of the image to clone.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub schematic_id: Field<String> = ("schematicID", with_schematic_id),
        /// The Talos version of the image to clone.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub version: Field<String> = ("version", with_version),
    }
}

block! {
    /// Downloads the image from an image factory.
    pub struct FactoryImage {
        /// The factory to download from.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub image_factory_url: Field<Sensitive<String>> =
            ("imageFactoryURL", with_image_factory_url),
        /// The schematic of the image to download.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub schematic_id: Field<String> = ("schematicID", with_schematic_id),
        /// The Talos version of the image to download.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub version: Field<String> = ("version", with_version),
    }
}

block! {
    /// Replacements for the helper images that the pool uses.
    pub struct Images {
        /// The image of the job that applies the workers' Talos configuration. Empty keeps the
        /// platform's.
        ///
        /// Default: `""`. Served by 1.6.
        pub kubectl: Field<String> = ("kubectl", with_kubectl),
    }
}

block! {
    /// One of `spec.kernelModules[]`.
    pub struct KernelModule {
        /// The module, in lower-case letters, digits, `_` and `-`.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub name: Field<String> = ("name", with_name),
        /// Its options, one an entry. Spaces, quotes, backticks, backslashes and `$` are refused.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub parameters: Field<Vec<String>> = ("parameters", with_parameters, [String]),
    }
}

block! {
    /// Where the workers' disk image comes from. Set at most one member; what it leaves empty is
    /// taken from `talos`.
    pub struct OsImage {
        /// Clones an image that the platform already holds. Being present selects it, even with no
        /// member set.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub builtin: Field<BuiltinImage> = ("builtin", with_builtin),
        /// Downloads the image from an image factory.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub factory: Field<FactoryImage> = ("factory", with_factory),
    }
}

block! {
    /// How machines are made when the substrate is `proxmox`. Such a pool is sized by `resources`
    /// and has no GPUs.
    pub struct Proxmox {
        /// IP addresses of the workers' resolvers. At least one is needed.
        ///
        /// Default: `[]`. Served by 1.7 and next. A change replaces the workers.
        pub dns_servers: Field<Vec<String>> = ("dnsServers", with_dns_servers, [String]),
        /// Copies the template's disk in full, rather than making a linked clone.
        ///
        /// Default: `false`. Served by 1.7 and next. A change replaces the workers.
        pub full: Field<bool> = ("full", with_full),
        /// A worker's network interface.
        ///
        /// Default: `{}`. Served by 1.7 and next. A change replaces the workers.
        pub network: Field<ProxmoxNetwork> = ("network", with_network),
        /// The Proxmox resource pool that the machines are put in.
        ///
        /// Default: `""`. Served by 1.7 and next. A change replaces the workers.
        pub pool: Field<String> = ("pool", with_pool),
        /// The Proxmox storage that receives the disks. It needs `full`.
        ///
        /// Default: `""`. Served by 1.7 and next. A change replaces the workers.
        pub storage: Field<String> = ("storage", with_storage),
        /// Picks the VM template that has exactly these tags. It must not be empty.
        ///
        /// Default: `[]`. Served by 1.7 and next. A change replaces the workers.
        pub template_tags: Field<Vec<String>> = ("templateTags", with_template_tags, [String]),
    }
}

block! {
    /// A worker's network interface.
    pub struct ProxmoxNetwork {
        /// The hypervisor's bridge to plug into. It must not be empty.
        ///
        /// Default: `""`. Served by 1.7 and next. A change replaces the workers.
        pub bridge: Field<String> = ("bridge", with_bridge),
        /// The largest packet that the interface sends, in bytes.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub mtu: Field<i64> = ("mtu", with_mtu),
        /// The VLAN that its traffic is tagged with.
        ///
        /// No default. Served by 1.7 and next. A change replaces the workers.
        pub vlan: Field<i64> = ("vlan", with_vlan),
    }
}

block! {
    /// The workers' operating system. Members left unset follow the platform as it is upgraded.
    pub struct Talos {
        /// Root certificates, in PEM, to trust for a private image factory. Anything but
        /// certificates is refused.
        ///
        /// Default: `""`. Served by 1.7 and next. A change replaces the workers.
        pub image_factory_ca: Field<String> = ("imageFactoryCA", with_image_factory_ca),
        /// The image factory that the workers' disk image is downloaded from.
        ///
        /// Default: `"https://factory.talos.dev"`. Served by 1.6, 1.7 and next. A change replaces
        /// the workers.
        pub image_factory_url: Field<Sensitive<String>> =
            ("imageFactoryURL", with_image_factory_url),
        /// The registry path that the installer image is pulled from, without schematic or tag. On 1.6
        /// an edit may never reach the workers.
        ///
        /// Default: `"factory.talos.dev/installer"`. Served by 1.6, 1.7 and next. A change replaces
        /// the workers on 1.7 and next.
        pub installer_repository: Field<String> =
            ("installerRepository", with_installer_repository),
        /// Where workers pull images from: each key is a registry's host, and its value lists the
        /// mirrors under `endpoints`.
        ///
        /// Default: `{}`. Served by 1.7 and next. A change replaces the workers.
        pub registry_mirrors: Field<Sensitive<Object>> = ("registryMirrors", with_registry_mirrors),
        /// The factory's id for the set of system extensions and kernel arguments in the image.
        ///
        /// Default: `"ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515"`. Served by 1.6, 1.7
        /// and next. A change replaces the workers.
        pub schematic_id: Field<String> = ("schematicID", with_schematic_id),
        /// Kernel parameters by name, such as `user.max_user_namespaces`. `"0"` is a value, so
        /// remove a key to undo it; a bad entry can keep workers from booting.
        ///
        /// Default: `{}`. Served by next. A change replaces the workers.
        pub sysctls: Field<Map<String>> = ("sysctls", with_sysctls),
        /// The Talos version, with its leading `v`. Setting it stops the pool from following the
        /// platform's.
        ///
        /// Default: `"v1.13.6"`. Served by 1.6, 1.7 and next. A change replaces the workers.
        pub version: Field<String> = ("version", with_version),
    }
}

open_enum! {
    /// The workers' Kubernetes minor version. It does not follow the cluster's and must not be
    /// newer, so upgrade the cluster first.
    ///
    /// A value with no constant is made with `from`.
    pub struct Version {
        /// `"v1.35"`.
        const V1_35 = "v1.35";
        /// `"v1.34"`.
        const V1_34 = "v1.34";
        /// `"v1.33"`.
        const V1_33 = "v1.33";
        /// `"v1.32"`.
        const V1_32 = "v1.32";
        /// `"v1.31"`.
        const V1_31 = "v1.31";
    }
}

impl Spec for KubernetesNodesSpec {
    const KIND: &'static str = "KubernetesNodes";
    const PLURAL: &'static str = "kubernetesnodeses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["KubernetesNodes", "kubernetesnodeses", "kubernetes-nodes-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/kubernetes_nodes.json")),
        (Release::V1_7, include_str!("schemas/1.7/kubernetes_nodes.json")),
        (Release::Next, include_str!("schemas/next/kubernetes_nodes.json")),
    ],
    &[
        ("cluster", Mark::Immutable),
        ("diskSize", Mark::Kept),
        ("diskSize", Mark::Rolls(Release::ALL)),
        ("gpus", Mark::Rolls(Release::ALL)),
        ("images", Mark::AlwaysSent),
        ("instanceType", Mark::Kept),
        ("instanceType", Mark::Rolls(Release::ALL)),
        ("kernelModules", Mark::Rolls(Release::ALL)),
        ("kubelet", Mark::AlwaysSent),
        ("kubelet", Mark::Rolls(&[Release::V1_7, Release::Next])),
        ("logSerialConsole", Mark::Rolls(Release::ALL)),
        ("maxReplicas", Mark::Stable),
        ("maxUnhealthy", Mark::Stable),
        ("minReplicas", Mark::Stable),
        ("nodeStartupTimeout", Mark::Stable),
        ("osImage", Mark::Rolls(Release::ALL)),
        ("osImage.factory.imageFactoryURL", Mark::SensitiveUrl),
        ("podCpuLimit", Mark::Rolls(Release::ALL)),
        ("podCpuRequest", Mark::Rolls(Release::ALL)),
        ("proxmox.dnsServers", Mark::Rolls(Release::ALL)),
        ("proxmox.full", Mark::Rolls(Release::ALL)),
        ("proxmox.network", Mark::Rolls(Release::ALL)),
        ("proxmox.pool", Mark::Rolls(Release::ALL)),
        ("proxmox.storage", Mark::Rolls(Release::ALL)),
        ("proxmox.templateTags", Mark::Rolls(Release::ALL)),
        ("resources", Mark::Rolls(Release::ALL)),
        ("roles", Mark::Rolls(Release::ALL)),
        ("storageClass", Mark::Kept),
        ("storageClass", Mark::Rolls(Release::ALL)),
        ("talos", Mark::AlwaysSent),
        ("talos.imageFactoryCA", Mark::Rolls(Release::ALL)),
        ("talos.imageFactoryURL", Mark::SensitiveUrl),
        ("talos.imageFactoryURL", Mark::Rolls(Release::ALL)),
        ("talos.installerRepository", Mark::Rolls(&[Release::V1_7, Release::Next])),
        ("talos.registryMirrors", Mark::Sensitive),
        ("talos.registryMirrors", Mark::Rolls(Release::ALL)),
        ("talos.schematicID", Mark::Rolls(Release::ALL)),
        ("talos.sysctls", Mark::OmitEmpty),
        ("talos.sysctls", Mark::Rolls(Release::ALL)),
        ("talos.version", Mark::Rolls(Release::ALL)),
        ("version", Mark::Rolls(Release::ALL)),
        ("version", Mark::Risks(When::Shrunk, "the workers and whatever is stored on their disks")),
    ],
)
.with_patches(
    &[
        (crate::PlatformVersion::exact(Release::V1_7, 2), include_str!("schemas/patched/1.7.2/kubernetes_nodes.json")),
    ],
)
.with_facts(include_str!("facts/kubernetes_nodes.json"))
.with_docs(include_str!("docs/kubernetes_nodes.json"));
