//! What the kubelet reserves on a node, and whether the node has that much.

use super::instance_types::shipped_size;
use crate::{
    facts::InstanceSize,
    rules::{
        amounts::{MEBIBYTE, amount, chart_amount, millicores, reaches, times},
        prelude::*,
        syntax::{is_digits, is_plain_decimal},
    },
};

const MEMORY: [&str; 2] = ["kubelet.systemReservedMemory", "kubelet.kubeReservedMemory"];
const CPU: [&str; 2] = ["kubelet.systemReservedCpu", "kubelet.kubeReservedCpu"];
const HARD: &str = "kubelet.evictionHardMemory";
const SOFT: &str = "kubelet.evictionSoftMemory";
const ALL_MEMORY: [&str; 4] = [MEMORY[0], MEMORY[1], HARD, SOFT];

#[rustfmt::skip]
pub(super) const RULES: &[Builtin] = &[
    error("group.reserved-memory-format", "A memory reservation is not a plain amount, such as `512Mi`", |group| {
        each_given(group, &MEMORY, |text| bytes(text).is_none(), "write an amount such as 256Mi, 1Gi or 1e9");
    }).given("kubelet"),
    error("group.reserved-cpu-format", "A CPU reservation is neither whole millicores nor a plain decimal", |group| {
        each_given(group, &CPU, |text| cpu(text).is_none(), "write whole millicores or cores, such as 100m or 0.5");
    }).given("kubelet"),
    error("group.reserved-positive", "A reservation comes to 0 bytes or 0 millicores", |group| {
        let advice = "reserve more than nothing, or leave the field out to have it computed";
        each_given(group, &MEMORY, |text| bytes(text) == Some(0.0), advice);
        each_given(group, &CPU, |text| cpu(text) == Some(0.0), advice);
    }).given("kubelet"),
    error("group.eviction-format", "An eviction threshold is neither a percentage nor a plain amount", |group| {
        let advice = "write a percentage or an amount, such as 7% or 500Mi";
        each_given(group, &[HARD, SOFT], |text| Threshold::parse(text).is_none(), advice);
    }).given("kubelet"),
    error("group.eviction-units", "One eviction threshold is a percentage and the other is not", |group| {
        if let Some((hard, soft)) = thresholds(group) && hard.is_share != soft.is_share {
            let advice = "give both thresholds as percentages or both as amounts; unset, they are 7% and 10%";
            given_threshold(group).report(advice);
        }
    }).given("kubelet"),
    error("group.eviction-range", "An eviction percentage is 0 or above 100", |group| {
        let is_outside = |text: &str| Threshold::parse(text).is_some_and(|level| !level.is_in_range());
        each_given(group, &[HARD, SOFT], is_outside, "use a percentage above 0 and at most 100");
    }).given("kubelet"),
    error("group.eviction-order", "The hard eviction threshold is not below the soft one", |group| {
        if let Some((hard, soft)) = thresholds(group)
            && hard.is_share == soft.is_share
            && hard.is_in_range() && soft.is_in_range()
            && hard.amount >= soft.amount
        {
            let advice = "keep the hard threshold below the soft one; unset, they are 7% and 10%";
            given_threshold(group).report(advice);
        }
    }).given("kubelet"),
    error("group.memory-budget", "The reservations and the hard threshold take all of a node's memory", |group| {
        let field = group.at("resources.memory");
        match field.value().filter(|_| field.is_set()) {
            Some(memory) => memory_budget(group, Some(amount(memory)), field),
            None => memory_budget(group, known_size(group).and_then(|size| size.bytes), group.at("instanceType")),
        };
    }),
    error("group.cpu-budget", "The reservations take all of a node's CPU", |group| {
        let field = group.at("resources.cpu");
        match field.number() {
            _ if !field.is_set() => cpu_budget(group, known_size(group).and_then(|size| size.cores), group.at("instanceType")),
            Some(cores) => cpu_budget(group, Some(cores), field),
            None => cpu_budget(group, Some(millicores(field.text()) / 1000.0), field),
        };
    }),
    warning("group.shipped-type-budget", "The reservations take all of an instance type as it is shipped, such as `u1.nano`", |group| {
        let field = group.at("instanceType");
        if let Some(size) = shipped_size(field.text()).filter(|_| known_size(group).is_none()) {
            memory_budget(group, size.bytes.filter(|_| !group.has("resources.memory")), field);
            cpu_budget(group, size.cores.filter(|_| !group.has("resources.cpu")), field);
        }
    }),
    error("group.kubelet-needs-memory", "A kubelet memory field is set on a node of unknown memory", |group| {
        let is_unsized = |_: &str| !group.has("instanceType") && !group.has("resources.memory");
        each_given(group, &ALL_MEMORY, is_unsized, "set `instanceType` or `resources.memory`, or remove this");
    }).given("kubelet"),
    error("group.kubelet-needs-cpu", "A CPU reservation is set on a node of unknown CPU", |group| {
        let is_unsized = |_: &str| !group.has("instanceType") && !group.has("resources.cpu");
        each_given(group, &CPU, is_unsized, "set `instanceType` or `resources.cpu`, or remove this");
    }).given("kubelet"),
    warning("later.reserved-not-quantity", "A kubelet memory field has both an exponent and a unit, such as `1e2Mi`", |group| {
        let has_both = |text: &str| {
            let number = without_unit(text);
            bytes(text).is_some() && number.len() < text.len() && !is_plain_decimal(number)
        };
        each_given(group, &ALL_MEMORY, has_both, "the kubelet refuses an exponent with a unit; use one of the two");
    }).given("kubelet"),
];

