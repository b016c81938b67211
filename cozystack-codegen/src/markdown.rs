//! Doc comments, in which a definition's text stays text.

use cozystack_schema::printable;

const WIDTH: usize = 100;

/// So that no link, HTML, list or code block, and so no doctest, comes out of it.
pub(crate) fn escape(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut escaped = String::new();
    let mut at_start = true;
    for character in printable(&line).chars() {
        at_start &= character.is_ascii_digit() || "-+=.)".contains(character);
        if "\\`*_[]<>#|&~/!".contains(character) || (at_start && !character.is_ascii_digit()) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Any text as inline code.
pub(crate) fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "\\u{60}"))
}

/// Paragraphs as wrapped comment lines. `lead` is the indentation and `///` or `//!`.
pub(crate) fn comment(lead: &str, paragraphs: &[&str]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.is_empty()) {
        if !lines.is_empty() {
            lines.push(lead.to_owned());
        }
        let mut line = lead.to_owned();
        for word in paragraph.split_whitespace().map(printable) {
            // At the start of a line, Markdown gives other characters a meaning.
            let may_lead = word
                .trim_start_matches('`')
                .starts_with(char::is_alphabetic)
                && !word.starts_with("``");
            if may_lead && line.len() > lead.len() && line.len() + 1 + word.len() > WIDTH {
                lines.push(std::mem::replace(&mut line, lead.to_owned()));
            }
            line = line + " " + &word;
        }
        lines.push(line);
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
