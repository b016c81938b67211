// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`Kubernetes`], and the types of its fields.

use super::Gpu;
use super::Kubelet;
use super::Resources;
use super::ResourcesPreset;
use crate::wire::prelude::*;

/// A Kubernetes cluster with a hosted control plane. It needs the etcd module, and from 1.7 its
/// workers are KubernetesNodes pools.
///
/// Served by 1.6, 1.7 and next. Deleting it destroys the cluster, with its workloads and their
/// volumes.
pub type Kubernetes = App<KubernetesSpec>;

block! {
    /// The spec of [`Kubernetes`].
    pub struct KubernetesSpec {
        /// Software that the platform installs into the cluster. An override starts with the inner
        /// chart's key, as in `cilium.MTU`.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub addons: Field<Addons> = ("addons", with_addons),
        /// The control plane, which runs as pods on the platform.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub control_plane: Field<ControlPlane> = ("controlPlane", with_control_plane),
        /// The public name of the API server, with no scheme or port. Empty gives a name under the
        /// tenant's domain.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub host: Field<String> = ("host", with_host),
        /// Replacements for the helper images that the cluster uses. An empty member keeps the
        /// platform's.
        ///
        /// Default: `{}`. Served by 1.6.
        pub images: Field<Images> = ("images", with_images),
        /// Groups of workers by name. With no entry the platform makes a group `md0`, which goes
        /// away when the first entry is added.
        ///
        /// Default: `{}`. Served by 1.6. Removing or renaming an entry may destroy the group's
        /// workers and whatever is stored on their disks.
        pub node_groups: Field<Map<NodeGroup>> = ("nodeGroups", with_node_groups),
        /// When broken workers are replaced, in groups that do not say so themselves.
        ///
        /// Default: `{}`. Served by 1.6.
        pub node_health_check: Field<NodeHealthCheck> = ("nodeHealthCheck", with_node_health_check),
        /// Single sign-on to the cluster's API.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub oidc: Field<Oidc> = ("oidc", with_oidc),
        /// How the cluster uses Proxmox when that is its substrate.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub proxmox: Field<Proxmox> = ("proxmox", with_proxmox),
        /// The storage class behind the cluster's volumes, and behind the disks of node groups that
        /// name none.
        ///
        /// Default: `"replicated"`. Served by 1.6, 1.7 and next. It cannot be changed after
        /// creation. Left unset, it keeps the value that it has. A change replaces the workers on 1.6.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
        /// What runs the workers: `kubevirt` or `proxmox`. Every pool must say the same.
        ///
        /// Default: `"kubevirt"`. Served by 1.7 and next. It cannot be changed after creation. Left
        /// unset, it keeps the value that it has.
        pub substrate: Field<String> = ("substrate", with_substrate),
        /// The operating system of the node groups. From 1.7 it has no effect: set it on each pool.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub talos: Field<Talos> = ("talos", with_talos),
        /// The Kubernetes minor version of the control plane and of any node groups. Pools have
        /// their own.
        ///
        /// Default: `"v1.35"`. Served by 1.6, 1.7 and next. Left unset, it keeps the value that it
        /// has. A change replaces the workers on 1.6. Lowering it may destroy cluster state that
        /// the older version cannot read.
        pub version: Field<Version> = ("version", with_version),
    }
    spec_of EMBEDDED;
}