#[derive(Clone, Copy)]
struct Threshold {
    /// A percentage of the node's memory, or else bytes.
    is_share: bool,
    amount: f64,
}

impl Threshold {
    fn parse(text: &str) -> Option<Self> {
        let (is_share, amount) = match text.strip_suffix('%') {
            Some(share) => (
                true,
                share.parse().ok().filter(|_| is_plain_decimal(share))?,
            ),
            None => (false, bytes(text)?),
        };
        Some(Self { is_share, amount })
    }

    fn is_in_range(self) -> bool {
        !self.is_share || self.amount > 0.0 && self.amount <= 100.0
    }
}

/// A kubelet field that was written and is not empty. The schema's defaults for the thresholds are
/// not among the chart's values, so they do not count as given.
fn given(field: Node<'_>) -> Option<&str> {
    field.written()?.as_str().filter(|text| !text.is_empty())
}

fn each_given(
    group: &App<'_>,
    paths: &[&'static str],
    is_bad: impl Fn(&str) -> bool,
    advice: &str,
) {
    group.each_of(paths, |field| {
        field.report_if(given(field).is_some_and(&is_bad), advice)
    });
}

fn threshold(group: &App<'_>, path: &'static str, default: f64) -> Option<Threshold> {
    let default = Threshold {
        is_share: true,
        amount: default,
    };
    given(group.at(path)).map_or(Some(default), Threshold::parse)
}

fn thresholds(group: &App<'_>) -> Option<(Threshold, Threshold)> {
    threshold(group, HARD, 7.0).zip(threshold(group, SOFT, 10.0))
}

fn given_threshold<'a>(group: &App<'a>) -> Node<'a> {
    group.at(if given(group.at(HARD)).is_some() {
        HARD
    } else {
        SOFT
    })
}

fn without_unit(text: &str) -> &str {
    let binary = text
        .strip_suffix('i')
        .and_then(|text| text.strip_suffix(['K', 'M', 'G', 'T', 'P', 'E']));
    binary
        .or(text.strip_suffix(['k', 'M', 'G', 'T', 'P', 'E']))
        .unwrap_or(text)
}

/// A plain decimal, perhaps an exponent, perhaps a unit.
fn bytes(text: &str) -> Option<f64> {
    let number = without_unit(text);
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    (is_plain_decimal(mantissa) && is_digits(exponent)).then(|| chart_amount(text))
}

fn cpu(text: &str) -> Option<f64> {
    let is_valid = text
        .strip_suffix('m')
        .map_or(is_plain_decimal(text), is_digits);
    is_valid.then(|| millicores(text))
}

fn known_size(group: &App<'_>) -> Option<InstanceSize> {
    group.facts().instance_size(group.at("instanceType").text())
}

/// Both reservations: as given, or else the computed one. `None` if one is malformed.
fn reservations(
    group: &App<'_>,
    paths: [&'static str; 2],
    parse: fn(&str) -> Option<f64>,
    computed: f64,
) -> Option<(f64, f64)> {
    let [system, kube] = paths.map(|path| given(group.at(path)).map_or(Some(computed), parse));
    system.zip(kube)
}

/// The first of these fields that was given, or else the node's size.
fn culprit<'a>(group: &App<'a>, paths: &[&'static str], size: Node<'a>) -> Node<'a> {
    let mut fields = paths.iter().map(|path| group.at(path));
    fields.find(|field| given(*field).is_some()).unwrap_or(size)
}

fn memory_budget<'a>(group: &App<'a>, memory: Option<f64>, size: Node<'a>) -> Option<()> {
    let memory = memory?;
    let computed = ((memory / MEBIBYTE).floor() / 20.0)
        .floor()
        .clamp(256.0, 1024.0)
        * MEBIBYTE;
    let (system, kube) = reservations(group, MEMORY, bytes, computed)?;
    let hard = threshold(group, HARD, 7.0).filter(|hard| hard.is_in_range())?;
    let hard = if hard.is_share {
        times(memory, hard.amount) / 100.0
    } else {
        hard.amount
    };
    reaches(&[system, kube, hard], memory).then(|| {
        let [system, kube, hard, memory] = [system, kube, hard, memory].map(|bytes| bytes / MEBIBYTE);
        culprit(group, &ALL_MEMORY[..3], size).report(format!(
            "{system:.0}Mi for the system, {kube:.0}Mi for the kubelet and {hard:.0}Mi before eviction \
             leave nothing of the node's {memory:.0}Mi; use a larger node, or reserve less under `kubelet`"
        ));
    })
}

fn cpu_budget<'a>(group: &App<'a>, cores: Option<f64>, size: Node<'a>) -> Option<()> {
    let total = (cores? * 1000.0).round();
    let computed = (total / 20.0).floor().clamp(50.0, 500.0);
    let (system, kube) = reservations(group, CPU, cpu, computed)?;
    (system + kube >= total).then(|| {
        culprit(group, &CPU, size).report(format!(
            "{system}m for the system and {kube}m for the kubelet leave nothing of the node's {total}m; \
             use a larger node, or reserve less under `kubelet`"
        ));
    })
}
