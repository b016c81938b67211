//! Why a document cannot be read, in words that quote nothing from it.

use granit_parser::{ErrorKind, ScanError};

use super::{
    limits::{MAX_ALIASED_VALUES, MAX_DEPTH, MAX_DOCUMENT_VALUES, MAX_FILE_BYTES, MAX_KEY_BYTES},
    source::Position,
    split::{Chunk, is_comment_or_blank},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    Syntax,
    Encoding,
    Limit,
    DuplicateKey,
    NotAnObject,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) kind: ProblemKind,
    pub(crate) position: Position,
    pub(crate) message: String,
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, position: Position, message: impl Into<String>) -> Self {
        Self {
            kind,
            position,
            message: message.into(),
        }
    }

    pub(crate) fn syntax(position: Position, message: impl Into<String>) -> Self {
        Self::new(ProblemKind::Syntax, position, message)
    }

    pub(crate) fn too_large() -> Self {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("the file is larger than the limit of {limit} MiB; split it");
        Self::new(ProblemKind::Limit, Position::START, message)
    }

    pub(crate) fn too_deep(position: Position) -> Self {
        let message = format!(
            "lists and maps are nested deeper than the limit of {MAX_DEPTH} levels; flatten them"
        );
        Self::new(ProblemKind::Limit, position, message)
    }

    pub(crate) fn too_many_values(position: Position) -> Self {
        let message = format!(
            "the document has more than the limit of {MAX_DOCUMENT_VALUES} values; split it with `---`"
        );
        Self::new(ProblemKind::Limit, position, message)
    }

    pub(crate) fn key_too_long(position: Position) -> Self {
        let message =
            format!("this key is longer than the limit of {MAX_KEY_BYTES} bytes; shorten it");
        Self::new(ProblemKind::Limit, position, message)
    }

    pub(crate) fn too_many_aliases(position: Position) -> Self {
        let message = format!(
            "the file's aliases expand past the limit of {MAX_ALIASED_VALUES} values; use fewer aliases inside anchors, or split the file"
        );
        Self::new(ProblemKind::Limit, position, message)
    }

    pub(crate) fn of_parser(error: &ScanError, position: Position) -> Self {
        let message = match error.kind() {
            ErrorKind::RecursionLimitExceeded => return Self::too_deep(position),
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabAtBlockScalarStart
            | ErrorKind::TabInIndentation
            | ErrorKind::TabInPlainScalar => TAB,
            ErrorKind::UnexpectedCharacter { .. } => {
                "an unquoted value cannot begin with this character; put it in quotes"
            }
            ErrorKind::UnknownAnchor => {
                "`*` begins an alias, and this document has no such anchor before it; define the anchor, or put the value in quotes"
            }
            ErrorKind::MappingValueNotAllowed => {
                "a key cannot begin here; check the indentation, and put a value that holds `: ` in quotes"
            }
            ErrorKind::ExpectedBlockMappingKey | ErrorKind::ExpectedBlockSequenceEntry => {
                "this does not continue the map or list above it; check the indentation and the quotes"
            }
            ErrorKind::SimpleKeyExpected => {
                "a key needs a colon and a space after it; check this line and the one above"
            }
            _ => return Self::syntax(position, format!("not valid YAML: {}", error.info())),
        };
        Self::syntax(position, message)
    }

    /// Names the likely cause, where the line or the one above it shows one that a parser cannot see.
    pub(crate) fn explained(self, text: &str, chunk: Chunk) -> Self {
        if ![ProblemKind::Syntax, ProblemKind::NotAnObject].contains(&self.kind) {
            return self;
        }
        let (start, at) = (chunk.start.offset as usize, self.position.offset as usize);
        if self.message == TAB {
            return self.at_its_tab(text, chunk);
        }
        // The parser takes such a line for the start of a text, and stumbles further down.
        let content = text[start..at].trim_start_matches("---").trim_start();
        if content.starts_with("//") {
            return Self::syntax(chunk.start.advance(text, at - content.len()), SLASHES);
        }
        let mut end = text[at..chunk.end].find('\n').map_or(chunk.end, |n| at + n);
        let mut lines_seen = 0;
        for line in text[start..end].rsplit('\n') {
            let line_start = end - line.len();
            end = line_start.saturating_sub(1);
            if is_comment_or_blank(line) {
                continue;
            }
            if let Some((column, message)) = cause(line, lines_seen == 0) {
                return Self::syntax(chunk.start.advance(text, line_start + column), message);
            }
            lines_seen += 1;
            if lines_seen == 2 {
                break;
            }
        }
        self
    }

    /// After an unquoted value, the parser blames that value for a tab on a later line.
    fn at_its_tab(mut self, text: &str, chunk: Chunk) -> Self {
        let (start, at) = (chunk.start.offset as usize, self.position.offset as usize);
        let mut line_start = text[start..at].rfind('\n').map_or(start, |n| start + n + 1);
        for line in text[line_start..chunk.end].split_inclusive('\n') {
            let indentation =
                &line[..line.len() - line.trim_start_matches([' ', '\t', '-', '?']).len()];
            if let Some(tab) = indentation.find('\t').filter(|_| !line.trim().is_empty()) {
                self.position = chunk.start.advance(text, line_start + tab);
                break;
            }
            line_start += line.len();
        }
        self
    }
}

