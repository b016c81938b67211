//! A VM's instance type and resources.

use cozystack_schema::Release;

use crate::{
    common::workers::is_core_count,
    engine::{BuiltinRule, Context, amounts::amount},
};

const SIZE: [&str; 3] = ["resources.cpu", "resources.sockets", "resources.memory"];

const MIN_MEMORY_BYTES: f64 = 1e6;

pub(super) const SIZING: BuiltinRule = BuiltinRule::error(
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

pub(super) const INSTANCE_TYPE_EXISTS: BuiltinRule = BuiltinRule::error(
    "vm-instance.instance-type-exists",
    "`instanceType` is not among the given facts",
    instance_type_exists,
);

fn instance_type_exists(cx: &Context<'_>) {
    if cx.release() < Release::V1_7 || given_sizes(cx) != [true; 3] {
        cx.check_option("instancetype", cx.field("instanceType"));
    }
}

pub(super) const RESOURCE_RANGE: BuiltinRule = BuiltinRule::error(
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

pub(super) const TINY_MEMORY: BuiltinRule = BuiltinRule::error(
    "vm-instance.tiny-memory",
    "`resources.memory` is under 1M, which KubeVirt refuses",
    tiny_memory,
)
.when_written("resources");

fn tiny_memory(cx: &Context<'_>) {
    let is_tiny = cx.is_truthy_at(SIZE[2])
        && cx
            .field(SIZE[2])
            .value()
            .is_some_and(|memory| (f64::MIN_POSITIVE..MIN_MEMORY_BYTES).contains(&amount(memory)));
    cx.report_at(
        SIZE[2],
        is_tiny,
        "KubeVirt refuses less than 1M; write the memory with a unit, such as 4Gi",
    );
}

pub(super) const RESOURCES_PARTIAL: BuiltinRule = BuiltinRule::error(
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

pub(super) const RESOURCES_WITH_TYPE: BuiltinRule = BuiltinRule::error(
    "vm-instance.resources-with-type",
    "`resources` is set beside an instance type, the default one too",
    resources_with_type,
)
.when_written("resources");

fn resources_with_type(cx: &Context<'_>) {
    let [cpu, sockets, memory] = given_sizes(cx);
    let advice = "KubeVirt refuses a VM that has both these sizes and an instance type; set \
         `instanceType: \"\"`";
    cx.report_at(
        "resources",
        (memory || cpu && sockets) && cx.is_truthy_at("instanceType"),
        advice,
    );
}

pub(super) const CPU_IGNORED: BuiltinRule = BuiltinRule::warning(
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

fn given_sizes(cx: &Context<'_>) -> [bool; 3] {
    SIZE.map(|field| cx.is_truthy_at(field))
}
