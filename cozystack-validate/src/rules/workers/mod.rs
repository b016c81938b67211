//! The rules of a group of workers: a KubernetesNodes, or an entry of `nodeGroups`.

mod instance_types;
mod kubelet;

use serde_json::Value;

use super::{
    Table,
    amounts::amount,
    pasting::is_retyped,
    prelude::*,
    syntax::{duration_seconds, is_digits, is_label_name},
};
use crate::yaml::Scalar;

const IN_MAP: &str = "nodeGroups.*";

#[rustfmt::skip]
pub(super) const TABLES: &[Table] = &[
    Table::of(&["Kubernetes"], GROUP).within(IN_MAP).on(ONLY_1_6),
    Table::of(&["Kubernetes"], kubelet::RULES).within(IN_MAP).on(ONLY_1_6),
    Table::of(&["KubernetesNodes"], GROUP),
    Table::of(&["KubernetesNodes"], kubelet::RULES),
    Table::of(&["KubernetesNodes"], POD_AND_TIMERS).on(SINCE_1_7),
    Table::of(&["ComputePlane"], GROUP).within(IN_MAP).on(SINCE_1_7),
    Table::of(&["ComputePlane"], kubelet::RULES).within(IN_MAP).on(SINCE_1_7),
    Table::of(&["ComputePlane"], POD_AND_TIMERS).within(IN_MAP).on(SINCE_1_7),
];

/// From here on, Helm writes a number in exponent form.
pub(super) const EXPONENT_FORM: f64 = 1e6;
const MIN_STARTUP_SECONDS: f64 = 30.0;

pub(super) const MAX_UNHEALTHY: Builtin = error(
    "group.max-unhealthy",
    "The `maxUnhealthy` in force is not digits with an optional `%`",
    |group| max_unhealthy(group.at("maxUnhealthy")),
);

pub(super) const STARTUP_TIMEOUT: Builtin = error(
    "later.startup-timeout",
    "The `nodeStartupTimeout` in force is not a duration with a unit, or is under 30s and not `0s`",
    |group| startup_timeout(group.at("nodeStartupTimeout")),
);

pub(super) const INSTANCE_TYPE: Builtin = error(
    "group.instance-type-exists",
    "The instance type in force is not among the given facts",
    |group| {
        if group.facts().options("instancetype").is_some() && !is_sized_by_resources(group) {
            group.look_up("instancetype", group.at("instanceType"));
        }
    },
);

pub(super) const RETYPED: Builtin = error(
    "later.scalar-retyped",
    "A name that the chart does not quote reads as a number or a boolean, such as a GPU `4090`",
    |group| group.texts("gpus[].name", |name| !is_retyped(name), READS_AS_OTHER_TYPE),
);

pub(super) const READS_AS_OTHER_TYPE: &str =
    "the chart does not quote this, and YAML reads it as a number or a boolean; use another name";

#[rustfmt::skip]
const GROUP: &[Builtin] = &[
    error("group.resources-pair", "`instanceType` is set with only one of `resources.cpu` and `resources.memory`", |group| {
        if group.has("resources.cpu") != group.has("resources.memory") && group.has("instanceType") {
            group.require(&["resources.cpu", "resources.memory"], "beside the other of `cpu` and `memory`");
        }
    }).given("resources"),
    INSTANCE_TYPE,
    MAX_UNHEALTHY.given("maxUnhealthy"),
    pasted(|group| group.paste(Plain, &["gpus[].name"])).given("gpus"),

    error("later.cpu-whole", "`resources.cpu` is not a whole number of cores, such as `500m` or `2000m`", |group| {
        let cpu = group.at("resources.cpu");
        if cpu.is_set() && !is_core_count(cpu) && group.spec.at("substrate").text() != "proxmox" {
            cpu.report("this becomes the VM's number of cores; write a whole number with no unit, such as 2");
        }
    }).given("resources"),
    error("later.role-label", "A role is not a valid label name", |group| {
        let advice = "a role becomes a label; use 1 to 63 letters, digits and inner `-`, `_` and `.`";
        group.texts("roles[]", is_label_name, advice);
    }).given("roles"),
    warning("later.role-duplicate", "A role is listed twice", |group| {
        group.distinct(&["roles[]"], Node::text, "remove the repeated role, which makes a repeated YAML key");
    }).given("roles"),
    warning("later.replicas-annotation", "`minReplicas` or `maxReplicas` is null, or 1,000,000 or more", |group| {
        group.each_of(&["minReplicas", "maxReplicas"], |bound| bound.report_if(
            bound.is_removed() || bound.number().is_some_and(|count| count.abs() >= EXPONENT_FORM),
            "Cluster API cannot read this bound, and the release fails; write a number below 1000000",
        ));
    }),
    STARTUP_TIMEOUT.given("nodeStartupTimeout"),
    error("later.gpu-name", "A GPU's name is empty", |group| {
        let is_named = |name: &str| Scalar::of_plain(name.trim()) != Scalar::Null;
        group.texts("gpus[].name", is_named, "name the device, such as nvidia.com/AD102GL_L40S");
    }).given("gpus"),
    RETYPED.given("gpus"),
    warning("later.unsized-vm", "Neither `instanceType` nor `resources.memory` is set", |group| {
        if !group.has("instanceType") && !group.has("resources.memory") {
            let field = if group.has("resources.cpu") { "resources.memory" } else { "instanceType" };
            group.at(field).report("the VMs would have no memory size; set `instanceType` or `resources.memory`");
        }
    }).given("instanceType"),
    warning("later.disk-size", "`diskSize` is negative, or the string `0`", |group| {
        let size = group.at("diskSize");
        let is_void = size.is_set() && size.value().is_some_and(|size| amount(size) <= 0.0);
        size.report_if(is_void, "no disk of this size can be made; write a size such as 20Gi");
    }).given("diskSize"),

    warning("group.replica-bounds", "`minReplicas` is above `maxReplicas`", |group| {
        if let Some((min, max)) = group.at("minReplicas").number().zip(group.at("maxReplicas").number())
            && min > max
        {
            let advice = format!("this is above `maxReplicas`, which is {max}; raise that, or lower this");
            group.at("minReplicas").report(advice);
        }
    }),
    warning("group.instance-type-ignored", "A chosen `instanceType` yields to `resources`", |group| {
        let is_chosen = !matches!(group.at("instanceType").text(), "" | "u1.medium");
        let advice = "this has no effect while `resources` has both `cpu` and `memory`; remove one or the other";
        group.report_at("instanceType", is_chosen && is_sized_by_resources(group), advice);
    }).given("resources"),
    warning("group.leading-zero", "`maxUnhealthy` or `resources.cpu` has a leading zero, and is read as octal", |group| {
        let is_decimal = |text: &str| text.len() < 2 || !text.starts_with('0') || !is_digits(text);
        for field in ["maxUnhealthy", "resources.cpu"] {
            group.texts(field, is_decimal, "remove the leading zero, which makes the number octal");
        }
    }),
    warning("group.startup-timeout-empty", "`nodeStartupTimeout` is empty, which hides the shared value", |group| {
        let advice = "an empty timeout does not inherit one; leave the field out, or set it";
        group.texts("nodeStartupTimeout", |timeout| !timeout.is_empty(), advice);
    }).given("nodeStartupTimeout"),
    warning("group.gpu-type-without-gpus", "A `gn1` instance type has no `gpus`", |group| {
        let lacks_gpus = group.at("instanceType").text().starts_with("gn1.") && !group.has("gpus");
        group.report_at("gpus", lacks_gpus, "list the GPUs; without them the nodes lack the label `gpu=on`");
    }).given("instanceType"),
];

