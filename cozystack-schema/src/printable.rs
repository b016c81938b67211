use std::borrow::Cow;

/// The text with control and direction-changing characters escaped, so that it is safe on a
/// terminal and stays on one line.
pub fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, |character| character.escape_default().to_string())
}

/// One line of JSON with the same meaning, safe on a terminal. JSON's own escaping lets through
/// some characters that a terminal obeys.
pub fn printable_json(line: &str) -> Cow<'_, str> {
    escaped(line, |character| format!("\\u{:04x}", u32::from(character)))
}

fn escaped(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.chars().any(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if needs_escape(character) {
            escaped.push_str(&escape(character));
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}

fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_only_what_a_terminal_would_obey() {
        assert_eq!(super::printable("é \"a\" \\"), "é \"a\" \\");
        assert_eq!(
            super::printable("\x1b[2J\n\u{202e}"),
            "\\u{1b}[2J\\n\\u{202e}"
        );
    }
}
