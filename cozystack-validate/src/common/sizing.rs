//! Memory and counts of members with which an application installs, and then does not work.

use cozystack_schema::{PresetSize, Quantity, Schema, same_value};

use super::chart::{for_each_suspect, where_it_holds};
use crate::engine::{
    BuiltinRule, Context, Node,
    amounts::{MEBIBYTE, amount},
    patches::SINCE_1_6_6_AND_1_7_2,
};

pub(super) const RULES: &[BuiltinRule] = &[
    MEMORY_FLOOR
        .on(SINCE_1_6_6_AND_1_7_2)
        .for_kinds(|kind| has_sized_block(kind.schema())),
    TOO_LITTLE_MEMORY.for_kinds(|kind| !kind.facts().chart.memory.is_empty()),
    EVEN_QUORUM.for_kinds(|kind| !kind.facts().chart.quorums.is_empty()),
];

const MEMORY_FLOOR: BuiltinRule = BuiltinRule::error(
    "api.memory-floor",
    "A new or changed `resources.memory` beside a `resourcesPreset` is under 1Mi",
    memory_floor,
);

fn memory_floor(cx: &Context<'_>) {
    check_memory_floor(cx.definition().schema(), cx.spec, cx.old());
}

fn is_sized(block: &Schema) -> bool {
    block.property("resourcesPreset").is_some() && block.property("resources").is_some()
}

fn has_sized_block(block: &Schema) -> bool {
    is_sized(block) || block.properties().any(|(_, inner)| has_sized_block(inner))
}

/// The server follows declared fields only, so it looks inside no map or list.
fn check_memory_floor<'a>(schema: &'a Schema, block: Node<'a>, old: Option<Node<'a>>) {
    if block.has_key("resources") && is_sized(schema) {
        block.for_each("resources.memory", |memory| {
            let Some(value) = memory.written().filter(|value| !value.is_null()) else {
                return;
            };
            let bytes = Quantity::from_json(value).and_then(|amount| amount.to_f64());
            let before = old.and_then(|old| old.field("resources.memory").written());
            let is_unchanged = before.is_some_and(|before| same_value(before, value));
            memory.report_if(
                bytes.is_none_or(|bytes| bytes < MEBIBYTE) && !is_unchanged,
                "the server refuses less than 1Mi; write the memory in `Mi` or `Gi`, or leave it \
                 out",
            );
        });
    }
    for (key, inner) in schema.properties() {
        if inner.properties().len() > 0 && key != "resources" && block.has_key(key) {
            check_memory_floor(inner, block.key(key), old.map(|old| old.key(key)));
        }
    }
}

/// A block's memory limit in bytes, and the field that sets it.
pub(crate) fn memory_limit(block: Node<'_>) -> Option<(f64, Node<'_>)> {
    let own = block.field("resources.memory");
    if own.is_truthy() {
        return Some((amount(own.value()?), own));
    }
    let preset = block.key("resourcesPreset");
    Some((PresetSize::of(preset.as_str())?.memory.to_f64()?, preset))
}

const TOO_LITTLE_MEMORY: BuiltinRule = BuiltinRule::warning(
    "resources.too-little-memory",
    "A component has too little memory to start, such as a Kafka broker with 512Mi",
    too_little_memory,
);

fn too_little_memory(cx: &Context<'_>) {
    for fact in &cx.definition().facts().chart.memory {
        let Some(too_little) = &fact.needs_more_than else {
            continue;
        };
        // Below 1Mi the unit is the mistake, which has a rule of its own.
        let range = MEBIBYTE..=too_little.to_f64().unwrap_or_default();
        for path in &fact.paths {
            cx.for_each(path, |block| {
                if let Some((_, field)) =
                    memory_limit(block).filter(|(bytes, _)| range.contains(bytes))
                {
                    let advice = format!(
                        "with {too_little} or less, this component is likely to be killed for its \
                     memory; choose a larger preset, or set `resources.memory`"
                    );
                    where_it_holds(cx, fact, field, || field.report(advice));
                }
            });
        }
    }
}

const EVEN_QUORUM: BuiltinRule = BuiltinRule::warning(
    "replicas.even-quorum",
    "Members that elect a leader by majority are an even number",
    even_quorum,
);

fn even_quorum(cx: &Context<'_>) {
    let is_even = |count: Node<'_>| {
        count.written().is_some()
            && count
                .as_f64()
                .is_some_and(|count| count > 0.0 && count % 2.0 == 0.0)
    };
    for fields in &cx.definition().facts().chart.quorums {
        for_each_suspect(cx, fields, is_even, |count| {
            count.report(
                "these members need a majority, so an even number survives no more failures than \
                 one fewer; use an odd number",
            )
        });
    }
}
