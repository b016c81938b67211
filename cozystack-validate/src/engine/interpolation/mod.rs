//! Text that a chart interpolates into YAML without escaping it. No message quotes the text, which
//! is often a password.

mod outcome;

pub(crate) use cozystack_schema::__private::facts::chart::YamlPosition;

pub(crate) use self::outcome::{arrives_retyped, breaks_indented_block, is_retyped};

use self::outcome::Outcome;
use super::{node::Node, rule::BuiltinRule};
use crate::Severity;

pub(crate) const READS_AS_OTHER_TYPE: &str =
    "the chart does not quote this, and YAML reads it as a number or a boolean; use another name";

/// What the chart's overlay does not state is checked by a copy of this rule in the kind's file.
pub(crate) const YAML_UNSAFE: BuiltinRule = BuiltinRule::described(
    Severity::Error,
    "common.yaml-unsafe",
    "Text that the chart pastes into YAML breaks it",
);

pub(crate) const ALTERED: BuiltinRule = BuiltinRule::described(
    Severity::Warning,
    "trap.yaml-altered",
    "Text that the chart pastes into YAML arrives changed, such as a password cut at ` #`",
);

/// Whether a text comes through each of these positions unchanged.
pub(crate) fn is_intact(positions: &[YamlPosition], text: &str) -> bool {
    positions
        .iter()
        .all(|position| outcome_at(*position, text) == Outcome::Intact)
}

fn outcome_at(position: YamlPosition, text: &str) -> Outcome {
    match position {
        YamlPosition::Plain => outcome::of_value(text),
        YamlPosition::Item => outcome::of_item(text),
        YamlPosition::Key => outcome::of_key(text),
        _ if text
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b"-./_".contains(&b)) =>
        {
            Outcome::Intact
        }
        YamlPosition::PlainStart => outcome::of_value(&format!("{text}/x")),
        YamlPosition::NameStart => outcome::of_value(&format!("{text}-x")),
        YamlPosition::PlainMiddle => outcome::of_value(&format!("x/{text}/x")),
        YamlPosition::PlainEnd => outcome::of_value(&format!("x/{text}")),
        YamlPosition::ItemEnd => outcome::of_item(&format!("x={text}")),
        YamlPosition::KeyStart => outcome::of_key(&format!("{text}/x")),
        YamlPosition::KeyMiddle => outcome::of_key(&format!("x/{text}/x")),
        YamlPosition::Quoted => outcome::in_quotes(text),
        YamlPosition::Block => outcome::amid_block(text),
        YamlPosition::BlockEnd => outcome::in_block(text),
        YamlPosition::Indented | YamlPosition::Document if breaks_indented_block(text) => {
            Outcome::Broken
        }
        YamlPosition::Document if !text.contains("{{") => outcome::of_document(text),
        YamlPosition::Indented | YamlPosition::Document => Outcome::Intact,
    }
}

fn advice_for(position: YamlPosition) -> &'static str {
    match position {
        YamlPosition::Quoted => "use no double quote, backslash or line break",
        YamlPosition::Block | YamlPosition::BlockEnd => "use no line break",
        YamlPosition::Indented => "indent no line less than the first, and begin with no tab",
        YamlPosition::Document => "write valid YAML whose first line is not indented",
        _ => {
            "begin with a letter, use no `: `, ` #`, final colon or line break, and nothing that \
             reads as a number or a boolean"
        }
    }
}

impl<'a> Node<'a> {
    /// Checks the texts that these patterns name.
    pub(crate) fn interpolate(self, position: YamlPosition, patterns: &[&'a str]) {
        self.for_each_of(patterns, |field| {
            field.interpolate_text(&[position], field.as_str())
        });
    }

    /// Checks the keys that a pattern names, which land in each of these positions.
    pub(crate) fn interpolate_keys(self, positions: &[YamlPosition], pattern: &'a str) {
        self.for_each(pattern, |entry| {
            entry.interpolate_text(positions, entry.name())
        });
    }

    /// Checks a text that a chart interpolates into these positions, and its inner chart into
    /// another. The inner chart only sees the same text if it came through intact.
    pub(crate) fn interpolate_through(
        self,
        outer: &[YamlPosition],
        inner: YamlPosition,
        text: &str,
    ) {
        if is_intact(outer, text) {
            self.interpolate_text(&[inner], text);
        } else {
            self.interpolate_text(outer, text);
        }
    }

    /// Checks a text that comes from this place.
    pub(crate) fn interpolate_text(self, positions: &[YamlPosition], text: &str) {
        let outcomes = positions
            .iter()
            .map(|position| (outcome_at(*position, text), advice_for(*position)));
        match outcomes.max_by_key(|(outcome, _)| *outcome) {
            Some((Outcome::Broken, advice)) => self.report(format!(
                "the chart pastes this into YAML unescaped, and it breaks there; {advice}"
            )),
            Some((Outcome::Altered, advice)) => self.report_as(
                Some(ALTERED.label),
                format!(
                    "the chart pastes this into YAML unescaped, and it arrives changed; {advice}"
                ),
            ),
            _ => {}
        }
    }
}
