//! What the kubelet reserves on a node, and whether the node has that much.

use super::reservations::{
    ALL_MEMORY, CPU, HARD, MEMORY, SOFT, Threshold, bytes, cpu, cpu_budget, each_given,
    given_threshold, known_size, memory_budget, thresholds, without_unit,
};
use crate::{
    engine::{
        BuiltinRule, Context,
        amounts::{amount, millicores},
        syntax::is_plain_decimal,
    },
    instance_types::shipped_size,
};

pub(crate) const RULES: &[BuiltinRule] = &[
    RESERVED_MEMORY_FORMAT,
    RESERVED_CPU_FORMAT,
    RESERVED_POSITIVE,
    EVICTION_FORMAT,
    EVICTION_UNITS,
    EVICTION_RANGE,
    EVICTION_ORDER,
    MEMORY_BUDGET,
    CPU_BUDGET,
    SHIPPED_TYPE_BUDGET,
    KUBELET_NEEDS_MEMORY,
    KUBELET_NEEDS_CPU,
    RESERVED_NOT_QUANTITY,
];

const RESERVED_MEMORY_FORMAT: BuiltinRule = BuiltinRule::error(
    "group.reserved-memory-format",
    "A memory reservation is not a plain amount, such as `512Mi`",
    reserved_memory_format,
)
.when_written("kubelet");

fn reserved_memory_format(group: &Context<'_>) {
    each_given(
        group,
        &MEMORY,
        |text| bytes(text).is_none(),
        "write an amount such as 256Mi, 1Gi or 1e9",
    );
}

const RESERVED_CPU_FORMAT: BuiltinRule = BuiltinRule::error(
    "group.reserved-cpu-format",
    "A CPU reservation is neither whole millicores nor a plain decimal",
    reserved_cpu_format,
)
.when_written("kubelet");

fn reserved_cpu_format(group: &Context<'_>) {
    each_given(
        group,
        &CPU,
        |text| cpu(text).is_none(),
        "write whole millicores or cores, such as 100m or 0.5",
    );
}

const RESERVED_POSITIVE: BuiltinRule = BuiltinRule::error(
    "group.reserved-positive",
    "A reservation comes to 0 bytes or 0 millicores",
    reserved_positive,
)
.when_written("kubelet");

fn reserved_positive(group: &Context<'_>) {
    let advice = "reserve more than nothing, or leave the field out to have it computed";
    each_given(group, &MEMORY, |text| bytes(text) == Some(0.0), advice);
    each_given(group, &CPU, |text| cpu(text) == Some(0.0), advice);
}

const EVICTION_FORMAT: BuiltinRule = BuiltinRule::error(
    "group.eviction-format",
    "An eviction threshold is neither a percentage nor a plain amount",
    eviction_format,
)
.when_written("kubelet");

fn eviction_format(group: &Context<'_>) {
    let advice = "write a percentage or an amount, such as 7% or 500Mi";
    each_given(
        group,
        &[HARD, SOFT],
        |text| Threshold::parse(text).is_none(),
        advice,
    );
}

const EVICTION_UNITS: BuiltinRule = BuiltinRule::error(
    "group.eviction-units",
    "One eviction threshold is a percentage and the other is not",
    eviction_units,
)
.when_written("kubelet");

fn eviction_units(group: &Context<'_>) {
    if let Some((hard, soft)) = thresholds(group)
        && hard.is_share != soft.is_share
    {
        let advice =
            "give both thresholds as percentages or both as amounts; unset, they are 7% and 10%";
        given_threshold(group).report(advice);
    }
}

const EVICTION_RANGE: BuiltinRule = BuiltinRule::error(
    "group.eviction-range",
    "An eviction percentage is 0 or above 100",
    eviction_range,
)
.when_written("kubelet");

fn eviction_range(group: &Context<'_>) {
    let is_outside = |text: &str| Threshold::parse(text).is_some_and(|level| !level.is_in_range());
    each_given(
        group,
        &[HARD, SOFT],
        is_outside,
        "use a percentage above 0 and at most 100",
    );
}

const EVICTION_ORDER: BuiltinRule = BuiltinRule::error(
    "group.eviction-order",
    "The hard eviction threshold is not below the soft one",
    eviction_order,
)
.when_written("kubelet");

