//! The schedules that a CronJob takes. Rust's cron crates take more, such as `L` and Sunday as 7.

use std::ops::RangeInclusive;

use crate::engine::syntax::duration_seconds;

const DESCRIPTORS: [&str; 7] = [
    "yearly", "annually", "monthly", "weekly", "daily", "midnight", "hourly",
];

/// Each field's values, and their names from the first on.
const FIELDS: [(RangeInclusive<u64>, &str); 5] = [
    (0..=59, ""),
    (0..=23, ""),
    (1..=31, ""),
    (1..=12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (0..=6, "sun mon tue wed thu fri sat"),
];

/// Like [`is_schedule`], perhaps after a time zone, as controllers other than CronJob's read it.
pub(crate) fn is_standard_cron(text: &str) -> bool {
    let zoned = text.strip_prefix("TZ=").or(text.strip_prefix("CRON_TZ="));
    let after_zone = zoned.and_then(|rest| rest.split_once(' '));
    is_schedule(after_zone.map_or(text, |(_, schedule)| schedule.trim()))
}

pub(super) fn is_schedule(text: &str) -> bool {
    if let Some(interval) = text.strip_prefix("@every ") {
        return interval == "0" || duration_seconds(interval).is_some();
    }
    if let Some(descriptor) = text.strip_prefix('@') {
        return DESCRIPTORS.contains(&descriptor);
    }
    let fields = text.split_whitespace();
    fields.clone().count() == FIELDS.len()
        && fields.zip(&FIELDS).all(|(field, (values, names))| {
            let mut items = field.split(',').filter(|item| !item.is_empty());
            items.all(|item| is_item(item, values, names))
        })
}

/// `*`, `5` or `1-5`, each perhaps with a step, such as `/2`.
fn is_item(item: &str, values: &RangeInclusive<u64>, names: &str) -> bool {
    let value = |text: &str| {
        let mut named = names.split_whitespace().zip(values.clone());
        let by_name = named.find(|(name, _)| name.eq_ignore_ascii_case(text));
        let value = by_name.map(|(_, value)| value).or(text.parse().ok());
        value.filter(|value| values.contains(value))
    };
    let (span, step) = item.split_once('/').unwrap_or((item, "1"));
    let (first, last) = span.split_once('-').unwrap_or((span, span));
    let is_ordered = value(first).is_some() && value(first) <= value(last);
    (matches!(first, "*" | "?") || is_ordered) && step.parse::<u64>().is_ok_and(|step| step > 0)
}
