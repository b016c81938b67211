//! Text that a chart pastes into YAML without escaping it. No message quotes the text, which is
//! often a password.

mod fate;

use self::fate::Fate;
pub(super) use self::fate::{breaks_indented_block, is_retyped};
use super::{
    Node,
    builtin::{Builtin, Judge, described, error},
};
use crate::Severity;

pub(super) const ALTERED: Builtin = described(
    Severity::Warning,
    "trap.yaml-altered",
    "Text that the chart pastes into YAML arrives changed, such as a password cut at ` #`",
);

/// The row for a kind's pasted fields. See [`Node::paste`].
pub(super) const fn pasted(judge: Judge) -> Builtin {
    let summary = "Text that the chart pastes into YAML breaks it";
    error("common.yaml-unsafe", summary, judge)
}

/// Where in a line of YAML the text lands.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// `key: TEXT`
    Plain,
    /// `key: TEXT/more`
    PlainStart,
    /// `key: TEXT-more` or `key: TEXT:more`
    NameStart,
    /// `key: more/TEXT/more`
    PlainMiddle,
    /// `key: more/TEXT`
    PlainEnd,
    /// `- TEXT`
    Item,
    /// `- more=TEXT`
    ItemEnd,
    /// `TEXT: value`
    Key,
    /// `TEXT/more: value`
    KeyStart,
    /// `more/TEXT/more: value`
    KeyMiddle,
    /// `key: "TEXT"`
    Quoted,
    /// Inside a line of a block of text.
    Block,
    /// At the end of such a line.
    BlockEnd,
    /// As a whole block, with each line indented.
    Indented,
    /// Like `Indented`, and then run as a template and read as YAML.
    Document,
}

impl Spot {
    fn fate(self, text: &str) -> Fate {
        match self {
            Self::Plain => fate::of_value(text),
            Self::Item => fate::of_item(text),
            Self::Key => fate::of_key(text),
            _ if text
                .bytes()
                .all(|b| b.is_ascii_alphanumeric() || b"-./_".contains(&b)) =>
            {
                Fate::Intact
            }
            Self::PlainStart => fate::of_value(&format!("{text}/x")),
            Self::NameStart => fate::of_value(&format!("{text}-x")),
            Self::PlainMiddle => fate::of_value(&format!("x/{text}/x")),
            Self::PlainEnd => fate::of_value(&format!("x/{text}")),
            Self::ItemEnd => fate::of_item(&format!("x={text}")),
            Self::KeyStart => fate::of_key(&format!("{text}/x")),
            Self::KeyMiddle => fate::of_key(&format!("x/{text}/x")),
            Self::Quoted => fate::in_quotes(text),
            Self::Block => fate::amid_block(text),
            Self::BlockEnd => fate::in_block(text),
            Self::Indented | Self::Document if breaks_indented_block(text) => Fate::Broken,
            Self::Document if !text.contains("{{") => fate::of_document(text),
            Self::Indented | Self::Document => Fate::Intact,
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Quoted => "use no double quote, backslash or line break",
            Self::Block | Self::BlockEnd => "use no line break",
            Self::Indented => "indent no line less than the first, and begin with no tab",
            Self::Document => "write valid YAML whose first line is not indented",
            _ => {
                "begin with a letter, use no `: `, ` #`, final colon or line break, \
                  and nothing that reads as a number or a boolean"
            }
        }
    }
}

impl<'a> Node<'a> {
    /// Judges the texts that these patterns name.
    pub(super) fn paste(self, spot: Spot, patterns: &[&'a str]) {
        self.each_of(patterns, |field| field.paste_text(&[spot], field.text()));
    }

    /// Judges the keys that a pattern names, which land in each of these spots.
    pub(super) fn paste_keys(self, spots: &[Spot], pattern: &'a str) {
        self.each(pattern, |entry| entry.paste_text(spots, entry.name()));
    }

    /// Judges a text that a chart pastes into these spots, and its inner chart into another. The
    /// inner chart only sees the same text if it came through intact.
    pub(super) fn paste_through(self, outer: &[Spot], inner: Spot, text: &str) {
        if outer.iter().all(|spot| spot.fate(text) == Fate::Intact) {
            self.paste_text(&[inner], text);
        } else {
            self.paste_text(outer, text);
        }
    }

    /// Judges a text that comes from this place.
    pub(super) fn paste_text(self, spots: &[Spot], text: &str) {
        let fates = spots.iter().map(|spot| (spot.fate(text), spot.advice()));
        match fates.max_by_key(|(fate, _)| *fate) {
            Some((Fate::Broken, advice)) => self.report(format!(
                "the chart pastes this into YAML unescaped, and it breaks there; {advice}"
            )),
            Some((Fate::Altered, advice)) => self.report_as(
                Some(&ALTERED),
                format!(
                    "the chart pastes this into YAML unescaped, and it arrives changed; {advice}"
                ),
            ),
            _ => {}
        }
    }
}
