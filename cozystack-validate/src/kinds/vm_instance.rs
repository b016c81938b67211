use cozystack_models::{Application, names};
use cozystack_schema::Release;

use super::{virtual_private_cloud::SUBNETS, vm_disk::is_unseen};
use crate::{
    common::{
        name_override::{self, NAME_OVERRIDE},
        workers::is_core_count,
    },
    engine::{
        BuiltinRule, Context, KindRules, RuleSet,
        amounts::amount,
        interpolation::{YAML_UNSAFE, YamlPosition::Plain, breaks_indented_block},
    },
};

pub(super) const KIND: KindRules = KindRules {
    relations: RuleSet::new(RELATIONS),
    related_kinds: &["VMDisk", "VirtualPrivateCloud"],
    shared_fields: &["disks", "networks", "subnets"],
    ..KindRules::new("VMInstance", &[RuleSet::new(RULES)])
};

const SIZE: [&str; 3] = ["resources.cpu", "resources.sockets", "resources.memory"];
const MIN_MEMORY_BYTES: f64 = 1e6;

const RULES: &[BuiltinRule] = &[
    SIZING,
    INSTANCE_TYPE_EXISTS,
    INSTANCE_PROFILE_EXISTS,
    CLOUD_INIT_INDENT,
    RESOURCE_RANGE.since(Release::V1_7),
    RESOURCES_PARTIAL.since(Release::V1_7),
    NAME_OVERRIDE.when_written("nameOverride"),
    NAME_OVERRIDE
        .checked_by(full_name_override)
        .when_written("fullnameOverride"),
    YAML_UNSAFE.checked_by(interpolated_values),
    RESOURCES_WITH_TYPE.before(Release::V1_7),
    CPU_IGNORED,
    EXTERNAL_PORTS,
    SUBNETS_IGNORED,
    NETWORK_NAME,
    FIRMWARE_IGNORED.since(Release::V1_7),
];

const SIZING: BuiltinRule = BuiltinRule::error(
    "vm-instance.sizing",
    "`instanceType` is empty, and `resources` lacks `cpu`, `sockets` or `memory`",
    sizing,
)
.when_written("instanceType");

fn sizing(cx: &Context<'_>) {
    if !cx.is_truthy_at("instanceType") {
        cx.require(&SIZE, "while `instanceType` is empty");
    }
}

const INSTANCE_TYPE_EXISTS: BuiltinRule = BuiltinRule::error(
    "vm-instance.instance-type-exists",
    "`instanceType` is not among the given facts",
    instance_type_exists,
);

fn instance_type_exists(cx: &Context<'_>) {
    if cx.release() < Release::V1_7 || given_sizes(cx) != [true; 3] {
        cx.check_option("instancetype", cx.field("instanceType"));
    }
}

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

const RESOURCE_RANGE: BuiltinRule = BuiltinRule::error(
    "vm-instance.resource-range",
    "`cpu` or `sockets` is no whole number above 0, or `memory` is under 1M",
    resource_range,
)
.when_written("resources");

fn resource_range(cx: &Context<'_>) {
    cx.for_each_of(&SIZE[..2], |count| {
        count.report_if(
            count.exists() && (!is_core_count(count) || count.as_str().starts_with('0')),
            "write a whole number from 1, with no unit or leading zero",
        )
    });
    let is_tiny = cx
        .field(SIZE[2])
        .value()
        .is_some_and(|memory| amount(memory) < MIN_MEMORY_BYTES);
    cx.report_at(
        SIZE[2],
        is_tiny,
        "write the memory with a unit, such as 4Gi",
    );
}

const RESOURCES_PARTIAL: BuiltinRule = BuiltinRule::error(
    "vm-instance.resources-partial",
    "`instanceType` is set beside a part of `resources`",
    resources_partial,
)
.when_written("resources");

fn resources_partial(cx: &Context<'_>) {
    let [cpu, sockets, memory] = given_sizes(cx);
    let is_partial = cx.is_truthy_at("instanceType") && memory != (cpu && sockets);
    cx.report_at(
        "resources",
        is_partial,
        "set all of `cpu`, `sockets` and `memory`, or none",
    );
}

