// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`VMInstance`], and the types of its fields.

use crate::wire::prelude::*;

/// A virtual machine. Its disks are VMDisk applications, which stay when it is deleted.
///
/// Served by 1.6, 1.7 and next.
pub type VMInstance = App<VMInstanceSpec>;

block! {
    /// The spec of [`VMInstance`].
    pub struct VMInstanceSpec {
        /// What cloud-init is given on the first boot. Its first line must not be indented further
        /// than later ones.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub cloud_init: Field<Sensitive<String>> = ("cloudInit", with_cloud_init),
        /// Any text, from which the machine's UUID is derived. A new value makes cloud-init treat
        /// the next boot as the first.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub cloud_init_seed: Field<String> = ("cloudInitSeed", with_cloud_init_seed),
        /// The processor that the guest sees, by libvirt's name for it. Empty leaves the choice to
        /// the platform.
        ///
        /// Default: `""`. Served by 1.6, 1.7 and next.
        pub cpu_model: Field<String> = ("cpuModel", with_cpu_model),
        /// The machine's disks, in boot order. The Helm release fails until they all exist.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub disks: Field<Vec<Disk>> = ("disks", with_disks, [Disk]),
        /// Gives the machine a public address. Unless you say otherwise, that opens port 22.
        ///
        /// Default: `false`. Served by 1.6, 1.7 and next.
        pub external: Field<bool> = ("external", with_external),
        /// Lets ICMP, and so ping, through as well, with `PortList`.
        ///
        /// Default: `true`. Served by 1.6, 1.7 and next.
        pub external_allow_icmp: Field<bool> = ("externalAllowICMP", with_external_allow_icmp),
        /// Whether only `externalPorts` reach the machine (`PortList`) or all ports do (`WholeIP`).
        ///
        /// Default: `"PortList"`. Served by 1.6, 1.7 and next.
        pub external_method: Field<ExternalMethod> = ("externalMethod", with_external_method),
        /// The ports that are open at the public address, with `PortList`.
        ///
        /// Default: `[22]`. Served by 1.6, 1.7 and next.
        pub external_ports: Field<Vec<i64>> = ("externalPorts", with_external_ports, [i64]),
        /// How the machine boots, where that should differ from its profile.
        ///
        /// Default: `{}`. Served by 1.7 and next.
        pub firmware: Field<Firmware> = ("firmware", with_firmware),
        /// The GPUs that the machine gets, one entry a device.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub gpus: Field<Vec<VmGpu>> = ("gpus", with_gpus, [VmGpu]),
        /// A named set of virtual hardware choices that suits the guest's operating system.
        ///
        /// Default: `"ubuntu"`. Served by 1.6, 1.7 and next.
        pub instance_profile: Field<String> = ("instanceProfile", with_instance_profile),
        /// The machine's named size. Set it to an empty string to size the machine by `resources`.
        ///
        /// Default: `"u1.medium"`. Served by 1.6, 1.7 and next.
        pub instance_type: Field<String> = ("instanceType", with_instance_type),
        /// Configures a guest that uses netplan to ask for an address on each of its interfaces.
        ///
        /// Default: `false`. Served by 1.7 and next.
        pub netplan_dhcp: Field<bool> = ("netplanDhcp", with_netplan_dhcp),
        /// More network interfaces, each in a subnet of a private network.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub networks: Field<Vec<Network>> = ("networks", with_networks, [Network]),
        /// Sizes the machine directly; give all three members. On 1.6, also set `instanceType` to
        /// an empty string.
        ///
        /// Default: `{}`. Served by 1.6, 1.7 and next.
        pub resources: Field<VmResources> = ("resources", with_resources),
        /// When the machine runs and whether it is restarted. `Halted` stops it.
        ///
        /// Default: `"Always"`. Served by 1.6, 1.7 and next.
        pub run_strategy: Field<RunStrategy> = ("runStrategy", with_run_strategy),
        /// Public keys that may log in over SSH.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub ssh_keys: Field<Vec<String>> = ("sshKeys", with_ssh_keys, [String]),
        /// The older spelling of `networks`. It is ignored once that has an entry.
        ///
        /// Default: `[]`. Served by 1.6, 1.7 and next.
        pub subnets: Field<Vec<Subnet>> = ("subnets", with_subnets, [Subnet]),
    }
    spec_of EMBEDDED;
}

