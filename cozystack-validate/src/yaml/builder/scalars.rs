//! The node of one scalar event.

use base64::{Engine, engine::general_purpose::STANDARD};
use granit_parser::Tag;

use super::{Builder, unkeyed};
use crate::yaml::{
    problem::{NO_BREAK_SPACE, Problem, ProblemKind},
    scalar::Scalar,
    source::Position,
    tree::{Content, Node, Remark},
};

impl Builder<'_> {
    pub(super) fn scalar(
        &mut self,
        text: &str,
        is_plain: bool,
        tag: Option<&Tag>,
        start: Position,
        end: u32,
    ) -> Result<Node, Problem> {
        if self.source.lossy && text.contains(char::REPLACEMENT_CHARACTER) {
            let message = "this text holds bytes that are not UTF-8; save the file as UTF-8";
            return Err(Problem::new(ProblemKind::Encoding, start, message));
        }
        if is_plain && text.starts_with('\u{a0}') && self.expects_key() {
            return Err(Problem::syntax(start, NO_BREAK_SPACE));
        }
        if is_plain && start.offset < end && self.ends_in_colon(end) {
            let span = self.intern(&format!("{text}:"));
            return Ok(unkeyed(Content::Scalar(Scalar::Text, span), start, end + 1));
        }
        // The parser reports a missing value as `~`.
        let text = if start.offset == end && is_plain {
            ""
        } else {
            text
        };
        let mistagged = || {
            Problem::syntax(
                start,
                "the value is not of the type that its tag names; remove the tag",
            )
        };
        let (scalar, span, remark) = match tag.map(Tag::core_suffix) {
            None if is_plain => {
                let scalar = Scalar::of_plain(text);
                (
                    scalar,
                    self.intern(text),
                    self.remark_on_plain(scalar, text, end),
                )
            }
            None => (Scalar::Text, self.intern(text), None),
            Some(None) if tag.is_some_and(is_binary) => {
                let bytes = STANDARD.decode(text.replace(['\r', '\n'], ""));
                let bytes = bytes.map_err(|_| mistagged())?;
                (
                    Scalar::Text,
                    self.intern(&String::from_utf8_lossy(&bytes)),
                    None,
                )
            }
            Some(None) => (Scalar::Text, self.intern(text), Some(Remark::Tagged)),
            Some(Some(name)) => {
                let scalar = Scalar::of_tagged(text, name).ok_or_else(mistagged)?;
                (scalar, self.intern(text), None)
            }
        };
        if matches!(scalar, Scalar::Float(value) if !value.is_finite()) && !self.expects_key() {
            let message = "JSON has no infinity and no NaN; put the value in quotes";
            return Err(Problem::syntax(start, message));
        }
        let mut node = unkeyed(Content::Scalar(scalar, span), start, end);
        node.remark = remark;
        Ok(node)
    }

    fn remark_on_plain(&self, scalar: Scalar, text: &str, end: u32) -> Option<Remark> {
        let is_usual = match scalar {
            Scalar::Null | Scalar::Text => true,
            Scalar::Bool(_) => text.starts_with(['t', 'T', 'f', 'F']),
            Scalar::Integer(_) => {
                text == "0"
                    || !text.starts_with(['0', '+'])
                        && !text.starts_with("-0")
                        && !text.contains('_')
            }
            Scalar::Float(value) => value.to_string() == text,
        };
        match self.source.text.as_bytes()[end as usize..] {
            _ if !is_usual => Some(Remark::Respelled),
            [b' ', b'#', next, ..] if !next.is_ascii_whitespace() => Some(Remark::CutByComment),
            _ => None,
        }
    }

    /// In `[fd00::]` or `{a:, b}` the parser sees a key, and kubectl a text that ends in a colon.
    fn ends_in_colon(&self, end: u32) -> bool {
        let after = &self.source.text.as_bytes()[end as usize..];
        self.expects_key() && matches!(after, [b':', b',' | b']' | b'}', ..])
    }
}

fn is_binary(tag: &Tag) -> bool {
    tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref() == Some("binary")
}