block! {
    /// Software that the platform installs into the cluster. An override starts with the inner
    /// chart's key, as in `cilium.MTU`.
    pub struct Addons {
        /// cert-manager, which issues and renews TLS certificates.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub cert_manager: Field<CertManager> = ("certManager", with_cert_manager),
        /// Cilium, the pod network. It is always installed.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub cilium: Field<Cilium> = ("cilium", with_cilium),
        /// CoreDNS, the cluster's resolver. It is always installed.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub coredns: Field<CoreDns> = ("coredns", with_coredns),
        /// Flux, which deploys from Git and Helm repositories.
        ///
        /// Default: `{}`. Served by 1.6.
        pub fluxcd: Field<FluxCd> = ("fluxcd", with_fluxcd),
        /// Support for the Gateway API's resources.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub gateway_api: Field<GatewayApi> = ("gatewayAPI", with_gateway_api),
        /// NVIDIA's operator, which makes the workers' GPUs usable by pods.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub gpu_operator: Field<GpuOperator> = ("gpuOperator", with_gpu_operator),
        /// HAMi, which lets several pods share one GPU.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub hami: Field<Hami> = ("hami", with_hami),
        /// The NGINX ingress controller.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub ingress_nginx: Field<IngressNginx> = ("ingressNginx", with_ingress_nginx),
        /// Agents that send the cluster's metrics and logs to the tenant's monitoring.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub monitoring_agents: Field<MonitoringAgents> =
            ("monitoringAgents", with_monitoring_agents),
        /// Ouroboros, which lets pods reach the cluster's own public names when its ingress expects
        /// the PROXY protocol.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub ouroboros: Field<Ouroboros> = ("ouroboros", with_ouroboros),
        /// Velero, which backs up and restores the cluster's objects and volumes.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub velero: Field<Velero> = ("velero", with_velero),
        /// The vertical pod autoscaler. It has no switch, and comes with the monitoring agents.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub vertical_pod_autoscaler: Field<VerticalPodAutoscaler> =
            ("verticalPodAutoscaler", with_vertical_pod_autoscaler),
    }
}

open_enum! {
    /// One of `spec.controlPlane.apiServer.admissionControllers[]`.
    ///
    /// A value with no constant is made with `from`.
    pub struct AdmissionController {
        /// `"AlwaysAdmit"`.
        const ALWAYS_ADMIT = "AlwaysAdmit";
        /// `"AlwaysDeny"`.
        const ALWAYS_DENY = "AlwaysDeny";
        /// `"AlwaysPullImages"`.
        const ALWAYS_PULL_IMAGES = "AlwaysPullImages";
        /// `"CertificateApproval"`.
        const CERTIFICATE_APPROVAL = "CertificateApproval";
        /// `"CertificateSigning"`.
        const CERTIFICATE_SIGNING = "CertificateSigning";
        /// `"CertificateSubjectRestriction"`.
        const CERTIFICATE_SUBJECT_RESTRICTION = "CertificateSubjectRestriction";
        /// `"DefaultIngressClass"`.
        const DEFAULT_INGRESS_CLASS = "DefaultIngressClass";
        /// `"DefaultStorageClass"`.
        const DEFAULT_STORAGE_CLASS = "DefaultStorageClass";
        /// `"DefaultTolerationSeconds"`.
        const DEFAULT_TOLERATION_SECONDS = "DefaultTolerationSeconds";
        /// `"DenyEscalatingExec"`.
        const DENY_ESCALATING_EXEC = "DenyEscalatingExec";
        /// `"DenyExecOnPrivileged"`.
        const DENY_EXEC_ON_PRIVILEGED = "DenyExecOnPrivileged";
        /// `"DenyServiceExternalIPs"`.
        const DENY_SERVICE_EXTERNAL_IPS = "DenyServiceExternalIPs";
        /// `"EventRateLimit"`.
        const EVENT_RATE_LIMIT = "EventRateLimit";
        /// `"ExtendedResourceToleration"`.
        const EXTENDED_RESOURCE_TOLERATION = "ExtendedResourceToleration";
        /// `"ImagePolicyWebhook"`.
        const IMAGE_POLICY_WEBHOOK = "ImagePolicyWebhook";
        /// `"LimitPodHardAntiAffinityTopology"`.
        const LIMIT_POD_HARD_ANTI_AFFINITY_TOPOLOGY = "LimitPodHardAntiAffinityTopology";
        /// `"LimitRanger"`.
        const LIMIT_RANGER = "LimitRanger";
        /// `"MutatingAdmissionWebhook"`.
        const MUTATING_ADMISSION_WEBHOOK = "MutatingAdmissionWebhook";
        /// `"NamespaceAutoProvision"`.
        const NAMESPACE_AUTO_PROVISION = "NamespaceAutoProvision";
        /// `"NamespaceExists"`.
        const NAMESPACE_EXISTS = "NamespaceExists";
        /// `"NamespaceLifecycle"`.
        const NAMESPACE_LIFECYCLE = "NamespaceLifecycle";
        /// `"NodeRestriction"`.
        const NODE_RESTRICTION = "NodeRestriction";
        /// `"OwnerReferencesPermissionEnforcement"`.
        const OWNER_REFERENCES_PERMISSION_ENFORCEMENT = "OwnerReferencesPermissionEnforcement";
        /// `"PersistentVolumeClaimResize"`.
        const PERSISTENT_VOLUME_CLAIM_RESIZE = "PersistentVolumeClaimResize";
        /// `"PersistentVolumeLabel"`.
        const PERSISTENT_VOLUME_LABEL = "PersistentVolumeLabel";
        /// `"PodNodeSelector"`.
        const POD_NODE_SELECTOR = "PodNodeSelector";
        /// `"PodSecurity"`.
        const POD_SECURITY = "PodSecurity";
        /// `"PodSecurityPolicy"`.
        const POD_SECURITY_POLICY = "PodSecurityPolicy";
        /// `"PodTolerationRestriction"`.
        const POD_TOLERATION_RESTRICTION = "PodTolerationRestriction";
        /// `"Priority"`.
        const PRIORITY = "Priority";
        /// `"ResourceQuota"`.
        const RESOURCE_QUOTA = "ResourceQuota";
        /// `"RuntimeClass"`.
        const RUNTIME_CLASS = "RuntimeClass";
        /// `"SecurityContextDeny"`.
        const SECURITY_CONTEXT_DENY = "SecurityContextDeny";
        /// `"ServiceAccount"`.
        const SERVICE_ACCOUNT = "ServiceAccount";
        /// `"StorageObjectInUseProtection"`.
        const STORAGE_OBJECT_IN_USE_PROTECTION = "StorageObjectInUseProtection";
        /// `"TaintNodesByCondition"`.
        const TAINT_NODES_BY_CONDITION = "TaintNodesByCondition";
        /// `"ValidatingAdmissionWebhook"`.
        const VALIDATING_ADMISSION_WEBHOOK = "ValidatingAdmissionWebhook";
    }
}

