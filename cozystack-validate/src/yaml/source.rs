use std::io::{self, Read};

use super::limits::MAX_FILE_BYTES;

/// The text of one file.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Some bytes were not text, and U+FFFD stands for them.
    pub(crate) lossy: bool,
    /// The file is past the limit, and `text` is empty.
    pub(crate) too_large: bool,
}

impl Source {
    pub(crate) fn read(name: String, reader: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let most = MAX_FILE_BYTES as u64 + 1;
        reader.take(most).read_to_end(&mut bytes)?;
        // Plain UTF-8 needs no second copy.
        Ok(match String::from_utf8(bytes) {
            Ok(text) if text.len() <= MAX_FILE_BYTES && !text.starts_with('\u{feff}') => Self {
                name,
                text,
                lossy: false,
                too_large: false,
            },
            Ok(text) => Self::decode(name, text.as_bytes()),
            Err(other) => Self::decode(name, other.as_bytes()),
        })
    }

    pub(crate) fn decode(name: String, bytes: &[u8]) -> Self {
        let too_large = bytes.len() > MAX_FILE_BYTES;
        let (text, _, lossy) = encoding_rs::UTF_8.decode(if too_large { &[] } else { bytes });
        Self {
            name,
            text: text.into_owned(),
            lossy,
            too_large,
        }
    }
}

/// A place in a [`Source`]. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) offset: u32,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl Position {
    pub(crate) const START: Self = Self {
        offset: 0,
        line: 1,
        column: 1,
    };

    /// The position of a later offset in the same text.
    pub(crate) fn advance(self, text: &str, offset: usize) -> Self {
        let passed = &text[self.offset as usize..offset];
        let (column, last_line) = match passed.rsplit_once('\n') {
            Some((_, last_line)) => (1, last_line),
            None => (self.column, passed),
        };
        Self {
            offset: offset as u32,
            line: self.line + passed.bytes().filter(|byte| *byte == b'\n').count() as u32,
            column: column + last_line.chars().count() as u32,
        }
    }
}
