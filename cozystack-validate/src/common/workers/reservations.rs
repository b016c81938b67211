//! How the chart reads the kubelet's reservations and thresholds, and weighs them against a node.

use crate::{
    engine::{
        Context, Node,
        amounts::{MEBIBYTE, chart_amount, millicores, reaches, times},
        syntax::{is_digits, is_plain_decimal},
    },
    facts::InstanceSize,
};

pub(super) const MEMORY: [&str; 2] = ["kubelet.systemReservedMemory", "kubelet.kubeReservedMemory"];
pub(super) const CPU: [&str; 2] = ["kubelet.systemReservedCpu", "kubelet.kubeReservedCpu"];
pub(super) const HARD: &str = "kubelet.evictionHardMemory";
pub(super) const SOFT: &str = "kubelet.evictionSoftMemory";
pub(super) const ALL_MEMORY: [&str; 4] = [MEMORY[0], MEMORY[1], HARD, SOFT];

#[derive(Clone, Copy)]
pub(super) struct Threshold {
    /// A percentage of the node's memory, or else bytes.
    pub(super) is_share: bool,
    pub(super) amount: f64,
}

impl Threshold {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (is_share, amount) = match text.strip_suffix('%') {
            Some(share) => (
                true,
                share.parse().ok().filter(|_| is_plain_decimal(share))?,
            ),
            None => (false, bytes(text)?),
        };
        Some(Self { is_share, amount })
    }

    pub(super) fn is_in_range(self) -> bool {
        !self.is_share || self.amount > 0.0 && self.amount <= 100.0
    }
}

/// A kubelet field that was written and is not empty. The schema's defaults for the thresholds are
/// not among the chart's values, so they do not count as given.
fn given(field: Node<'_>) -> Option<&str> {
    field.written()?.as_str().filter(|text| !text.is_empty())
}

pub(super) fn each_given(
    group: &Context<'_>,
    paths: &[&'static str],
    is_bad: impl Fn(&str) -> bool,
    advice: &str,
) {
    group.for_each_of(paths, |field| {
        field.report_if(given(field).is_some_and(&is_bad), advice)
    });
}

fn threshold(group: &Context<'_>, path: &'static str, default: f64) -> Option<Threshold> {
    let default = Threshold {
        is_share: true,
        amount: default,
    };
    given(group.field(path)).map_or(Some(default), Threshold::parse)
}

pub(super) fn thresholds(group: &Context<'_>) -> Option<(Threshold, Threshold)> {
    threshold(group, HARD, 7.0).zip(threshold(group, SOFT, 10.0))
}

pub(super) fn given_threshold<'a>(group: &Context<'a>) -> Node<'a> {
    group.field(if given(group.field(HARD)).is_some() {
        HARD
    } else {
        SOFT
    })
}

pub(super) fn without_unit(text: &str) -> &str {
    let binary = text
        .strip_suffix('i')
        .and_then(|text| text.strip_suffix(['K', 'M', 'G', 'T', 'P', 'E']));
    binary
        .or(text.strip_suffix(['k', 'M', 'G', 'T', 'P', 'E']))
        .unwrap_or(text)
}

/// A plain decimal, perhaps an exponent, perhaps a unit.
pub(super) fn bytes(text: &str) -> Option<f64> {
    let number = without_unit(text);
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    (is_plain_decimal(mantissa) && is_digits(exponent)).then(|| chart_amount(text))
}

pub(super) fn cpu(text: &str) -> Option<f64> {
    let is_valid = text
        .strip_suffix('m')
        .map_or(is_plain_decimal(text), is_digits);
    is_valid.then(|| millicores(text))
}

pub(super) fn known_size(group: &Context<'_>) -> Option<InstanceSize> {
    group
        .facts()
        .instance_size(group.field("instanceType").as_str())
}

/// Both reservations: as given, or else the computed one. `None` if one is malformed.
fn reservations(
    group: &Context<'_>,
    paths: [&'static str; 2],
    parse: fn(&str) -> Option<f64>,
    computed: f64,
) -> Option<(f64, f64)> {
    let [system, kube] = paths.map(|path| given(group.field(path)).map_or(Some(computed), parse));
    system.zip(kube)
}

/// The first of these fields that was given, or else the node's size.
fn culprit<'a>(group: &Context<'a>, paths: &[&'static str], size: Node<'a>) -> Node<'a> {
    let mut fields = paths.iter().map(|path| group.field(path));
    fields.find(|field| given(*field).is_some()).unwrap_or(size)
}

pub(super) fn memory_budget<'a>(
    group: &Context<'a>,
    memory: Option<f64>,
    size: Node<'a>,
) -> Option<()> {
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
        let [system, kube, hard, memory] =
            [system, kube, hard, memory].map(|bytes| bytes / MEBIBYTE);
        culprit(group, &ALL_MEMORY[..3], size).report(format!(
            "{system:.0}Mi for the system, {kube:.0}Mi for the kubelet and {hard:.0}Mi before \
             eviction leave nothing of the node's {memory:.0}Mi; use a larger node, or reserve \
             less under `kubelet`"
        ));
    })
}

pub(super) fn cpu_budget<'a>(
    group: &Context<'a>,
    cores: Option<f64>,
    size: Node<'a>,
) -> Option<()> {
    let total = (cores? * 1000.0).round();
    let computed = (total / 20.0).floor().clamp(50.0, 500.0);
    let (system, kube) = reservations(group, CPU, cpu, computed)?;
    (system + kube >= total).then(|| {
        culprit(group, &CPU, size).report(format!(
            "{system}m for the system and {kube}m for the kubelet leave nothing of the node's \
             {total}m; use a larger node, or reserve less under `kubelet`"
        ));
    })
}
