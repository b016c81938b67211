use std::fmt;

use cozystack_schema::printable;

/// Something that the caller should know, though the call went on. It comes from the server's
/// `Warning` header, or says that the live catalog could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The text, with secrets masked and control characters escaped.
    pub message: String,
}

impl Warning {
    pub(crate) fn new(message: &str) -> Self {
        let message = printable(message).into_owned();
        Self { message }
    }

    /// The quoted texts of a header such as `299 - "one", 299 - "two"`.
    pub(crate) fn texts_of(header: &str) -> Vec<String> {
        let mut texts = Vec::new();
        let mut rest = header.chars();
        while rest.any(|c| c == '"') {
            let mut text = String::new();
            while let Some(c) = rest.next().filter(|c| *c != '"') {
                text.extend(if c == '\\' { rest.next() } else { Some(c) });
            }
            texts.push(text);
        }
        texts
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_may_hold_several_quoted_texts() {
        let header = r#"299 - "spec.a is \"gone\", sorry", 299 - "b""#;
        assert_eq!(
            Warning::texts_of(header),
            [r#"spec.a is "gone", sorry"#, "b"]
        );
        assert_eq!(Warning::texts_of(r#"299 - "cut \"#), ["cut "]);
    }
}