#[rustfmt::skip]
const POD_AND_TIMERS: &[Builtin] = &[
    error("group.pod-cpu-needs-resources", "`podCpuLimit` or `podCpuRequest` is present on a VM that an instance type sizes", |group| {
        group.each_of(&["podCpuLimit", "podCpuRequest"], |field| field.report_if(
            field.exists() && group.has("instanceType") && !is_sized_by_resources(group),
            "this needs both `resources.cpu` and `resources.memory`; set them, or remove it",
        ));
    }),
    error("group.pod-cpu-range", "`podCpuLimit` and `podCpuRequest` are negative, out of order, or 0 without the other", pod_cpu_range),
    error("group.timer-format", "`readyUnknownTimeout`, `readyFalseTimeout` or `maxNodeProvisionTime` is malformed", |group| {
        for timer in ["readyUnknownTimeout", "readyFalseTimeout", "maxNodeProvisionTime"] {
            if group.mentions(timer) {
                group.texts(timer, is_timer, "write whole hours, minutes or seconds above 0, such as 5m or 1h30m");
            }
        }
    }),
];

fn is_sized_by_resources(group: &App<'_>) -> bool {
    group.has("resources.cpu") && group.has("resources.memory")
}

/// Whether YAML reads the value as a whole number that a VM can have.
pub(super) fn is_core_count(cpu: Node<'_>) -> bool {
    let count = match Scalar::of_plain(cpu.text()) {
        Scalar::Integer(count) => Some(count as f64),
        Scalar::Float(count) => Some(count),
        _ => cpu.number(),
    };
    count.is_some_and(|count| count.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(&count))
}

pub(super) fn max_unhealthy(field: Node<'_>) {
    let is_valid = match field.value() {
        Some(Value::String(text)) => is_digits(text.strip_suffix('%').unwrap_or(text)),
        other => other.is_some_and(Value::is_u64),
    };
    field.report_if(
        !is_valid,
        "write a count or a whole percentage, such as \"1\" or 50%",
    );
}

pub(super) fn startup_timeout(field: Node<'_>) {
    let is_valid = |text: &str| {
        duration_seconds(text.trim()).is_some_and(|time| time == 0.0 || time >= MIN_STARTUP_SECONDS)
    };
    field.given_texts(
        "",
        is_valid,
        "write 30s or more in h, m or s, such as 10m, or 0s for no timeout",
    );
}

fn pod_cpu_range(group: &App<'_>) {
    let [limit, request] = ["podCpuLimit", "podCpuRequest"].map(|key| group.at(key));
    let (field, advice) = match (limit.value().map(amount), request.value().map(amount)) {
        (Some(..0.0), _) => (limit, "use 0 or more"),
        (_, Some(..0.0)) => (request, "use 0 or more"),
        (Some(0.0), None) => (limit, "a limit of 0 needs `podCpuRequest: 0` beside it"),
        (Some(limit), Some(0.0)) if limit > 0.0 => (request, "use more than 0 beside a limit"),
        (Some(most), Some(least)) if least > most => (request, "use no more than `podCpuLimit`"),
        _ => return,
    };
    field.report(advice);
}

/// One to three parts of up to five digits and a unit, with no zero in front.
fn is_timer(text: &str) -> bool {
    let units = ['s', 'm', 'h'];
    let mut parts = text.split_terminator(units);
    !text.starts_with('0')
        && text.ends_with(units)
        && parts.clone().count() <= 3
        && parts.all(|part| is_digits(part) && part.len() <= 5)
}
