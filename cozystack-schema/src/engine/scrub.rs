use std::fmt;

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use serde_json::Value;

use crate::{
    __private::{MASK, names_a_secret},
    Definition, Mark,
    path_syntax::Step,
};

/// Shorter pieces of a secret would match ordinary words.
const MIN_PIECE: usize = 6;
/// A secret shorter than this is hidden only where it stands as a word.
const MIN_ANYWHERE: usize = 4;
/// What a rendered Secret holds its values under.
const SECRET_DATA: [&str; 2] = ["data", "stringData"];

/// Takes secrets out of text that may quote them, such as a failed Helm release's message.
#[derive(Clone, Default)]
pub struct Scrubber {
    needles: Vec<String>,
    /// If set, what stands under one of these keys is hidden unseen, as under any that names a secret.
    keys: Option<Vec<String>>,
}

impl Definition {
    /// A scrubber for the [`secrets`](Self::secrets) of a spec, and for whatever a text quotes at
    /// the place of one.
    #[doc(hidden)]
    pub fn scrubber(&self, spec: &Value) -> Scrubber {
        let marks = self.marks().iter();
        let sensitive = marks.filter(|(_, mark)| *mark == Mark::Sensitive);
        let keys = sensitive.filter_map(|(pattern, _)| {
            pattern.0.iter().rev().find_map(|step| match step {
                Step::Key(key) => Some(key.clone()),
                _ => None,
            })
        });
        let mut scrubber = Scrubber {
            needles: Vec::new(),
            keys: Some(keys.collect()),
        };
        for (_, secret) in self.secrets(spec) {
            scrubber.add(secret);
        }
        scrubber
    }
}

