use std::fmt;

use serde_json::Value;

use crate::{Definition, MASK};

/// Shorter pieces of a secret would match ordinary words.
const MIN_PIECE: usize = 6;
/// A secret shorter than this is hidden only where it stands as a word.
const MIN_ANYWHERE: usize = 4;

/// Takes known secrets out of text that may quote them, such as a failed release's message.
#[derive(Clone, Default)]
pub struct Scrubber {
    needles: Vec<String>,
}

impl Definition {
    /// A scrubber for the [`secrets`](Self::secrets) of a spec.
    #[doc(hidden)]
    pub fn scrubber(&self, spec: &Value) -> Scrubber {
        let mut scrubber = Scrubber::default();
        for (_, secret) in self.secrets(spec) {
            scrubber.add(secret);
        }
        scrubber
    }
}

impl Scrubber {
    /// Also hides every string and number inside a value: as it is, as Go or JSON would quote it,
    /// and its longer lines and words, since a message often cuts a value short.
    pub fn add(&mut self, secret: &Value) {
        match secret {
            Value::Object(members) => members.values().for_each(|value| self.add(value)),
            Value::Array(items) => items.iter().for_each(|value| self.add(value)),
            Value::Number(number) => self.needles.push(number.to_string()),
            Value::String(text) if !text.trim().is_empty() => {
                let quoted = secret.to_string();
                let escaped = &quoted[1..quoted.len() - 1];
                let words = text.split(|c: char| c.is_whitespace() || "\"'@?&=:".contains(c));
                let pieces = text.lines().map(str::trim).chain(words);
                let pieces = pieces
                    .filter(|piece| piece.len() >= MIN_PIECE)
                    .chain([escaped]);
                self.needles
                    .extend(pieces.filter(|piece| piece != text).map(str::to_owned));
                self.needles.push(text.clone());
            }
            _ => {}
        }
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

impl fmt::Debug for Scrubber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrubber").finish_non_exhaustive()
    }
}
