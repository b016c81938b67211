//! What presets and instance types stand for.

use serde_json::Value;

use crate::state::{
    object::text,
    resources::{MEBIBYTE, ONE, Resources, amount_of},
};

const GIBIBYTE: i128 = MEBIBYTE << 10;
const SIZES: [&str; 9] = [
    "nano", "micro", "small", "medium", "large", "xlarge", "2xlarge", "4xlarge", "8xlarge",
];

/// A preset's CPU and memory. Each size doubles the one before.
fn preset(name: &str) -> Option<(i128, i128)> {
    let place = |size| SIZES.iter().position(|each| *each == size);
    let (series, place) = match name.split_once('.') {
        Some((series, size)) => (series, place(size)?),
        None => match place(name)? {
            small @ ..3 => ("t1", small),
            larger => ("c1", larger - 1),
        },
    };
    let series = ["t1", "c1", "s1", "u1", "m1"]
        .iter()
        .position(|each| *each == series)?;
    Some((250 << place, (128 * MEBIBYTE) << (place + series)))
}

/// A pod's size from a block with `resourcesPreset` and `resources`, which overrides it key by key.
/// With neither, it is what a quota's LimitRange gives a container.
pub(super) fn pod_size(block: &Value) -> Resources {
    let (cpu, memory) = preset(text(&block["resourcesPreset"])).unwrap_or((250, 128 * MEBIBYTE));
    let limits = [
        ("cpu", cpu),
        ("memory", memory),
        ("ephemeral-storage", 2 * GIBIBYTE),
    ];
    limits
        .into_iter()
        .fold(Resources::default(), |size, (resource, preset)| {
            size.with_limit(
                resource,
                amount_of(&block["resources"][resource]).unwrap_or(preset),
            )
        })
}

/// A machine's pod, from `resources` or else `instanceType`, without KubeVirt's overhead.
pub(super) fn machine_size(block: &Value) -> Resources {
    let (series, size) = text(&block["instanceType"])
        .split_once('.')
        .unwrap_or(("u1", "medium"));
    let place = SIZES.iter().position(|each| *each == size).unwrap_or(3);
    let medium_memory = match series {
        "cx1" | "n1" => 2 * GIBIBYTE,
        "m1" => 8 * GIBIBYTE,
        _ => 4 * GIBIBYTE,
    };
    let given = |resource: &str| amount_of(&block["resources"][resource]);
    let sockets = given("sockets").map_or(1, |sockets| sockets / ONE);
    let cpu = given("cpu").map_or(ONE << place.saturating_sub(3), |cpu| {
        cpu.saturating_mul(sockets)
    });
    let memory = given("memory").unwrap_or((medium_memory << place) / 8);
    let cpu = cpu.min(i64::MAX.into());
    Resources::default()
        .with_limit("cpu", cpu)
        .with_limit("memory", memory)
}