fn full_name_override(cx: &Context<'_>) {
    name_override::check(cx, "fullnameOverride");
}

fn interpolated_values(cx: &Context<'_>) {
    cx.interpolate(Plain, &[networks(cx)]);
}

const RESOURCES_WITH_TYPE: BuiltinRule = BuiltinRule::warning(
    "vm-instance.resources-with-type",
    "`resources` is set beside an instance type, the default one too",
    resources_with_type,
)
.when_written("resources");

fn resources_with_type(cx: &Context<'_>) {
    let [cpu, sockets, memory] = given_sizes(cx);
    let advice =
        "the VM would have both these sizes and an instance type; set `instanceType: \"\"`";
    cx.report_at(
        "resources",
        (memory || cpu && sockets) && cx.is_truthy_at("instanceType"),
        advice,
    );
}

const CPU_IGNORED: BuiltinRule = BuiltinRule::warning(
    "vm-instance.cpu-ignored",
    "One of `cpu` and `sockets` is set alone, or is not a whole number",
    cpu_ignored,
)
.when_written("resources");

fn cpu_ignored(cx: &Context<'_>) {
    let [cpu, sockets, _] = given_sizes(cx);
    cx.for_each_of(&SIZE[..2], |count| match count.is_truthy() {
        true if cpu != sockets => {
            count.report("this is ignored unless both `cpu` and `sockets` are set")
        }
        true => count.report_if(
            !is_core_count(count),
            "the chart reads this as 0; write a whole number",
        ),
        false => {}
    });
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

fn given_sizes(cx: &Context<'_>) -> [bool; 3] {
    SIZE.map(|field| cx.is_truthy_at(field))
}

/// The names in the list that the chart uses.
fn networks(cx: &Context<'_>) -> &'static str {
    if cx.is_truthy_at("networks") {
        "networks[].name"
    } else {
        "subnets[].name"
    }
}

const RELATIONS: &[BuiltinRule] = &[DISK_EXISTS, DISK_UNSEEN, SUBNET_NAME];

const DISK_EXISTS: BuiltinRule = BuiltinRule::error(
    "vm-instance.disk-exists",
    "A disk is not in sight, nor among the `vmdisk` options of the given facts",
    disk_exists,
);

fn disk_exists(cx: &Context<'_>) {
    cx.for_each("disks[].name", |disk| {
        let is_missing = is_unseen(cx, disk) && cx.facts().rules_out("vmdisk", disk.as_str());
        disk.report_if(
            is_missing,
            "the namespace has no VMDisk of this name; create it first",
        );
    });
}

const DISK_UNSEEN: BuiltinRule = BuiltinRule::warning(
    "vm-instance.disk-unseen",
    "A disk is neither in the set nor among the objects that exist",
    disk_unseen,
);

fn disk_unseen(cx: &Context<'_>) {
    cx.for_each("disks[].name", |disk| {
        disk.report_if(
            is_unseen(cx, disk) && cx.facts().options("vmdisk").is_none(),
            "no VMDisk of this name is in sight, and the VM fails to install without it; check \
             the name, or add the disk",
        );
    });
}

const SUBNET_NAME: BuiltinRule = BuiltinRule::warning(
    "vm-instance.subnet-name",
    "A network is named by its subnet's name, not by its id",
    subnet_name,
);

fn subnet_name(cx: &Context<'_>) {
    let Some((vm, all)) = cx.neighbours() else {
        return;
    };
    cx.for_each_of(&["networks[].name", "subnets[].name"], |network| {
        if let Some(vpc) = all.index.get(SUBNETS, vm.namespace(), network.as_str()) {
            let id = vm
                .namespace()
                .map(|home| names::subnet_id(home, vpc.name(), network.as_str()));
            let id = id.unwrap_or_else(|| "`subnet-` and a hash".to_owned());
            network.report(format!("a VM names a subnet by its id; write {id}"));
        }
    });
}
