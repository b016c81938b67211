use std::{fmt::Write, time::Duration};

use cozystack_schema::printable;
use serde_json::Value;
use similar::TextDiff;

/// After this, the diff is still right but may not be the shortest.
const SEARCH_FOR: Duration = Duration::from_secs(1);

/// The unified diff of two values as YAML, or `""` if they read the same. Mask them first.
pub(crate) fn unified_diff(old: Option<&Value>, new: Option<&Value>) -> String {
    let (old, new) = (printable_yaml(old), printable_yaml(new));
    let diff = TextDiff::configure()
        .timeout(SEARCH_FOR)
        .diff_lines(&old, &new);
    diff.unified_diff().header("live", "wanted").to_string()
}

pub(crate) fn to_yaml(value: &Value) -> String {
    // JSON is YAML too.
    serde_saphyr::to_string(value).unwrap_or_else(|_| format!("{value:#}\n"))
}

fn printable_yaml(value: Option<&Value>) -> String {
    let text = value.map(to_yaml);
    let lines = text.as_deref().unwrap_or_default().split_terminator('\n');
    lines.fold(String::new(), |mut safe, line| {
        let _ = writeln!(safe, "{}", printable(line));
        safe
    })
}