impl Scrubber {
    /// Also hides every string and number inside a value: as it is, in base64, as Go, JSON or YAML
    /// would quote it, and its longer lines and words, since a message often cuts a value short.
    pub fn add(&mut self, secret: &Value) {
        match secret {
            Value::Object(members) => members.values().for_each(|value| self.add(value)),
            Value::Array(items) => items.iter().for_each(|value| self.add(value)),
            Value::Number(number) => self.add_text(&number.to_string()),
            Value::String(text) if !text.trim().is_empty() => self.add_text(text),
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        let words = text.split(|c: char| c.is_whitespace() || "\"'@?&=:".contains(c));
        let pieces = text.lines().map(str::trim).chain(words);
        let pieces = pieces.filter(|piece| piece.len() >= MIN_PIECE && *piece != text);
        let mut forms = base64_forms(text);
        for piece in pieces.chain([text]) {
            // A patch in JSON is often quoted once more, as a whole.
            let once = [quoted(piece), html_safe(&quoted(piece))];
            forms.extend(once.iter().map(|it| quoted(it)));
            forms.extend(once);
            forms.extend([piece.replace('\'', "''"), piece.replace('\'', "\\'")]);
            forms.push(piece.to_owned());
        }
        forms.sort_unstable();
        forms.dedup();
        self.needles.extend(forms);
    }

    /// The text with [`MASK`] wherever a secret stood.
    pub fn scrub(&self, text: &str) -> String {
        let mut hidden = vec![false; text.len()];
        for needle in &self.needles {
            for (start, _) in text.match_indices(needle) {
                let end = start + needle.len();
                let in_word = text[..start].ends_with(char::is_alphanumeric)
                    || text[end..].starts_with(char::is_alphanumeric);
                if needle.len() >= MIN_ANYWHERE || !in_word {
                    hidden[start..end].fill(true);
                }
            }
        }
        if let Some(keys) = &self.keys {
            hide_by_key(text, keys, &mut hidden);
        }
        let mut scrubbed = String::with_capacity(text.len());
        for (position, character) in text.char_indices() {
            if !hidden[position] {
                scrubbed.push(character);
            } else if position == 0 || !hidden[position - 1] {
                scrubbed.push_str(MASK);
            }
        }
        scrubbed
    }
}

/// Between the quotes of a JSON string, which for printable text is Go's `%q` too.
fn quoted(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// Go's JSON escapes these as well.
fn html_safe(quoted: &str) -> String {
    let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    ['<', '>', '&', '\u{2028}', '\u{2029}']
        .into_iter()
        .fold(quoted.to_owned(), escape)
}

/// The text in base64: alone, and at each of its three offsets inside a longer one, such as a URI.
fn base64_forms(text: &str) -> Vec<String> {
    let encode = |bytes: &[u8]| BASE64_STANDARD_NO_PAD.encode(bytes);
    let inside = (0..3).filter_map(|offset: usize| {
        let encoded = encode(&[&[0; 2][..offset], text.as_bytes()].concat());
        // The characters at both ends also hold bits of the neighbours.
        let own = encoded.get((offset * 8).div_ceil(6)..(offset + text.len()) * 8 / 6)?;
        (own.len() >= MIN_PIECE).then(|| own.to_owned())
    });
    inside.chain([encode(text.as_bytes())]).collect()
}

/// Hides the value after each key that is a secret's, in JSON, YAML, Go's maps and error paths.
fn hide_by_key(text: &str, marked: &[String], hidden: &mut [bool]) {
    let is_in_key = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let mut at = 0;
    while let Some(start) = text[at..].find(is_in_key).map(|offset| at + offset) {
        at = text[start..]
            .find(|c| !is_in_key(c))
            .map_or(text.len(), |length| start + length);
        let key = &text[start..at];
        let is_marked = marked.iter().any(|it| it == key);
        let (is_scalar, is_container) = (
            is_marked || names_a_secret(key),
            is_marked || SECRET_DATA.contains(&key),
        );
        if !is_scalar && !is_container {
            continue;
        }
        let after_key = text[at..].trim_start_matches(['\\', '"', '\'', ']']);
        let Some(after_colon) = after_key.strip_prefix([':', '=']) else {
            continue;
        };
        let spaced = after_colon.trim_start_matches(' ');
        let value = ["Invalid value: ", "Unsupported value: "]
            .iter()
            .find_map(|label| spaced.strip_prefix(label))
            .unwrap_or(spaced);
        let before = text[..start].trim_end_matches(' ');
        let starts_line = before.ends_with('\n') || before.ends_with("\\n");
        let span = match value.strip_prefix("map").unwrap_or(value).chars().next() {
            Some('{' | '[') => is_container.then(|| 0..bracketed_length(value)),
            _ if !is_scalar => None,
            // In prose a colon has a space after it, and no value.
            _ => quoted_span(value).or_else(|| {
                let in_prose = value.len() < after_colon.len() && !starts_line;
                (!in_prose).then(|| 0..bare_length(value, starts_line))
            }),
        };
        if let Some(span) = span.filter(|span| !["null", MASK].contains(&&value[span.clone()])) {
            let offset = text.len() - value.len();
            hidden[offset + span.start..offset + span.end].fill(true);
            at = offset + span.end;
        }
    }
}

/// What stands between the quotes. They are escaped if the whole is quoted again.
fn quoted_span(value: &str) -> Option<std::ops::Range<usize>> {
    let escapes = value.len() - value.trim_start_matches('\\').len();
    let quote = value[escapes..]
        .chars()
        .next()
        .filter(|c| "\"'".contains(*c))?;
    let start = escapes + 1;
    let mut quotes = value[start..]
        .match_indices(quote)
        .map(|(at, _)| start + at);
    let end = quotes.find(|&at| {
        let before = at - value[..at].trim_end_matches('\\').len();
        let is_doubled = quote == '\'' && value[at + 1..].starts_with(char::is_alphanumeric);
        before % (2 * escapes + 2) == escapes && !is_doubled
    });
    Some(start..end.map_or(value.len(), |end| (end - escapes).max(start)))
}

fn bracketed_length(value: &str) -> usize {
    let mut depth = 0;
    let closes = |c| {
        depth += i64::from("{[".contains(c)) - i64::from("}]".contains(c));
        depth == 0 && "}]".contains(c)
    };
    value.find(closes).map_or(value.len(), |end| end + 1)
}

/// To the end of a YAML line, or to the next key or the end of a Go map.
fn bare_length(value: &str, is_yaml: bool) -> usize {
    let line = value.lines().next().unwrap_or_default();
    let line = line.split("\\n").next().unwrap_or_default();
    if is_yaml {
        return line.len();
    }
    let mut ends = line.match_indices([' ', ']', '}', ',']).map(|(at, _)| at);
    let is_end = |&at: &usize| {
        let rest = &line[at + 1..];
        match line.as_bytes()[at] {
            b' ' => {
                !rest.contains(']') || rest.split(' ').next().is_some_and(|it| it.contains(':'))
            }
            _ => !rest.starts_with(char::is_alphanumeric),
        }
    };
    ends.find(is_end).unwrap_or(line.len())
}

impl fmt::Debug for Scrubber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrubber").finish_non_exhaustive()
    }
}
