//! Runs the YAML parser over one document.

use granit_parser::{Event, Marker, Parser};

use super::{
    builder::Builder,
    limits::MAX_DEPTH,
    problem::{Problem, ProblemKind},
    source::{Position, Source},
    split::{Chunk, is_comment_or_blank},
    tree::{Node, Tree},
};

/// The document's nodes and its root, if it has one. What aliases add is taken from the budget.
pub(crate) fn parse(
    source: &Source,
    chunk: Chunk,
    alias_budget: &mut usize,
) -> Result<(Tree, Option<Node>), Problem> {
    let text = &source.text[chunk.start.offset as usize..chunk.end];
    if !chunk.is_json {
        refuse_as_kubectl_does(source, chunk, text)?;
    }
    let position = |marker: &Marker| Position {
        offset: chunk.start.offset + byte_offset(marker, text) as u32,
        line: chunk.start.line + marker.line().saturating_sub(1) as u32,
        column: marker.col() as u32
            + if marker.line() == 1 {
                chunk.start.column
            } else {
                1
            },
    };
    let options = granit_parser::options! {
        emit_comments: false,
        flow_nesting_limit: MAX_DEPTH,
        block_nesting_limit: MAX_DEPTH,
    };
    let mut builder = Builder::new(source, text.len(), alias_budget);
    let mut has_begun = false;
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) =
            event.map_err(|error| Problem::of_parser(&error, position(error.marker())))?;
        let start = position(&span.start);
        if matches!(event, Event::DocumentStart { .. }) && std::mem::replace(&mut has_begun, true) {
            let message = "kubectl ignores all from here to the next `---`; begin this document with a line of `---`";
            return Err(Problem::syntax(start, message));
        }
        builder.take(event, start, position(&span.end).offset)?;
    }
    Ok(builder.finish())
}

fn byte_offset(marker: &Marker, text: &str) -> usize {
    text.floor_char_boundary(marker.byte_offset().unwrap_or(text.len()))
}

fn refuse_as_kubectl_does(source: &Source, chunk: Chunk, text: &str) -> Result<(), Problem> {
    let after_separator = text
        .strip_prefix("---")
        .and_then(|rest| rest.lines().next());
    if !after_separator.is_none_or(is_comment_or_blank) {
        let message = "only a comment may follow `---` on its line; move the rest to the next line";
        return Err(Problem::syntax(chunk.start, message));
    }
    let is_forbidden = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}');
    // Without an early exit, this pass is vectorised.
    let is_ordinary = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r');
    if text.bytes().fold(true, |all, byte| all & is_ordinary(byte)) {
        return Ok(());
    }
    let Some((offset, character)) = text.char_indices().find(|(_, c)| is_forbidden(*c)) else {
        return Ok(());
    };
    let message = match character {
        '\0' => "the file holds a NUL byte, so it is binary, or UTF-16 with no byte-order mark; save it as UTF-8".to_owned(),
        _ => format!("YAML forbids the control character U+{:04X}; remove it, or write it as an escape in double quotes", character as u32),
    };
    let offset = chunk.start.offset as usize + offset;
    let position = chunk.start.advance(&source.text, offset);
    Err(Problem::new(ProblemKind::Encoding, position, message))
}
