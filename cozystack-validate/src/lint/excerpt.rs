//! The line that is shown under a finding.
//!
//! It is built from the one entry at fault and never copied whole, so that nothing else on that
//! line can show: no comment, no neighbour in a flow map, no rest of a one-line JSON file.

use std::ops::Range;

use cozystack_schema::{__private::MASK, Path, printable};

use super::{document::Document, secrecy::Secrecy};
use crate::yaml::{Content, Node, Position, is_comment_or_blank};

const CUT: &str = "...";
/// The characters shown of an indentation, a key or a value.
const MAX_PIECE: usize = 60;
/// The bytes above a fault that are searched for the keys around it.
const MAX_LOOK_BACK: usize = 16 << 10;

pub(super) struct Excerpt {
    pub(super) line: String,
    pub(super) underlined: Range<usize>,
}

impl Excerpt {
    pub(super) fn of_field(object: &Document, path: &Path, secrecy: &Secrecy) -> Self {
        let text = &object.origin.file.source.text;
        let node = object.tree.nearest(&object.node, path);
        let mut line = indentation(text, node.position);
        let start = line.len();
        let key = &text[node.position.offset as usize..node.key_end as usize];
        if std::ptr::eq(node, &object.node) {
            line.push_str(&first_key(object, secrecy));
        } else {
            let value = value(object, node, secrecy);
            line.push_str(&match (key, value.as_str()) {
                _ if secrecy.hides_key(node) => MASK.to_owned(),
                ("", "") => CUT.to_owned(),
                ("", value) => value.to_owned(),
                (key, "") => format!("{}:", shortened(key)),
                (key, value) => format!("{}: {value}", shortened(key)),
            });
        }
        let underlined = start..line.len();
        Self { line, underlined }
    }

    /// A line of a document that did not parse. Nothing says what its values are, so only its key
    /// is shown.
    pub(super) fn of_fault(text: &str, position: Position) -> Self {
        let offset = position.offset as usize;
        let Some(before) = line_before(text, position) else {
            return Self {
                line: CUT.to_owned(),
                underlined: 0..CUT.len(),
            };
        };
        let rest = &text[offset - before.len()..];
        let rest = &rest[..rest.floor_char_boundary(4 * MAX_PIECE)];
        let whole = rest.lines().next().unwrap_or_default();
        let content = whole.trim_start_matches(is_indentation);
        let is_word = |c: char| c.is_ascii_alphanumeric() || "_-./\"".contains(c);
        let key = content.len() - content.trim_start_matches(is_word).len();
        let indentation = whole.len() - content.len();
        let key = match content.as_bytes()[key..] {
            _ if continues_a_value(&text[..offset - before.len()], indentation) => 0,
            [b':'] => key + 1,
            [b':', b' ', ..] => key + 2,
            _ => 0,
        };
        let (shown, left_out) = whole.split_at(indentation + key);
        if before.len() < shown.len() {
            let line = format!("{shown}{}", if left_out.is_empty() { "" } else { CUT });
            let underlined = before.len()..line.ceil_char_boundary(before.len() + 1);
            return Self { line, underlined };
        }
        let passed = ".".repeat(before[shown.len()..].chars().count());
        let line = format!(
            "{shown}{passed}{}",
            if left_out.is_empty() { "" } else { CUT }
        );
        let underlined = shown.len() + passed.len()..line.len();
        Self { line, underlined }
    }

    /// Where the underline begins, in characters from 1.
    pub(super) fn column(&self) -> usize {
        self.line[..self.underlined.start].chars().count() + 1
    }
}

/// Whether a line that is indented this far may be part of a value that began above it. What looks
/// like its key may then be a secret.
fn continues_a_value(above: &str, mut indentation: usize) -> bool {
    let above = &above[above.ceil_char_boundary(above.len().saturating_sub(MAX_LOOK_BACK))..];
    for line in above
        .lines()
        .rev()
        .filter(|line| !is_comment_or_blank(line))
    {
        let content = line.trim_start_matches(is_indentation);
        let own = line.len() - content.len();
        if indentation == 0 || own < indentation && !content.trim_end().ends_with(':') {
            break;
        }
        if content.starts_with(['|', '>']) {
            return true;
        }
        indentation = indentation.min(own);
    }
    indentation > 0
}

/// A finding about a whole object points at its first key.
fn first_key(object: &Document, secrecy: &Secrecy) -> String {
    let members = object.tree.children(&object.node).iter();
    let mut on_the_spot = members.filter(|member| member.position == object.node.position);
    let Some(first) = on_the_spot.next() else {
        return CUT.to_owned();
    };
    let value = value(object, first, secrecy);
    format!("{}: {value}", shortened(object.tree.string(first.key)))
        .trim_end()
        .to_owned()
}

fn value(object: &Document, node: &Node, secrecy: &Secrecy) -> String {
    let written = &object.origin.file.source.text[node.written.range()];
    match node.content {
        Content::Scalar(_, text)
            if text.start == text.end && !["''", "\"\""].contains(&written) =>
        {
            String::new()
        }
        Content::Scalar(..) if secrecy.hides_value(&object.tree, node) && written != "null" => {
            CUT.to_owned()
        }
        Content::Scalar(..) if written.trim_end().contains(['\n', '\r']) => CUT.to_owned(),
        Content::Scalar(..) => shortened(written.trim()),
        _ if written.starts_with("{}") || written.starts_with("[]") => written[..2].to_owned(),
        _ if written.starts_with('{') => format!("{{{CUT}}}"),
        _ if written.starts_with('[') => format!("[{CUT}]"),
        _ => String::new(),
    }
}

/// What stands before a position on its line, unless that is long.
fn line_before(text: &str, position: Position) -> Option<&str> {
    let (before, count) = (
        &text[..position.offset as usize],
        position.column as usize - 1,
    );
    let start = before
        .char_indices()
        .rev()
        .take(count.min(2 * MAX_PIECE))
        .last();
    (count <= 2 * MAX_PIECE).then(|| &before[start.map_or(before.len(), |(start, _)| start)..])
}

fn indentation(text: &str, position: Position) -> String {
    match line_before(text, position) {
        Some(before) if before.chars().all(is_indentation) => before.to_owned(),
        Some(before) => format!("{CUT:<0$.0$}", before.chars().count()),
        None => format!("{CUT} "),
    }
}

fn is_indentation(character: char) -> bool {
    matches!(character, ' ' | '\t' | '-' | '\u{a0}')
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_PIECE) {
        Some((end, _)) => format!("{}{CUT}", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}
