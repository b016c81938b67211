//! Kubernetes' rules for names, labels and annotations.

use serde_json::Value;

use crate::{cause::Cause, state::object::text};

const MAX_ANNOTATIONS: usize = 256 * 1024;

/// Whether it is not empty, has alphanumeric ends, and holds only those and `inner`.
fn is_word(word: &str, inner: &str) -> bool {
    let plain = |character: char| character.is_ascii_alphanumeric();
    word.starts_with(plain)
        && word.ends_with(plain)
        && word.chars().all(|c| plain(c) || inner.contains(c))
}

pub(crate) fn is_subdomain(name: &str) -> bool {
    name.len() <= 253
        && !name.contains(|character: char| character.is_ascii_uppercase())
        && name.split('.').all(|part| is_word(part, "-"))
}

pub(crate) fn is_dns_1035_label(name: &str) -> bool {
    is_subdomain(name) && !name.contains('.') && name.starts_with(|c: char| c.is_ascii_lowercase())
}

pub(crate) fn is_label_value(value: &str) -> bool {
    value.is_empty() || value.len() <= 63 && is_word(value, "-_.")
}

pub(crate) fn key_problem(key: &str) -> Option<&'static str> {
    let (prefix, name) = key.split_once('/').unwrap_or(("none", key));
    if !is_subdomain(prefix) {
        Some("prefix part must be a lowercase DNS subdomain")
    } else if name.len() > 63 {
        Some("name part must be no more than 63 characters")
    } else if !is_word(name, "-_.") {
        Some("name part must be letters and digits, with '-', '_' or '.' only between them")
    } else {
        None
    }
}

/// Checks the labels and annotations of an object as it would be stored.
pub(crate) fn check_metadata(metadata: &Value) -> Result<(), Cause> {
    let entries = |field: &str| metadata[field].as_object().into_iter().flatten();
    for (key, value) in entries("labels") {
        if let Some(problem) = key_problem(key) {
            return Err(Cause::invalid("metadata.labels", key, problem));
        }
        if !is_label_value(text(value)) {
            let why = "a valid label must be empty, or up to 63 letters and digits with '-', '_' or '.' only between them";
            return Err(Cause::invalid("metadata.labels", text(value), why));
        }
    }
    let mut size = 0;
    for (key, value) in entries("annotations") {
        if let Some(problem) = key_problem(&key.to_lowercase()) {
            return Err(Cause::invalid("metadata.annotations", key, problem));
        }
        size += key.len() + text(value).len();
    }
    if size > MAX_ANNOTATIONS {
        return Err(Cause::too_long("metadata.annotations", MAX_ANNOTATIONS));
    }
    Ok(())
}
