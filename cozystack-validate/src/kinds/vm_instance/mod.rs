mod relations;
mod size;

use cozystack_schema::Release;

use crate::{
    common::name_override::{self, NAME_OVERRIDE},
    engine::{
        BuiltinRule, Context, KindRules, Node, RuleSet,
        interpolation::{YAML_UNSAFE, YamlPosition::Plain, arrives_retyped, breaks_indented_block},
        syntax::is_made_of,
    },
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(RELATIONS),
    related_kinds: &["VMDisk", "VirtualPrivateCloud"],
    shared_fields: &["disks", "networks", "subnets"],
    ..KindRules::new("VMInstance", &[RuleSet::new(RULES)])
};

const RULES: &[BuiltinRule] = &[
    size::SIZING,
    size::INSTANCE_TYPE_EXISTS,
    INSTANCE_PROFILE_EXISTS,
    CLOUD_INIT_INDENT,
    size::RESOURCE_RANGE.since(Release::V1_7),
    size::RESOURCES_PARTIAL.since(Release::V1_7),
    NAME_OVERRIDE.when_written("nameOverride"),
    NAME_OVERRIDE
        .checked_by(full_name_override)
        .when_written("fullnameOverride"),
    YAML_UNSAFE.checked_by(interpolated_values),
    size::RESOURCES_WITH_TYPE.before(Release::V1_7),
    size::CPU_IGNORED,
    EXTERNAL_PORTS,
    SUBNETS_IGNORED,
    NETWORK_NAME,
    FIRMWARE_IGNORED.since(Release::V1_7),
    size::TINY_MEMORY.before(Release::V1_7),
    DISK_BUS,
    DISK_DUPLICATE,
    INTERFACE_NAME,
];

const INSTANCE_PROFILE_EXISTS: BuiltinRule = BuiltinRule::error(
    "vm-instance.instance-profile-exists",
    "`instanceProfile` is not among the given facts",
    instance_profile_exists,
);

fn instance_profile_exists(cx: &Context<'_>) {
    cx.check_option("instanceprofile", cx.field("instanceProfile"));
}

const CLOUD_INIT_INDENT: BuiltinRule = BuiltinRule::error(
    "vm-instance.cloud-init-indent",
    "`cloudInit` begins with a tab, or is indented further than a later line",
    cloud_init_indent,
)
.when_written("cloudInit");

fn cloud_init_indent(cx: &Context<'_>) {
    let advice = "begin the first line at the left margin, and use no control characters";
    // It ends its document, and Helm trims those.
    cx.check_strings(
        "cloudInit",
        |text| !breaks_indented_block(text.trim_end()),
        advice,
    );
}

fn full_name_override(cx: &Context<'_>) {
    name_override::check(cx, "fullnameOverride");
}

fn interpolated_values(cx: &Context<'_>) {
    cx.interpolate(Plain, &[networks(cx)]);
}

const EXTERNAL_PORTS: BuiltinRule = BuiltinRule::warning(
    "vm-instance.external-ports",
    "An external VM publishes port 22 unasked, or no port",
    external_ports,
)
.when_written("external");

fn external_ports(cx: &Context<'_>) {
    if cx.is_truthy_at("external") && cx.field("externalMethod").as_str() == "PortList" {
        let ports = cx.field("externalPorts");
        ports.report_if(
            !ports.is_truthy(),
            "no port would be published; list some, or use WholeIP",
        );
        ports.report_if(
            ports.written().is_none(),
            "by default port 22 is published; list the ports that you want",
        );
    }
}

const SUBNETS_IGNORED: BuiltinRule = BuiltinRule::warning(
    "vm-instance.subnets-ignored",
    "`subnets` is set beside `networks`",
    subnets_ignored,
)
.when_written("subnets");

fn subnets_ignored(cx: &Context<'_>) {
    if cx.is_truthy_at("networks") {
        cx.report_ignored(&["subnets"], "beside `networks`; list them all there");
    }
}

const NETWORK_NAME: BuiltinRule = BuiltinRule::warning(
    "vm-instance.network-name",
    "A network has no name",
    network_name,
);

fn network_name(cx: &Context<'_>) {
    cx.require(&[networks(cx)], "to attach the interface");
}

const FIRMWARE_IGNORED: BuiltinRule = BuiltinRule::warning(
    "vm-instance.firmware-ignored",
    "A firmware setting has no effect",
    firmware_ignored,
)
.when_written("firmware");

fn firmware_ignored(cx: &Context<'_>) {
    let advice = "this leaves the profile's choice; use uefi or bios";
    cx.check_nonempty_strings(
        "firmware.bootloader",
        |loader| matches!(loader, "uefi" | "bios"),
        advice,
    );
    cx.for_each_of(
        &["firmware.secureBoot", "firmware.efiPersistent"],
        |switch| {
            switch.report_if(
                switch.is_truthy() && cx.field("firmware.bootloader").as_str() != "uefi",
                "this has no effect unless `bootloader` is uefi",
            )
        },
    );
}

/// The names in the list that the chart uses.
fn networks(cx: &Context<'_>) -> &'static str {
    if cx.is_truthy_at("networks") {
        "networks[].name"
    } else {
        "subnets[].name"
    }
}

const RELATIONS: &[BuiltinRule] = &[
    relations::DISK_EXISTS,
    relations::DISK_UNSEEN,
    relations::SUBNET_NAME,
];

const DISK_BUS: BuiltinRule = BuiltinRule::error(
    "vm-instance.disk-bus",
    "A disk's `bus` is none that KubeVirt has",
    disk_bus,
)
.when_written("disks");

fn disk_bus(cx: &Context<'_>) {
    cx.check_nonempty_strings(
        "disks[].bus",
        // What does not arrive as a string is refused before KubeVirt sees it.
        |bus| matches!(bus, "virtio" | "sata" | "scsi" | "usb") || arrives_retyped(bus),
        "KubeVirt refuses this; use virtio, sata, scsi or usb",
    );
}

const DISK_DUPLICATE: BuiltinRule = BuiltinRule::error(
    "vm-instance.disk-duplicate",
    "A disk is listed twice",
    disk_duplicate,
)
.when_written("disks");

fn disk_duplicate(cx: &Context<'_>) {
    cx.check_unique(
        &["disks[].name"],
        Node::as_str,
        "KubeVirt refuses a disk that is attached twice; remove one",
    );
}

const INTERFACE_NAME: BuiltinRule = BuiltinRule::error(
    "vm-instance.interface-name",
    "A network's name is repeated, is `default`, or holds a character that KubeVirt refuses",
    interface_name,
);

fn interface_name(cx: &Context<'_>) {
    let names = networks(cx);
    cx.check_nonempty_strings(
        names,
        |name| is_made_of(name, "-_") && name != "default",
        "KubeVirt refuses this; use letters, digits, `-` and `_`, and not the pod network's \
         `default`",
    );
    cx.check_unique(
        &[names],
        Node::as_str,
        "KubeVirt refuses a network that is attached twice; remove one",
    );
}
