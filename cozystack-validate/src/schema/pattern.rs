use std::sync::OnceLock;

use regex::Regex;

/// A regular expression, compiled when a value first needs it.
pub(super) struct Pattern {
    pub(super) source: String,
    regex: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub(super) fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            regex: OnceLock::new(),
        }
    }

    /// A pattern that does not compile is the schema's fault, and refuses nothing.
    pub(super) fn admits(&self, text: &str) -> bool {
        let regex = self
            .regex
            .get_or_init(|| Regex::new(&with_ascii_classes(&self.source)).ok());
        regex.as_ref().is_none_or(|regex| regex.is_match(text))
    }
}

/// In Go, which runs Helm, `\d`, `\s`, `\w` and `\b` know only ASCII. The `regex` crate's know all
/// of Unicode, which also makes them slow to compile.
fn with_ascii_classes(source: &str) -> String {
    let mut translated = String::with_capacity(source.len());
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            translated.push(character);
            continue;
        }
        match characters.next() {
            Some('d') => translated.push_str("[0-9]"),
            Some('D') => translated.push_str("[^0-9]"),
            Some('s') => translated.push_str(r"[\t\n\f\r ]"),
            Some('S') => translated.push_str(r"[^\t\n\f\r ]"),
            Some('w') => translated.push_str("[0-9A-Za-z_]"),
            Some('W') => translated.push_str("[^0-9A-Za-z_]"),
            Some('b') => translated.push_str(r"(?-u:\b)"),
            other => translated.extend(['\\'].into_iter().chain(other)),
        }
    }
    translated
}
