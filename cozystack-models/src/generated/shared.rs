// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

use crate::wire::prelude::*;

block! {
    /// One GPU given to every worker. List it twice to get two.
    pub struct Gpu {
        /// The device's resource name on the hosts, in the form `vendor.example/model`. Nothing
        /// checks that a host has it.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// How much of a worker is held back from pods, and when pods are evicted.
    pub struct Kubelet {
        /// Pods are evicted at once when free memory falls below this. It must be lower than the
        /// soft threshold, and both must be percentages or both amounts.
        ///
        /// Default: `"7%"`. Served by 1.6, 1.7 and next.
        pub eviction_hard_memory: Field<String> = ("evictionHardMemory", with_eviction_hard_memory),
        /// Pods are evicted after a grace period when free memory stays below this. Write it in the
        /// same form as the hard threshold.
        ///
        /// Default: `"10%"`. Served by 1.6, 1.7 and next.
        pub eviction_soft_memory: Field<String> = ("evictionSoftMemory", with_eviction_soft_memory),
        /// CPU held back for Kubernetes' own node services, such as `100m`. Unset or empty, it is
        /// worked out from the worker's size.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub kube_reserved_cpu: Field<String> = ("kubeReservedCpu", with_kube_reserved_cpu),
        /// Memory held back for Kubernetes' own node services, such as `256Mi`. Unset or empty, it
        /// is worked out from the worker's size.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub kube_reserved_memory: Field<String> = ("kubeReservedMemory", with_kube_reserved_memory),
        /// CPU held back for the operating system, such as `100m`. Unset or empty, it is worked out
        /// from the worker's size.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub system_reserved_cpu: Field<String> = ("systemReservedCpu", with_system_reserved_cpu),
        /// Memory held back for the operating system, such as `256Mi`. Unset or empty, it is worked
        /// out from the worker's size.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub system_reserved_memory: Field<String> =
            ("systemReservedMemory", with_system_reserved_memory),
    }
}

block! {
    /// An explicit amount of CPU and memory.
    pub struct Resources {
        /// CPU, in cores (`2`) or millicores (`500m`).
        ///
        /// The default depends on where it stands. Served by 1.6, 1.7 and next.
        pub cpu: Field<Quantity> = ("cpu", with_cpu),
        /// Memory, such as `4Gi`. Mind the suffix: `512m` means thousandths of a byte.
        ///
        /// The default depends on where it stands. Served by 1.6, 1.7 and next.
        pub memory: Field<Quantity> = ("memory", with_memory),
    }
}

open_enum! {
    /// A named amount of CPU and memory. The names without a series are not aliases: `medium` has
    /// half the CPU of `t1.medium`.
    ///
    /// A value with no constant is made with `from`.
    pub struct ResourcesPreset {
        /// `"t1.nano"`.
        const T1_NANO = "t1.nano";
        /// `"t1.micro"`.
        const T1_MICRO = "t1.micro";
        /// `"t1.small"`.
        const T1_SMALL = "t1.small";
        /// `"t1.medium"`.
        const T1_MEDIUM = "t1.medium";
        /// `"t1.large"`.
        const T1_LARGE = "t1.large";
        /// `"t1.xlarge"`.
        const T1_XLARGE = "t1.xlarge";
        /// `"t1.2xlarge"`.
        const T1_2XLARGE = "t1.2xlarge";
        /// `"t1.4xlarge"`.
        const T1_4XLARGE = "t1.4xlarge";
        /// `"c1.nano"`.
        const C1_NANO = "c1.nano";
        /// `"c1.micro"`.
        const C1_MICRO = "c1.micro";
        /// `"c1.small"`.
        const C1_SMALL = "c1.small";
        /// `"c1.medium"`.
        const C1_MEDIUM = "c1.medium";
        /// `"c1.large"`.
        const C1_LARGE = "c1.large";
        /// `"c1.xlarge"`.
        const C1_XLARGE = "c1.xlarge";
        /// `"c1.2xlarge"`.
        const C1_2XLARGE = "c1.2xlarge";
        /// `"c1.4xlarge"`.
        const C1_4XLARGE = "c1.4xlarge";
        /// `"s1.nano"`.
        const S1_NANO = "s1.nano";
        /// `"s1.micro"`.
        const S1_MICRO = "s1.micro";
        /// `"s1.small"`.
        const S1_SMALL = "s1.small";
        /// `"s1.medium"`.
        const S1_MEDIUM = "s1.medium";
        /// `"s1.large"`.
        const S1_LARGE = "s1.large";
        /// `"s1.xlarge"`.
        const S1_XLARGE = "s1.xlarge";
        /// `"s1.2xlarge"`.
        const S1_2XLARGE = "s1.2xlarge";
        /// `"s1.4xlarge"`.
        const S1_4XLARGE = "s1.4xlarge";
        /// `"u1.nano"`.
        const U1_NANO = "u1.nano";
        /// `"u1.micro"`.
        const U1_MICRO = "u1.micro";
        /// `"u1.small"`.
        const U1_SMALL = "u1.small";
        /// `"u1.medium"`.
        const U1_MEDIUM = "u1.medium";
        /// `"u1.large"`.
        const U1_LARGE = "u1.large";
        /// `"u1.xlarge"`.
        const U1_XLARGE = "u1.xlarge";
        /// `"u1.2xlarge"`.
        const U1_2XLARGE = "u1.2xlarge";
        /// `"u1.4xlarge"`.
        const U1_4XLARGE = "u1.4xlarge";
        /// `"m1.nano"`.
        const M1_NANO = "m1.nano";
        /// `"m1.micro"`.
        const M1_MICRO = "m1.micro";
        /// `"m1.small"`.
        const M1_SMALL = "m1.small";
        /// `"m1.medium"`.
        const M1_MEDIUM = "m1.medium";
        /// `"m1.large"`.
        const M1_LARGE = "m1.large";
        /// `"m1.xlarge"`.
        const M1_XLARGE = "m1.xlarge";
        /// `"m1.2xlarge"`.
        const M1_2XLARGE = "m1.2xlarge";
        /// `"m1.4xlarge"`.
        const M1_4XLARGE = "m1.4xlarge";
        /// `"nano"`.
        const NANO = "nano";
        /// `"micro"`.
        const MICRO = "micro";
        /// `"small"`.
        const SMALL = "small";
        /// `"medium"`.
        const MEDIUM = "medium";
        /// `"large"`.
        const LARGE = "large";
        /// `"xlarge"`.
        const XLARGE = "xlarge";
        /// `"2xlarge"`.
        const _2XLARGE = "2xlarge";
    }
}
