//! The text form that paths and patterns share.

use std::fmt;

use crate::printable;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
    AnyKey,
    AnyIndex,
}

/// The text is not a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a path: {reason}")]
pub struct PathError {
    text: String,
    reason: &'static str,
}

impl PathError {
    pub(crate) fn new(text: &str, reason: &'static str) -> Self {
        Self {
            text: text.to_owned(),
            reason,
        }
    }
}

/// As deep as `serde_json` reads; it also bounds the recursion of whatever follows a path.
const MAX_STEPS: usize = 128;

pub(crate) fn parse(text: &str) -> Result<Vec<Step>, PathError> {
    let mut steps = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let next = match (rest.strip_prefix('['), rest.strip_prefix('.')) {
            _ if steps.len() == MAX_STEPS => Err("it has more than 128 steps"),
            (Some(inside), _) => bracketed(inside),
            _ if steps.is_empty() => bare(rest),
            (_, Some(key)) => bare(key),
            _ => Err("put `.` or `[` after `]`"),
        };
        let (step, after) = next.map_err(|reason| PathError::new(text, reason))?;
        steps.push(step);
        rest = after;
    }
    Ok(steps)
}

fn bare(text: &str) -> Result<(Step, &str), &'static str> {
    let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    match key {
        "" => Err("a key is missing beside a dot"),
        "*" => Ok((Step::AnyKey, rest)),
        _ => Ok((Step::Key(key.to_owned()), rest)),
    }
}

fn bracketed(text: &str) -> Result<(Step, &str), &'static str> {
    const EXPECTED: &str = "brackets hold an index, or a key in double quotes";
    if text.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let key = strings.next().and_then(Result::ok).ok_or(EXPECTED)?;
        let rest = text[strings.byte_offset()..]
            .strip_prefix(']')
            .ok_or(EXPECTED)?;
        return Ok((Step::Key(key), rest));
    }
    match text.split_once(']').ok_or("a `[` is not closed")? {
        ("", rest) => Ok((Step::AnyIndex, rest)),
        (index, _) if index.starts_with('+') => Err(EXPECTED),
        (index, rest) => Ok((Step::Index(index.parse().map_err(|_| EXPECTED)?), rest)),
    }
}

/// Writes a key so that [`parse`] reads it back.
pub(crate) fn write_key(f: &mut fmt::Formatter<'_>, key: &str, position: usize) -> fmt::Result {
    let is_plain = !matches!(key, "" | "*") && !key.contains(['.', '[']) && printable(key) == key;
    if is_plain {
        return write!(f, "{}{key}", if position == 0 { "" } else { "." });
    }
    f.write_str("[\"")?;
    for character in key.split_inclusive(|_| true) {
        match character {
            "\"" | "\\" => write!(f, "\\{character}")?,
            _ if printable(character) == character => f.write_str(character)?,
            _ => character
                .encode_utf16()
                .try_for_each(|unit| write!(f, "\\u{unit:04x}"))?,
        }
    }
    f.write_str("\"]")
}
