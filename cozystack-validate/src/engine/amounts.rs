//! Amounts as the charts compute them: floats, with each step done in decimals.

use bigdecimal::BigDecimal;
use serde_json::Value;

pub(crate) const MEBIBYTE: f64 = 1_048_576.0;

/// From here on, Helm writes a number in exponent form.
pub(crate) const EXPONENT_FORM: f64 = 1e6;

/// A quantity as the charts' library reads it: what it cannot read, `u` and `n` included, is 0.
pub(crate) fn chart_amount(text: &str) -> f64 {
    const UNITS: [(&str, f64); 13] = [
        ("Gi", (1_u64 << 30) as f64),
        ("Mi", (1_u64 << 20) as f64),
        ("Ki", (1_u64 << 10) as f64),
        ("Ti", (1_u64 << 40) as f64),
        ("Pi", (1_u64 << 50) as f64),
        ("Ei", (1_u64 << 60) as f64),
        ("m", 1e-3),
        ("k", 1e3),
        ("M", 1e6),
        ("G", 1e9),
        ("T", 1e12),
        ("P", 1e15),
        ("E", 1e18),
    ];
    let with_unit = UNITS
        .iter()
        .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, *unit)));
    let (number, unit) = with_unit.unwrap_or((text, 1.0));
    number
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .map_or(0.0, |number| times(number, unit))
}

/// [`chart_amount`] of a number or a string.
pub(crate) fn amount(value: &Value) -> f64 {
    value
        .as_str()
        .map(chart_amount)
        .or(value.as_f64())
        .unwrap_or_default()
}

/// A CPU amount in whole millicores. With any unit but `m`, or a fraction before it, it is 0.
pub(crate) fn millicores(text: &str) -> f64 {
    match text.strip_suffix('m') {
        Some(number) => number.parse().ok().filter(|n: &f64| n.fract() == 0.0),
        None => text.parse().ok().map(|cores| times(cores, 1000.0).trunc()),
    }
    .unwrap_or(0.0)
}

/// A product without the error of binary fractions: 0.29 times 1000 is 290.
pub(crate) fn times(a: f64, b: f64) -> f64 {
    let exact = || (decimal(a)? * decimal(b)?).to_string().parse().ok();
    if a.fract() == 0.0 && b.fract() == 0.0 {
        a * b
    } else {
        exact().unwrap_or(a * b)
    }
}

/// Whether the parts add up to the limit or more. Only a close call needs decimals.
pub(crate) fn reaches(parts: &[f64], limit: f64) -> bool {
    let sum: f64 = parts.iter().sum();
    let exact = || {
        let sum: Option<BigDecimal> = parts.iter().copied().map(decimal).sum();
        Some(sum? >= decimal(limit)?)
    };
    if (sum - limit).abs() > limit.abs() * 1e-12 {
        sum >= limit
    } else {
        exact().unwrap_or(sum >= limit)
    }
}

fn decimal(number: f64) -> Option<BigDecimal> {
    format!("{number:e}").parse().ok()
}
