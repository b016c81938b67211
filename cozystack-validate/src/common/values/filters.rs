//! What the charts do to a value before they write it.

use cozystack_schema::__private::facts::values::Filter;

pub(super) fn apply(filter: Filter, text: &str) -> String {
    let location = text.strip_prefix("s3://").unwrap_or(text);
    let (bucket, prefix) = location.split_once('/').unwrap_or((location, ""));
    match filter {
        Filter::Dashes => text.replace('_', "-"),
        Filter::Kebabcase => kebabcase(text),
        Filter::S3Bucket => bucket.to_owned(),
        Filter::S3Prefix => prefix.to_owned(),
    }
}

/// Helm's `kebabcase`, for the ASCII that a name can hold. Unlike Rust's crates, it keeps
/// punctuation and repeated hyphens, and begins a word at the `2` of `http2xx`.
fn kebabcase(text: &str) -> String {
    let is_lower = |c: char| c.is_ascii_lowercase();
    let mut result = String::with_capacity(text.len());
    let (mut previous, mut word_is_numbered) = ('-', false);
    for (at, current) in text.char_indices() {
        let rest = &text[at + current.len_utf8()..];
        let begins_word = match (previous, current) {
            ('a'..='z' | '0'..='9', 'A'..='Z') => true,
            ('A'..='Z', 'A'..='Z') => rest.starts_with(is_lower),
            ('a'..='z' | 'A'..='Z', '0'..='9') if !word_is_numbered => rest
                .trim_start_matches(|c: char| c.is_ascii_digit())
                .starts_with(is_lower),
            _ => false,
        };
        if begins_word {
            result.push('-');
        }
        let is_separator = current == '_' || current.is_whitespace();
        result.push(if is_separator {
            '-'
        } else {
            current.to_ascii_lowercase()
        });
        word_is_numbered = current.is_ascii_digit() || word_is_numbered && is_lower(current);
        previous = current;
    }
    result
}