fn eviction_order(group: &Context<'_>) {
    if let Some((hard, soft)) = thresholds(group)
        && hard.is_share == soft.is_share
        && hard.is_in_range()
        && soft.is_in_range()
        && hard.amount >= soft.amount
    {
        let advice = "keep the hard threshold below the soft one; unset, they are 7% and 10%";
        given_threshold(group).report(advice);
    }
}

const MEMORY_BUDGET: BuiltinRule = BuiltinRule::error(
    "group.memory-budget",
    "The reservations and the hard threshold take all of a node's memory",
    check_memory_budget,
);

fn check_memory_budget(group: &Context<'_>) {
    let field = group.field("resources.memory");
    match field.value().filter(|_| field.is_truthy()) {
        Some(memory) => memory_budget(group, Some(amount(memory)), field),
        None => memory_budget(
            group,
            known_size(group).and_then(|size| size.bytes),
            group.field("instanceType"),
        ),
    };
}

const CPU_BUDGET: BuiltinRule = BuiltinRule::error(
    "group.cpu-budget",
    "The reservations take all of a node's CPU",
    check_cpu_budget,
);

fn check_cpu_budget(group: &Context<'_>) {
    let field = group.field("resources.cpu");
    match field.as_f64() {
        _ if !field.is_truthy() => cpu_budget(
            group,
            known_size(group).and_then(|size| size.cores),
            group.field("instanceType"),
        ),
        Some(cores) => cpu_budget(group, Some(cores), field),
        None => cpu_budget(group, Some(millicores(field.as_str()) / 1000.0), field),
    };
}

const SHIPPED_TYPE_BUDGET: BuiltinRule = BuiltinRule::warning(
    "group.shipped-type-budget",
    "The reservations take all of an instance type as it is shipped, such as `u1.nano`",
    shipped_type_budget,
);

fn shipped_type_budget(group: &Context<'_>) {
    let field = group.field("instanceType");
    if let Some(size) = shipped_size(field.as_str()).filter(|_| known_size(group).is_none()) {
        memory_budget(
            group,
            size.bytes
                .filter(|_| !group.is_truthy_at("resources.memory")),
            field,
        );
        cpu_budget(
            group,
            size.cores.filter(|_| !group.is_truthy_at("resources.cpu")),
            field,
        );
    }
}

const KUBELET_NEEDS_MEMORY: BuiltinRule = BuiltinRule::error(
    "group.kubelet-needs-memory",
    "A kubelet memory field is set on a node of unknown memory",
    kubelet_needs_memory,
)
.when_written("kubelet");

fn kubelet_needs_memory(group: &Context<'_>) {
    let is_unsized =
        |_: &str| !group.is_truthy_at("instanceType") && !group.is_truthy_at("resources.memory");
    each_given(
        group,
        &ALL_MEMORY,
        is_unsized,
        "set `instanceType` or `resources.memory`, or remove this",
    );
}

const KUBELET_NEEDS_CPU: BuiltinRule = BuiltinRule::error(
    "group.kubelet-needs-cpu",
    "A CPU reservation is set on a node of unknown CPU",
    kubelet_needs_cpu,
)
.when_written("kubelet");

fn kubelet_needs_cpu(group: &Context<'_>) {
    let is_unsized =
        |_: &str| !group.is_truthy_at("instanceType") && !group.is_truthy_at("resources.cpu");
    each_given(
        group,
        &CPU,
        is_unsized,
        "set `instanceType` or `resources.cpu`, or remove this",
    );
}

const RESERVED_NOT_QUANTITY: BuiltinRule = BuiltinRule::warning(
    "later.reserved-not-quantity",
    "A kubelet memory field has both an exponent and a unit, such as `1e2Mi`",
    reserved_not_quantity,
)
.when_written("kubelet");

fn reserved_not_quantity(group: &Context<'_>) {
    let has_both = |text: &str| {
        let number = without_unit(text);
        bytes(text).is_some() && number.len() < text.len() && !is_plain_decimal(number)
    };
    each_given(
        group,
        &ALL_MEMORY,
        has_both,
        "the kubelet refuses an exponent with a unit; use one of the two",
    );
}
