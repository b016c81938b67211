//! The CPU of a worker's pod, and the timers of its health checks.

use super::group::is_sized_by_resources;
use crate::engine::{BuiltinRule, Context, amounts::amount, syntax::is_digits};

pub(crate) const RULES: &[BuiltinRule] = &[POD_CPU_NEEDS_RESOURCES, POD_CPU_RANGE, TIMER_FORMAT];

const POD_CPU_NEEDS_RESOURCES: BuiltinRule = BuiltinRule::error(
    "group.pod-cpu-needs-resources",
    "`podCpuLimit` or `podCpuRequest` is present on a VM that an instance type sizes",
    pod_cpu_needs_resources,
);

fn pod_cpu_needs_resources(group: &Context<'_>) {
    group.for_each_of(&["podCpuLimit", "podCpuRequest"], |field| {
        field.report_if(
            field.exists() && group.is_truthy_at("instanceType") && !is_sized_by_resources(group),
            "this needs both `resources.cpu` and `resources.memory`; set them, or remove it",
        )
    });
}

const POD_CPU_RANGE: BuiltinRule = BuiltinRule::error(
    "group.pod-cpu-range",
    "`podCpuLimit` and `podCpuRequest` are negative, out of order, or 0 without the other",
    pod_cpu_range,
);

const TIMER_FORMAT: BuiltinRule = BuiltinRule::error(
    "group.timer-format",
    "`readyUnknownTimeout`, `readyFalseTimeout` or `maxNodeProvisionTime` is malformed",
    timer_format,
);

fn timer_format(group: &Context<'_>) {
    for timer in [
        "readyUnknownTimeout",
        "readyFalseTimeout",
        "maxNodeProvisionTime",
    ] {
        if group.has_key(timer) {
            group.check_strings(
                timer,
                is_timer,
                "write whole hours, minutes or seconds above 0, such as 5m or 1h30m",
            );
        }
    }
}

fn pod_cpu_range(group: &Context<'_>) {
    let [limit, request] = ["podCpuLimit", "podCpuRequest"].map(|key| group.field(key));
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
