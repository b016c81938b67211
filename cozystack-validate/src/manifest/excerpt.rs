//! The line that is shown under a finding.
//!
//! It is built from the one entry at fault and never copied whole, so that nothing else on that
//! line can show: no comment, no neighbour in a flow map, no rest of a one-line JSON file.

use std::ops::Range;

use cozystack_schema::{MASK, Path, printable};

use super::{
    Document,
    secrecy::Secrecy,
    source::Position,
    tree::{Content, Node},
};

const CUT: &str = "...";
/// The characters shown of an indentation, a key or a value.
const MAX_PIECE: usize = 60;

pub(super) struct Excerpt {
    pub(super) line: String,
    pub(super) underlined: Range<usize>,
}

impl Excerpt {
    pub(super) fn of_field(object: &Document, path: &Path, secrecy: &Secrecy) -> Self {
        let text = &object.origin.source.text;
        let (node, _) = object.tree.nearest(&object.node, path);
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
        let key = match content.as_bytes()[key..] {
            [b':'] => key + 1,
            [b':', b' ', ..] => key + 2,
            _ => 0,
        };
        let (shown, left_out) = whole.split_at(whole.len() - content.len() + key);
        let line = format!("{shown}{}", if left_out.is_empty() { "" } else { CUT });
        let start = before.len().min(shown.len());
        let end = if start < shown.len() {
            line.ceil_char_boundary(start + 1)
        } else {
            line.len()
        };
        Self {
            line,
            underlined: start..end,
        }
    }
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
    let written = &object.origin.source.text[node.written.range()];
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
        _ => format!("{CUT} "),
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