const TAB: &str = "a tab is used as indentation, which YAML forbids; indent with spaces";
pub(crate) const NO_BREAK_SPACE: &str = "a no-break space (U+00A0) is used as indentation, as in text copied from a web page; indent with plain spaces";
const VARIABLE: &str = "an unexpanded `${VAR}` breaks the YAML here; substitute the variable first, or put the value in quotes";
const TEMPLATE: &str =
    "`{{ }}` is a template, not YAML; render the file first, or put the value in quotes";
const BARE_CR: &str = "lines end in CR alone, and kubectl finds no `---` between such lines; save the file with LF or CRLF";
const FENCE: &str = "this is a Markdown code fence; remove the line";
const SLASHES: &str = "`//` begins no comment in YAML or JSON; remove the line";
const NO_BREAK_AFTER_COLON: &str = "a no-break space (U+00A0) follows the colon, as in text copied from a web page; use a plain space";
const CONFLICT: &str = "this is a merge conflict marker; resolve the conflict";

/// The offset and the description of something in a line that breaks YAML.
fn cause(line: &str, is_at_fault: bool) -> Option<(usize, &'static str)> {
    let content = line.trim_start();
    let indentation = &line[..line.len() - content.len()];
    let unquoted = |marker: &str| {
        let offset = line.find(marker)?;
        let before = &line[..offset];
        let in_quotes = |quote| before.matches(quote).count() % 2 == 1;
        (!in_quotes('"') && !in_quotes('\'') && !before.contains(" #")).then_some(offset)
    };
    // As a whole value in a block, `${VAR}` is an ordinary string.
    let variable = unquoted("${").filter(|offset| {
        let before = line[..*offset].trim_start();
        let inside = line[*offset..].split('}').next().unwrap_or_default();
        before.is_empty() || is_at_fault && (before.contains(['[', '{']) || inside.contains(": "))
    });
    let is_conflict = ["<<<<<<<", "=======", ">>>>>>>"].map(|marker| line.starts_with(marker));
    let is_flow = content.starts_with(['"', '{', '}', '[', ']']);
    let causes = [
        (
            content
                .trim_end()
                .find('\r')
                .map(|offset| indentation.len() + offset),
            BARE_CR,
        ),
        (line.starts_with("```").then_some(0), FENCE),
        (
            content.starts_with("//").then_some(indentation.len()),
            SLASHES,
        ),
        (
            unquoted(":\u{a0}").map(|offset| offset + 1),
            NO_BREAK_AFTER_COLON,
        ),
        (is_conflict.contains(&true).then_some(0), CONFLICT),
        (
            unquoted("{{").filter(|_| is_at_fault || content.starts_with("{{")),
            TEMPLATE,
        ),
        (variable, VARIABLE),
        (
            indentation.find('\t').filter(|_| is_at_fault && !is_flow),
            TAB,
        ),
        (indentation.find('\u{a0}'), NO_BREAK_SPACE),
    ];
    causes
        .into_iter()
        .find_map(|(offset, message)| Some((offset?, message)))
}
