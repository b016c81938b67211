//! Cuts a file into documents before parsing, as kubectl does, so that each fails alone.

use serde::de::IgnoredAny;

use super::source::Position;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text of one document, with the `---` that opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub(crate) index: usize,
    pub(crate) start: Position,
    pub(crate) end: usize,
    pub(crate) is_json: bool,
}

pub(crate) fn chunks(text: &str) -> Vec<Chunk> {
    let mut cutter = Cutter {
        text,
        next: Position::START,
        chunks: Vec::new(),
    };
    for (offset, _) in text.match_indices("---") {
        // Files that were joined with `cat` keep their byte-order marks.
        let before = text[..offset].trim_end_matches(BYTE_ORDER_MARK);
        if before.ends_with('\n') {
            cutter.section(before.len());
            cutter.next.offset = offset as u32;
        }
    }
    cutter.section(text.len());
    cutter.chunks
}

struct Cutter<'a> {
    text: &'a str,
    next: Position,
    chunks: Vec<Chunk>,
}

impl Cutter<'_> {
    /// Takes all up to a separator: one YAML document, or any number of JSON ones.
    fn section(&mut self, end: usize) {
        self.skip_byte_order_mark(end);
        loop {
            let rest = &self.text[self.next.offset as usize..end];
            let content = rest.trim_start_matches([' ', '\t', '\r', '\n', BYTE_ORDER_MARK]);
            let start = end - content.len();
            if content.starts_with('{') {
                self.next = self.next.advance(self.text, start);
                let (length, is_json) = braced_length(content);
                self.cut(start + length, is_json);
            } else if content.lines().all(is_comment_or_blank) {
                self.next = self.next.advance(self.text, end);
                return;
            } else {
                return self.cut(end, false);
            }
        }
    }

    /// kubectl gives the parser what follows the separator's line, so a mark may stand there.
    fn skip_byte_order_mark(&mut self, end: usize) {
        let rest = self.text[self.next.offset as usize..end].strip_prefix("---");
        if let Some((remark, below)) = rest.and_then(|rest| rest.split_once('\n'))
            && let Some(content) = below.strip_prefix(BYTE_ORDER_MARK)
            && is_comment_or_blank(remark)
        {
            self.next = self.next.advance(self.text, end - content.len());
            self.next.column = 1;
        }
    }

    fn cut(&mut self, end: usize, is_json: bool) {
        self.chunks.push(Chunk {
            index: self.chunks.len(),
            start: self.next,
            end,
            is_json,
        });
        self.next = self.next.advance(self.text, end);
    }
}

/// How far the object that opens the text goes, and whether it is JSON.
fn braced_length(text: &str) -> (usize, bool) {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    if let Some(Ok(_)) = values.next() {
        return (values.byte_offset(), true);
    }
    // In one object a line, the lines after a broken one are still read.
    let mut line_starts = text.match_indices("\n{").map(|(offset, _)| offset);
    let next_object =
        line_starts.find(|offset| !text[..*offset].trim_end().ends_with([',', '[', ':']));
    (next_object.unwrap_or(text.len()), false)
}

pub(crate) fn is_comment_or_blank(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#') && !line.trim_end().contains('\r')
}