block! {
    /// The cluster's API server.
    pub struct ApiServer {
        /// The admission plugins to turn on. A list with entries replaces the usual set, rather
        /// than adding to it.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub admission_controllers: Field<Vec<AdmissionController>> =
            ("admissionControllers", with_admission_controllers, [AdmissionController]),
        /// More flags for the API server. `--oidc-*` flags clash with `oidc`, and from 1.7 flags
        /// that the platform sets itself are refused.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub extra_args: Field<Sensitive<Vec<String>>> = ("extraArgs", with_extra_args, [String]),
        /// Where the API server sees the extra volumes, written as in a pod. Each must name one of
        /// `extraVolumes`.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub extra_volume_mounts: Field<Vec<Object>> =
            ("extraVolumeMounts", with_extra_volume_mounts, [Object]),
        /// More volumes for the API server, written as in a pod. Each has a `name` and either a
        /// `configMap` or a `secret`.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub extra_volumes: Field<Vec<Object>> = ("extraVolumes", with_extra_volumes, [Object]),
        /// CPU and memory of each API server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each API server.
        ///
        /// Default: `"c1.medium"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// cert-manager, which issues and renews TLS certificates.
    pub struct CertManager {
        /// Installs cert-manager.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for cert-manager.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// Cilium, the pod network. It is always installed.
    pub struct Cilium {
        /// Helm values laid over the platform's for Cilium.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// The control plane, which runs as pods on the platform.
    pub struct ControlPlane {
        /// The cluster's API server.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub api_server: Field<ApiServer> = ("apiServer", with_api_server),
        /// The process that runs Kubernetes' built-in controllers.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub controller_manager: Field<ControllerManager> =
            ("controllerManager", with_controller_manager),
        /// The tunnel through which the control plane reaches the workers.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub konnectivity: Field<Konnectivity> = ("konnectivity", with_konnectivity),
        /// How the API server connects to the workers' kubelets.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub kubelet: Field<KubeletAccess> = ("kubelet", with_kubelet),
        /// How many copies of the control plane run. At 0 the cluster has no API.
        ///
        /// Default: `2`. Served by 1.6, 1.7 and next.
        pub replicas: Field<i64> = ("replicas", with_replicas),
        /// The process that assigns pods to workers.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub scheduler: Field<Scheduler> = ("scheduler", with_scheduler),
    }
}

block! {
    /// The process that runs Kubernetes' built-in controllers.
    pub struct ControllerManager {
        /// CPU and memory of each controller manager. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each controller manager.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// CoreDNS, the cluster's resolver. It is always installed.
    pub struct CoreDns {
        /// Helm values laid over the platform's for CoreDNS.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

open_enum! {
    /// Whether traffic arrives through the tenant's ingress (`Proxied`) or at a load balancer of
    /// the cluster's own.
    ///
    /// A value with no constant is made with `from`.
    pub struct ExposeMethod {
        /// `"Proxied"`.
        const PROXIED = "Proxied";
        /// `"LoadBalancer"`.
        const LOAD_BALANCER = "LoadBalancer";
    }
}

block! {
    /// Flux, which deploys from Git and Helm repositories.
    pub struct FluxCd {
        /// Installs Flux.
        ///
        /// Default: `false`. Served by 1.6.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for Flux.
        ///
        /// Default: `{}`. Served by 1.6.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// Support for the Gateway API's resources.
    pub struct GatewayApi {
        /// Makes those resources available in the cluster.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
    }
}

block! {
    /// NVIDIA's operator, which makes the workers' GPUs usable by pods.
    pub struct GpuOperator {
        /// Installs the GPU operator.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for the GPU operator.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// HAMi, which lets several pods share one GPU.
    pub struct Hami {
        /// Installs HAMi. The GPU operator must be on too.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for HAMi.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// Replacements for the helper images that the cluster uses. An empty member keeps the
    /// platform's.
    pub struct Images {
        /// The image of the helper jobs that run `kubectl`.
        ///
        /// Default: `""`. Served by 1.6.
        pub kubectl: Field<String> = ("kubectl", with_kubectl),
        /// The image of the service that signs the workers' Talos certificates.
        ///
        /// Default: `""`. Served by 1.6.
        pub talos_csr_signer: Field<String> = ("talosCsrSigner", with_talos_csr_signer),
        /// The image that holds helpers back until the cluster's kubeconfig exists.
        ///
        /// Default: `""`. Served by 1.6.
        pub wait_for_kubeconfig: Field<String> = ("waitForKubeconfig", with_wait_for_kubeconfig),
    }
}

block! {
    /// The NGINX ingress controller.
    pub struct IngressNginx {
        /// Installs the controller. It runs only on workers that have the role `ingress-nginx`.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Whether traffic arrives through the tenant's ingress (`Proxied`) or at a load balancer
        /// of the cluster's own.
        ///
        /// Default: `"Proxied"`. Served by 1.6, 1.7 and next.
        pub expose_method: Field<ExposeMethod> = ("exposeMethod", with_expose_method),
        /// The domains that the tenant's ingress passes on to this cluster. Only `Proxied` uses
        /// them.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub hosts: Field<Vec<String>> = ("hosts", with_hosts, [String]),
        /// Helm values laid over the platform's for the controller.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// The fixed IPv4 addresses that workers are given.
    pub struct Ipv4Config {
        /// The addresses to hand out. It must not be empty.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub addresses: Field<Vec<String>> = ("addresses", with_addresses, [String]),
        /// The workers' router. It must not be empty.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub gateway: Field<String> = ("gateway", with_gateway),
        /// The length of their network's prefix, in bits.
        ///
        /// Default: `24`. Served by 1.7 and next.
        pub prefix: Field<i64> = ("prefix", with_prefix),
    }
}

block! {
    /// The tunnel through which the control plane reaches the workers.
    pub struct Konnectivity {
        /// The control plane's end of the tunnel.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub server: Field<KonnectivityServer> = ("server", with_server),
    }
}

block! {
    /// The control plane's end of the tunnel.
    pub struct KonnectivityServer {
        /// CPU and memory of each tunnel server. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each tunnel server.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// How the API server connects to the workers' kubelets.
    pub struct KubeletAccess {
        /// Which of a node's addresses are tried, first to last, none twice. Empty tries the
        /// internal IP and then the external one.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub preferred_address_types: Field<Vec<NodeAddressType>> =
            ("preferredAddressTypes", with_preferred_address_types, [NodeAddressType]),
    }
}

block! {
    /// Agents that send the cluster's metrics and logs to the tenant's monitoring.
    pub struct MonitoringAgents {
        /// Installs the agents, and the vertical pod autoscaler with them.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values meant for the agents. On 1.6 they are stored and never used.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

open_enum! {
    /// One of `spec.controlPlane.kubelet.preferredAddressTypes[]`.
    ///
    /// A value with no constant is made with `from`.
    pub struct NodeAddressType {
        /// `"Hostname"`.
        const HOSTNAME = "Hostname";
        /// `"InternalIP"`.
        const INTERNAL_IP = "InternalIP";
        /// `"ExternalIP"`.
        const EXTERNAL_IP = "ExternalIP";
        /// `"InternalDNS"`.
        const INTERNAL_DNS = "InternalDNS";
        /// `"ExternalDNS"`.
        const EXTERNAL_DNS = "ExternalDNS";
    }
}

block! {
    /// One of `spec.nodeGroups.*`.
    pub struct NodeGroup {
        /// How large a worker's disk is. Respelling the same amount counts as a change.
        ///
        /// Default: `"20Gi"`. Served by 1.6. A change replaces the workers.
        pub disk_size: Field<Quantity> = ("diskSize", with_disk_size),
        /// The GPUs that every worker gets, one entry a device.
        ///
        /// No default. Served by 1.6. A change replaces the workers.
        pub gpus: Field<Vec<Gpu>> = ("gpus", with_gpus, [Gpu]),
        /// The named VM size of a worker. It is ignored when `resources` gives both CPU and memory.
        ///
        /// Default: `"u1.medium"`. Served by 1.6. A change replaces the workers.
        pub instance_type: Field<String> = ("instanceType", with_instance_type),
        /// Reservations and eviction thresholds of the workers. A later edit may never reach them.
        ///
        /// No default. Served by 1.6.
        pub kubelet: Field<Kubelet> = ("kubelet", with_kubelet),
        /// The autoscaler adds no workers beyond this. A rollout may start as many extra machines
        /// at once.
        ///
        /// Default: `10`. Served by 1.6.
        pub max_replicas: Field<i64> = ("maxReplicas", with_max_replicas),
        /// This group's own limit on broken workers, in place of the one in `nodeHealthCheck`.
        ///
        /// No default. Served by 1.6.
        pub max_unhealthy: Field<String> = ("maxUnhealthy", with_max_unhealthy),
        /// The autoscaler keeps at least this many workers. At 0, none starts until a pod needs
        /// one.
        ///
        /// Default: `0`. Served by 1.6.
        pub min_replicas: Field<i64> = ("minReplicas", with_min_replicas),
        /// This group's own time limit for joining, in place of the one in `nodeHealthCheck`. An
        /// empty string hides that one too.
        ///
        /// No default. Served by 1.6.
        pub node_startup_timeout: Field<String> = ("nodeStartupTimeout", with_node_startup_timeout),
        /// Sizes a worker directly, in place of an instance type. Give both members, and count the
        /// CPU in whole cores: even `2000m` fails.
        ///
        /// No default. Served by 1.6. A change replaces the workers.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// Each entry becomes a node role label. The ingress addon needs workers with
        /// `ingress-nginx`.
        ///
        /// No default. Served by 1.6. A change replaces the workers.
        pub roles: Field<Vec<String>> = ("roles", with_roles, [String]),
        /// The storage class that provides this group's disks. Unset or empty, it is the cluster's.
        ///
        /// No default. Served by 1.6. A change replaces the workers.
        pub storage_class: Field<String> = ("storageClass", with_storage_class),
    }
}

block! {
    /// When broken workers are replaced, in groups that do not say so themselves.
    pub struct NodeHealthCheck {
        /// A group's broken workers stop being replaced once more than this many are broken. Write
        /// a count or a percentage, such as `2` or `50%`.
        ///
        /// Default: `"50%"`. Served by 1.6.
        pub max_unhealthy: Field<String> = ("maxUnhealthy", with_max_unhealthy),
        /// A machine that has not joined within this time is replaced. Write a duration of `30s` or
        /// more, or `0s` for no limit.
        ///
        /// Default: `"10m"`. Served by 1.6.
        pub node_startup_timeout: Field<String> = ("nodeStartupTimeout", with_node_startup_timeout),
    }
}

block! {
    /// Single sign-on to the cluster's API.
    pub struct Oidc {
        /// Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub custom_config: Field<OidcCustomConfig> = ("customConfig", with_custom_config),
        /// Whose logins are accepted: nobody's, the platform's (`System`, which needs its OIDC on)
        /// or those of your own provider.
        ///
        /// Default: `"None"`. Served by 1.6, 1.7 and next.
        pub mode: Field<OidcMode> = ("mode", with_mode),
        /// Who may do what after signing in. The mode `None` ignores the list.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub users: Field<Vec<OidcUser>> = ("users", with_users, [OidcUser]),
    }
}

block! {
    /// Your own provider, for the mode `CustomConfig`. Give exactly one of the two members.
    pub struct OidcCustomConfig {
        /// The text of a Kubernetes `AuthenticationConfiguration`. The platform passes it on
        /// unchecked.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub config: Field<Sensitive<String>> = ("config", with_config),
        /// Takes that text from a Secret instead.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub secret_ref: Field<OidcSecretRef> = ("secretRef", with_secret_ref),
    }
}

open_enum! {
    /// Whose logins are accepted: nobody's, the platform's (`System`, which needs its OIDC on) or
    /// those of your own provider.
    ///
    /// A value with no constant is made with `from`.
    pub struct OidcMode {
        /// `"None"`.
        const NONE = "None";
        /// `"System"`.
        const SYSTEM = "System";
        /// `"CustomConfig"`.
        const CUSTOM_CONFIG = "CustomConfig";
    }
}

open_enum! {
    /// Whether the person administers the whole cluster or only reads.
    ///
    /// A value with no constant is made with `from`.
    pub struct OidcRole {
        /// `"admin"`.
        const ADMIN = "admin";
        /// `"view"`.
        const VIEW = "view";
    }
}

block! {
    /// Takes that text from a Secret instead.
    pub struct OidcSecretRef {
        /// A Secret beside the application, with the text under `config.yaml`. Tenants cannot
        /// create one themselves.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// One of `spec.oidc.users[]`.
    pub struct OidcUser {
        /// The address that the person signs in with. List each only once.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub email: Field<String> = ("email", with_email),
        /// Whether the person administers the whole cluster or only reads.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub role: Field<OidcRole> = ("role", with_role),
    }
}

block! {
    /// Ouroboros, which lets pods reach the cluster's own public names when its ingress expects the
    /// PROXY protocol.
    pub struct Ouroboros {
        /// Installs Ouroboros. The ingress controller must be on too.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for Ouroboros.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

block! {
    /// How the cluster uses Proxmox when that is its substrate.
    pub struct Proxmox {
        /// The hypervisors that may host workers. Empty allows them all.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub allowed_nodes: Field<Vec<String>> = ("allowedNodes", with_allowed_nodes, [String]),
        /// The cloud controller, which matches nodes to their Proxmox machines.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub ccm: Field<ProxmoxCcm> = ("ccm", with_ccm),
        /// The driver that gives pods volumes on Proxmox storage.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub csi: Field<ProxmoxCsi> = ("csi", with_csi),
        /// IP addresses of the workers' resolvers. At least one is needed.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub dns_servers: Field<Vec<String>> = ("dnsServers", with_dns_servers, [String]),
        /// Accepts any certificate from the Proxmox API.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub insecure: Field<bool> = ("insecure", with_insecure),
        /// The fixed IPv4 addresses that workers are given.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub ipv4_config: Field<Ipv4Config> = ("ipv4Config", with_ipv4_config),
    }
}

block! {
    /// The cloud controller, which matches nodes to their Proxmox machines.
    pub struct ProxmoxCcm {
        /// The Secret that it logs in with, holding `url`, `region`, `token_id` and `token_secret`.
        /// It must not be empty.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub credentials_secret_name: Field<String> =
            ("credentialsSecretName", with_credentials_secret_name),
    }
}

block! {
    /// The driver that gives pods volumes on Proxmox storage.
    pub struct ProxmoxCsi {
        /// The Secret that it logs in with, laid out like the cloud controller's. It is needed
        /// while the driver is on.
        ///
        /// Default: `""`. Served by 1.7 and next.
        pub credentials_secret_name: Field<String> =
            ("credentialsSecretName", with_credentials_secret_name),
        /// Installs the driver.
        ///
        /// Default: `true`. Served by 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// The storage classes to offer inside the cluster.
        ///
        /// Default: `[]`. Served by 1.7 and next.
        pub storage_classes: Field<Vec<ProxmoxStorageClass>> =
            ("storageClasses", with_storage_classes, [ProxmoxStorageClass]),
    }
}

block! {
    /// One of `spec.proxmox.csi.storageClasses[]`.
    pub struct ProxmoxStorageClass {
        /// The file system that new volumes get, such as `ext4`.
        ///
        /// No default. Served by 1.7 and next.
        pub fstype: Field<String> = ("fstype", with_fstype),
        /// What claims call the class.
        ///
        /// No default. Served by 1.7 and next.
        pub name: Field<String> = ("name", with_name),
        /// Whether a volume outlives its claim: `Retain` or `Delete`.
        ///
        /// No default. Served by 1.7 and next.
        pub reclaim_policy: Field<String> = ("reclaimPolicy", with_reclaim_policy),
        /// Presents the volumes as solid-state disks.
        ///
        /// No default. Served by 1.7 and next.
        pub ssd: Field<bool> = ("ssd", with_ssd),
        /// The Proxmox storage that holds the volumes.
        ///
        /// No default. Served by 1.7 and next.
        pub storage: Field<String> = ("storage", with_storage),
    }
}

block! {
    /// The process that assigns pods to workers.
    pub struct Scheduler {
        /// CPU and memory of each scheduler. What is left out comes from the preset.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<Resources> = ("resources", with_resources),
        /// A named size for each scheduler.
        ///
        /// Default: `"t1.micro"`. Served by 1.6, 1.7 and next.
        pub resources_preset: Field<ResourcesPreset> = ("resourcesPreset", with_resources_preset),
    }
}

block! {
    /// The operating system of the node groups. From 1.7 it has no effect: set it on each pool.
    pub struct Talos {
        /// The image factory that the workers' disk image is downloaded from.
        ///
        /// Default: `"https://factory.talos.dev"`. Served by 1.6, 1.7 and next. A change replaces
        /// the workers on 1.6.
        pub image_factory_url: Field<Sensitive<String>> =
            ("imageFactoryURL", with_image_factory_url),
        /// The registry path that the installer image is pulled from, without schematic or tag. A
        /// later edit may never reach the workers.
        ///
        /// Default: `"factory.talos.dev/installer"`. Served by 1.6, 1.7 and next.
        pub installer_repository: Field<String> =
            ("installerRepository", with_installer_repository),
        /// Stored and never used. Registry mirrors work only on a pool.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub registry_mirrors: Field<Sensitive<Object>> = ("registryMirrors", with_registry_mirrors),
        /// The factory's id for the set of system extensions and kernel arguments in the image.
        ///
        /// Default: `"ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515"`. Served by 1.6, 1.7
        /// and next. A change replaces the workers on 1.6.
        pub schematic_id: Field<String> = ("schematicID", with_schematic_id),
        /// The Talos version, with its leading `v`. Setting it stops the workers from following the
        /// platform's.
        ///
        /// Default: `"v1.13.6"`. Served by 1.6, 1.7 and next. A change replaces the workers on 1.6.
        pub version: Field<String> = ("version", with_version),
    }
}

block! {
    /// Velero, which backs up and restores the cluster's objects and volumes.
    pub struct Velero {
        /// Installs Velero.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub enabled: Field<bool> = ("enabled", with_enabled),
        /// Helm values laid over the platform's for Velero.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

open_enum! {
    /// The Kubernetes minor version of the control plane and of any node groups. Pools have their
    /// own.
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

block! {
    /// The vertical pod autoscaler. It has no switch, and comes with the monitoring agents.
    pub struct VerticalPodAutoscaler {
        /// Helm values laid over the platform's for the autoscaler.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub values_override: Field<Sensitive<Object>> = ("valuesOverride", with_values_override),
    }
}

impl Spec for KubernetesSpec {
    const KIND: &'static str = "Kubernetes";
    const PLURAL: &'static str = "kuberneteses";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["Kubernetes", "kuberneteses", "kubernetes-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/kubernetes.json")),
        (Release::V1_7, include_str!("schemas/1.7/kubernetes.json")),
        (Release::Next, include_str!("schemas/1.7/kubernetes.json")),
    ],
    &[
        ("", Mark::Destroys(When::Deleted, "the cluster, with its workloads and their volumes")),
        ("addons.certManager.valuesOverride", Mark::Sensitive),
        ("addons.cilium.valuesOverride", Mark::Sensitive),
        ("addons.coredns.valuesOverride", Mark::Sensitive),
        ("addons.fluxcd.valuesOverride", Mark::Sensitive),
        ("addons.gpuOperator.valuesOverride", Mark::Sensitive),
        ("addons.hami.valuesOverride", Mark::Sensitive),
        ("addons.ingressNginx.valuesOverride", Mark::Sensitive),
        ("addons.monitoringAgents.valuesOverride", Mark::Sensitive),
        ("addons.ouroboros.valuesOverride", Mark::Sensitive),
        ("addons.velero.valuesOverride", Mark::Sensitive),
        ("addons.verticalPodAutoscaler.valuesOverride", Mark::Sensitive),
        ("controlPlane.apiServer.extraArgs", Mark::Sensitive),
        ("nodeGroups", Mark::Risks(When::Removed, "the group's workers and whatever is stored on their disks")),
        ("nodeGroups.*.diskSize", Mark::Rolls(&[Release::V1_6])),
        ("nodeGroups.*.gpus", Mark::Rolls(&[Release::V1_6])),
        ("nodeGroups.*.instanceType", Mark::Rolls(&[Release::V1_6])),
        ("nodeGroups.*.maxReplicas", Mark::Stable),
        ("nodeGroups.*.minReplicas", Mark::Stable),
        ("nodeGroups.*.resources", Mark::Rolls(&[Release::V1_6])),
        ("nodeGroups.*.roles", Mark::Rolls(&[Release::V1_6])),
        ("nodeGroups.*.storageClass", Mark::Rolls(&[Release::V1_6])),
        ("nodeHealthCheck.maxUnhealthy", Mark::Stable),
        ("nodeHealthCheck.nodeStartupTimeout", Mark::Stable),
        ("oidc.customConfig.config", Mark::Sensitive),
        ("storageClass", Mark::Rolls(&[Release::V1_6])),
        ("talos.imageFactoryURL", Mark::SensitiveUrl),
        ("talos.imageFactoryURL", Mark::Rolls(&[Release::V1_6])),
        ("talos.registryMirrors", Mark::Sensitive),
        ("talos.schematicID", Mark::Rolls(&[Release::V1_6])),
        ("talos.version", Mark::Rolls(&[Release::V1_6])),
        ("version", Mark::Rolls(&[Release::V1_6])),
        ("version", Mark::Risks(When::Shrunk, "cluster state that the older version cannot read")),
    ],
)
.with_facts(include_str!("facts/kubernetes.json"))
.with_docs(include_str!("docs/kubernetes.json"));
