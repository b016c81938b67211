//! The size, roles, health checks and GPUs of a group of workers.

use serde_json::Value;

use crate::{
    engine::{
        BuiltinRule, Context, Node,
        amounts::{EXPONENT_FORM, amount},
        interpolation::{READS_AS_OTHER_TYPE, YAML_UNSAFE, YamlPosition::Plain, arrives_retyped},
        syntax::{duration_seconds, is_digits, is_label_name},
    },
    yaml::Scalar,
};

const MIN_STARTUP_SECONDS: f64 = 30.0;

pub(crate) const MAX_UNHEALTHY: BuiltinRule = BuiltinRule::error(
    "group.max-unhealthy",
    "The `maxUnhealthy` in force is not digits with an optional `%`",
    check_max_unhealthy,
);

fn check_max_unhealthy(group: &Context<'_>) {
    max_unhealthy(group.field("maxUnhealthy"));
}

pub(crate) const STARTUP_TIMEOUT: BuiltinRule = BuiltinRule::error(
    "later.startup-timeout",
    "The `nodeStartupTimeout` in force is not a duration with a unit, or is under 30s and not `0s`",
    check_startup_timeout,
);

fn check_startup_timeout(group: &Context<'_>) {
    startup_timeout(group.field("nodeStartupTimeout"));
}

pub(crate) const INSTANCE_TYPE: BuiltinRule = BuiltinRule::error(
    "group.instance-type-exists",
    "The instance type in force is not among the given facts",
    instance_type_exists,
);

fn instance_type_exists(group: &Context<'_>) {
    if group.facts().options("instancetype").is_some() && !is_sized_by_resources(group) {
        group.check_option("instancetype", group.field("instanceType"));
    }
}

pub(crate) const RETYPED: BuiltinRule = BuiltinRule::error(
    "later.scalar-retyped",
    "A name that the chart does not quote reads as a number or a boolean, such as a GPU `4090`",
    scalar_retyped,
);

fn scalar_retyped(group: &Context<'_>) {
    group.check_strings(
        "gpus[].name",
        |name| !arrives_retyped(name),
        READS_AS_OTHER_TYPE,
    );
}

pub(crate) const RULES: &[BuiltinRule] = &[
    RESOURCES_PAIR,
    INSTANCE_TYPE,
    MAX_UNHEALTHY.when_written("maxUnhealthy"),
    YAML_UNSAFE
        .checked_by(interpolated_values)
        .when_written("gpus"),
    CPU_WHOLE,
    ROLE_LABEL,
    ROLE_DUPLICATE,
    REPLICAS_ANNOTATION,
    STARTUP_TIMEOUT.when_written("nodeStartupTimeout"),
    GPU_NAME,
    RETYPED.when_written("gpus"),
    UNSIZED_VM,
    DISK_SIZE,
    REPLICA_BOUNDS,
    INSTANCE_TYPE_IGNORED,
    LEADING_ZERO,
    STARTUP_TIMEOUT_EMPTY,
    GPU_TYPE_WITHOUT_GPUS,
];

const RESOURCES_PAIR: BuiltinRule = BuiltinRule::error(
    "group.resources-pair",
    "`instanceType` is set with only one of `resources.cpu` and `resources.memory`",
    resources_pair,
)
.when_written("resources");

fn resources_pair(group: &Context<'_>) {
    if group.is_truthy_at("resources.cpu") != group.is_truthy_at("resources.memory")
        && group.is_truthy_at("instanceType")
    {
        group.require(
            &["resources.cpu", "resources.memory"],
            "beside the other of `cpu` and `memory`",
        );
    }
}

fn interpolated_values(group: &Context<'_>) {
    group.interpolate(Plain, &["gpus[].name"]);
}

const CPU_WHOLE: BuiltinRule = BuiltinRule::error(
    "later.cpu-whole",
    "`resources.cpu` is not a whole number of cores, such as `500m` or `2000m`",
    cpu_whole,
)
.when_written("resources");

fn cpu_whole(group: &Context<'_>) {
    let cpu = group.field("resources.cpu");
    if cpu.is_truthy() && !is_core_count(cpu) && group.spec.field("substrate").as_str() != "proxmox"
    {
        cpu.report(
            "this becomes the VM's number of cores; write a whole number with no unit, such as 2",
        );
    }
}

const ROLE_LABEL: BuiltinRule = BuiltinRule::error(
    "later.role-label",
    "A role is not a valid label name",
    role_label,
)
.when_written("roles");

fn role_label(group: &Context<'_>) {
    let advice = "a role becomes a label; use 1 to 63 letters, digits and inner `-`, `_` and `.`";
    group.check_strings("roles[]", is_label_name, advice);
}

const ROLE_DUPLICATE: BuiltinRule = BuiltinRule::warning(
    "later.role-duplicate",
    "A role is listed twice",
    role_duplicate,
)
.when_written("roles");

fn role_duplicate(group: &Context<'_>) {
    group.check_unique(
        &["roles[]"],
        Node::as_str,
        "remove the repeated role, which makes a repeated YAML key",
    );
}

const REPLICAS_ANNOTATION: BuiltinRule = BuiltinRule::warning(
    "later.replicas-annotation",
    "`minReplicas` or `maxReplicas` is null, or 1,000,000 or more",
    replicas_annotation,
);

fn replicas_annotation(group: &Context<'_>) {
    group.for_each_of(&["minReplicas", "maxReplicas"], |bound| {
        bound.report_if(
            bound.is_removed()
                || bound
                    .as_f64()
                    .is_some_and(|count| count.abs() >= EXPONENT_FORM),
            "Cluster API cannot read this bound, and the release fails; write a number below \
             1000000",
        )
    });
}