block! {
    /// One of `spec.disks[]`.
    pub struct Disk {
        /// How the disk is connected, such as `virtio` or `sata`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub bus: Field<String> = ("bus", with_bus),
        /// The name of a VMDisk in the same namespace.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

open_enum! {
    /// Whether only `externalPorts` reach the machine (`PortList`) or all ports do (`WholeIP`).
    ///
    /// A value with no constant is made with `from`.
    pub struct ExternalMethod {
        /// `"PortList"`.
        const PORT_LIST = "PortList";
        /// `"WholeIP"`.
        const WHOLE_IP = "WholeIP";
    }
}

block! {
    /// How the machine boots, where that should differ from its profile.
    pub struct Firmware {
        /// Either `uefi` or `bios`. Any other text is silently ignored.
        ///
        /// No default. Served by 1.7 and next.
        pub bootloader: Field<String> = ("bootloader", with_bootloader),
        /// Keeps UEFI variables across restarts. It needs `uefi`.
        ///
        /// No default. Served by 1.7 and next.
        pub efi_persistent: Field<bool> = ("efiPersistent", with_efi_persistent),
        /// Boots only signed code. It needs `uefi`.
        ///
        /// No default. Served by 1.7 and next.
        pub secure_boot: Field<bool> = ("secureBoot", with_secure_boot),
    }
}

block! {
    /// One of `spec.networks[]`.
    pub struct Network {
        /// The subnet's id, such as `subnet-5594b312`, and not the name that its network lists it
        /// by.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

open_enum! {
    /// When the machine runs and whether it is restarted. `Halted` stops it.
    ///
    /// A value with no constant is made with `from`.
    pub struct RunStrategy {
        /// `"Always"`.
        const ALWAYS = "Always";
        /// `"Halted"`.
        const HALTED = "Halted";
        /// `"Manual"`.
        const MANUAL = "Manual";
        /// `"RerunOnFailure"`.
        const RERUN_ON_FAILURE = "RerunOnFailure";
        /// `"Once"`.
        const ONCE = "Once";
    }
}

block! {
    /// One of `spec.subnets[]`.
    pub struct Subnet {
        /// The subnet's id, and not the name that its network lists it by.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// One of `spec.gpus[]`.
    pub struct VmGpu {
        /// The device's resource name on the hosts, in the form `vendor.example/model`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub name: Field<String> = ("name", with_name),
    }
}

block! {
    /// Sizes the machine directly; give all three members. On 1.6, also set `instanceType` to an
    /// empty string.
    pub struct VmResources {
        /// Whole cores in each socket. It is ignored without `sockets`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub cpu: Field<Quantity> = ("cpu", with_cpu),
        /// The guest's memory, such as `4Gi`.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub memory: Field<Quantity> = ("memory", with_memory),
        /// How many processor sockets the guest sees.
        ///
        /// No default. Served by 1.6, 1.7 and next.
        pub sockets: Field<Quantity> = ("sockets", with_sockets),
    }
}

impl Spec for VMInstanceSpec {
    const KIND: &'static str = "VMInstance";
    const PLURAL: &'static str = "vminstances";

    fn embedded() -> &'static Embedded {
        &EMBEDDED
    }
}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    ["VMInstance", "vminstances", "vm-instance-"],
    &[
        (Release::V1_6, include_str!("schemas/1.6/vm_instance.json")),
        (Release::V1_7, include_str!("schemas/1.7/vm_instance.json")),
        (Release::Next, include_str!("schemas/1.7/vm_instance.json")),
    ],
    &[
        ("cloudInit", Mark::Sensitive),
    ],
)
.with_facts(include_str!("facts/vm_instance.json"))
.with_docs(include_str!("docs/vm_instance.json"));
