//! Which of two amounts, versions or retentions is the smaller.

use std::collections::HashMap;

use cozystack_schema::{Path, Quantity, Segment};
use serde_json::Value;

use super::text::text;

/// Whether `one` is below `other`, as versions if the field is named like one, else as amounts.
pub(super) fn is_lower(field: &Path, one: &Value, other: &Value) -> bool {
    // As amounts, 1.10 would be below 1.9.
    let is_version = matches!(
        field.segments().last(),
        Some(Segment::Key(key)) if key.to_lowercase().ends_with("version")
    );
    let amount = |value| Quantity::from_json(value).filter(Quantity::is_valid);
    match (amount(one), amount(other)) {
        (Some(one), Some(other)) if !is_version => one < other,
        (Some(_), None) | (None, Some(_)) if !is_version => false,
        _ => {
            let (one, other) = (version_parts(one), version_parts(other));
            let shared = one.len().min(other.len());
            one[..shared] < other[..shared]
        }
    }
}

fn version_parts(version: &Value) -> Vec<u64> {
    let text = text(version);
    let numbers = text.trim_start_matches('v').split(['.', '-', '+']);
    numbers.map_while(|part| part.parse().ok()).collect()
}

/// Whether a retention is shorter than another. An empty one is endless.
pub(super) fn is_shorter(one: &Value, other: &Value) -> bool {
    let length = |value| match &*text(value) {
        "" => Some(f64::INFINITY),
        retention => hours(retention),
    };
    length(one)
        .zip(length(other))
        .is_some_and(|(one, other)| one < other)
}

/// The length of `36h`, `2w` or `1y6m`. Barman, restic and VictoriaMetrics all count `m` in
/// months, and the last a bare number too.
fn hours(retention: &str) -> Option<f64> {
    let of_part = |part: &str| {
        let number = part.trim_end_matches(char::is_alphabetic);
        let unit = match &part[number.len()..] {
            "h" => 1.0,
            "d" => 24.0,
            "w" => 7.0 * 24.0,
            "" | "m" | "M" => 31.0 * 24.0,
            "y" => 365.0 * 24.0,
            _ => return None,
        };
        Some(number.parse::<f64>().ok()? * unit)
    };
    retention
        .split_inclusive(char::is_alphabetic)
        .map(of_part)
        .sum()
}

/// Whether the options of `restic forget` drop or lower one that the others have. With no
/// `--keep-*` at all, restic forgets nothing.
pub(super) fn keeps_less(one: &Value, other: &Value) -> bool {
    let (one, other) = (keep_options(&text(one)), keep_options(&text(other)));
    let is_lowered =
        |(option, before): (&String, &f64)| one.get(option).is_none_or(|now| now < before);
    !one.is_empty() && (other.is_empty() || other.iter().any(is_lowered))
}

fn keep_options(options: &str) -> HashMap<String, f64> {
    let option = |text: &str| {
        let (name, amount) = text.split_once(['=', ' '])?;
        let amount = amount.split_whitespace().next()?;
        let size = match amount {
            "-1" | "unlimited" => f64::INFINITY,
            _ if name.starts_with("within") => hours(amount)?,
            _ => amount.parse().ok()?,
        };
        Some((name.to_owned(), size))
    };
    options
        .split("--keep-")
        .skip(1)
        .filter_map(option)
        .collect()
}