const GPU_NAME: BuiltinRule =
    BuiltinRule::error("later.gpu-name", "A GPU's name is empty", gpu_name).when_written("gpus");

fn gpu_name(group: &Context<'_>) {
    let is_named = |name: &str| Scalar::of_plain(name.trim()) != Scalar::Null;
    group.check_strings(
        "gpus[].name",
        is_named,
        "name the device, such as nvidia.com/AD102GL_L40S",
    );
}

const UNSIZED_VM: BuiltinRule = BuiltinRule::warning(
    "later.unsized-vm",
    "Neither `instanceType` nor `resources.memory` is set",
    unsized_vm,
)
.when_written("instanceType");

fn unsized_vm(group: &Context<'_>) {
    if !group.is_truthy_at("instanceType") && !group.is_truthy_at("resources.memory") {
        let field = if group.is_truthy_at("resources.cpu") {
            "resources.memory"
        } else {
            "instanceType"
        };
        group
            .field(field)
            .report("the VMs would have no memory size; set `instanceType` or `resources.memory`");
    }
}

const DISK_SIZE: BuiltinRule = BuiltinRule::warning(
    "later.disk-size",
    "`diskSize` is negative, or the string `0`",
    disk_size,
)
.when_written("diskSize");

fn disk_size(group: &Context<'_>) {
    let size = group.field("diskSize");
    let is_void = size.is_truthy() && size.value().is_some_and(|size| amount(size) <= 0.0);
    size.report_if(
        is_void,
        "no disk of this size can be made; write a size such as 20Gi",
    );
}

const REPLICA_BOUNDS: BuiltinRule = BuiltinRule::warning(
    "group.replica-bounds",
    "`minReplicas` is above `maxReplicas`",
    replica_bounds,
);

fn replica_bounds(group: &Context<'_>) {
    if let Some((min, max)) = group
        .field("minReplicas")
        .as_f64()
        .zip(group.field("maxReplicas").as_f64())
        && min > max
    {
        let advice =
            format!("this is above `maxReplicas`, which is {max}; raise that, or lower this");
        group.field("minReplicas").report(advice);
    }
}

const INSTANCE_TYPE_IGNORED: BuiltinRule = BuiltinRule::warning(
    "group.instance-type-ignored",
    "A chosen `instanceType` yields to `resources`",
    instance_type_ignored,
)
.when_written("resources");

fn instance_type_ignored(group: &Context<'_>) {
    let is_chosen = !matches!(group.field("instanceType").as_str(), "" | "u1.medium");
    let advice =
        "this has no effect while `resources` has both `cpu` and `memory`; remove one or the other";
    group.report_at(
        "instanceType",
        is_chosen && is_sized_by_resources(group),
        advice,
    );
}

const LEADING_ZERO: BuiltinRule = BuiltinRule::warning(
    "group.leading-zero",
    "`maxUnhealthy` or `resources.cpu` has a leading zero, and is read as octal",
    leading_zero,
);

fn leading_zero(group: &Context<'_>) {
    let is_decimal = |text: &str| text.len() < 2 || !text.starts_with('0') || !is_digits(text);
    for field in ["maxUnhealthy", "resources.cpu"] {
        group.check_strings(
            field,
            is_decimal,
            "remove the leading zero, which makes the number octal",
        );
    }
}

const STARTUP_TIMEOUT_EMPTY: BuiltinRule = BuiltinRule::warning(
    "group.startup-timeout-empty",
    "`nodeStartupTimeout` is empty, which hides the shared value",
    startup_timeout_empty,
)
.when_written("nodeStartupTimeout");

fn startup_timeout_empty(group: &Context<'_>) {
    let advice = "an empty timeout does not inherit one; leave the field out, or set it";
    group.check_strings("nodeStartupTimeout", |timeout| !timeout.is_empty(), advice);
}

const GPU_TYPE_WITHOUT_GPUS: BuiltinRule = BuiltinRule::warning(
    "group.gpu-type-without-gpus",
    "A `gn1` instance type has no `gpus`",
    gpu_type_without_gpus,
)
.when_written("instanceType");

fn gpu_type_without_gpus(group: &Context<'_>) {
    let lacks_gpus =
        group.field("instanceType").as_str().starts_with("gn1.") && !group.is_truthy_at("gpus");
    group.report_at(
        "gpus",
        lacks_gpus,
        "list the GPUs; without them the nodes lack the label `gpu=on`",
    );
}

pub(super) fn is_sized_by_resources(group: &Context<'_>) -> bool {
    group.is_truthy_at("resources.cpu") && group.is_truthy_at("resources.memory")
}

/// Whether YAML reads the value as a whole number that a VM can have.
pub(crate) fn is_core_count(cpu: Node<'_>) -> bool {
    let count = match Scalar::of_plain(cpu.as_str()) {
        Scalar::Integer(count) => Some(count as f64),
        Scalar::Float(count) => Some(count),
        _ => cpu.as_f64(),
    };
    count.is_some_and(|count| count.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&count))
}

pub(crate) fn max_unhealthy(field: Node<'_>) {
    let is_valid = match field.value() {
        Some(Value::String(text)) => is_digits(text.strip_suffix('%').unwrap_or(text)),
        other => other.is_some_and(Value::is_u64),
    };
    field.report_if(
        !is_valid,
        "write a count or a whole percentage, such as \"1\" or 50%",
    );
}

pub(crate) fn startup_timeout(field: Node<'_>) {
    let is_valid = |text: &str| {
        duration_seconds(text.trim()).is_some_and(|time| time == 0.0 || time >= MIN_STARTUP_SECONDS)
    };
    field.check_nonempty_strings(
        "",
        is_valid,
        "write 30s or more in h, m or s, such as 10m, or 0s for no timeout",
    );
}
