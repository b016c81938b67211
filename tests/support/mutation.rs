//! Strategies that make small changes to valid text and JSON, and shrink to no change.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::Value;

/// Characters that parsers and terminals get wrong.
const AWKWARD: &[&str] = &[
    " ", "\n", "\0", "\x1b", "\u{7f}", "\u{85}", "\u{202e}", "\u{feff}", "é", "٣", "😀", "\\", "\"",
];

pub fn one_of(texts: &[&str]) -> BoxedStrategy<String> {
    select(Vec::from_iter(texts.iter().map(|text| text.to_string()))).boxed()
}

/// One of the seeds, changed as by [`edited_text`].
pub fn text(seeds: &[&str], pieces: &[&str]) -> BoxedStrategy<String> {
    edited_text(one_of(seeds), pieces)
}

/// A text with up to three places cut, repeated or replaced by a piece.
pub fn edited_text(
    texts: impl Strategy<Value = String> + 'static,
    pieces: &[&str],
) -> BoxedStrategy<String> {
    let replacement = prop_oneof![
        1 => Just(Some(String::new())),
        7 => one_of(pieces).prop_map(Some),
        1 => one_of(AWKWARD).prop_map(Some),
        1 => (0..128_u8).prop_map(|byte| Some(char::from(byte).to_string())),
        1 => (one_of(pieces), 0..140_usize).prop_map(|(piece, times)| Some(piece.repeat(times))),
        1 => Just(None),
    ];
    let length = select(vec![0, 0, 1, 1, 2, 5, 1000]);
    let edits = vec((any::<Index>(), length, replacement), 0..4);
    let edit = |mut text: String, (at, length, new): (Index, usize, Option<String>)| {
        let start = text.floor_char_boundary(at.index(text.len() + 1));
        let end = text.floor_char_boundary(start + length);
        let new = new.unwrap_or_else(|| text[start..end].repeat(2));
        text.replace_range(start..end, &new);
        text
    };
    (texts, edits)
        .prop_map(move |(text, edits)| edits.into_iter().fold(text, edit))
        .boxed()
}

/// A change at one place: it gains or loses a member, or becomes a piece or a copy of another place.
#[derive(Clone, Debug)]
pub struct JsonEdit {
    place: Vec<Index>,
    operation: u8,
    key: String,
    piece: Value,
    copied: Option<Vec<Index>>,
}

/// Up to `most` changes.
pub fn json_edits(
    most: usize,
    keys: impl Strategy<Value = String> + 'static,
    pieces: impl Strategy<Value = Value> + 'static,
) -> BoxedStrategy<Vec<JsonEdit>> {
    let place = || vec(any::<Index>(), 0..6);
    let copied = proptest::option::weighted(0.25, place());
    let edit = (place(), 0..5_u8, keys, pieces, copied);
    let edit = edit.prop_map(|(place, operation, key, piece, copied)| JsonEdit {
        place,
        operation,
        key,
        piece,
        copied,
    });
    vec(edit, 0..=most).boxed()
}

/// The items of a JSON list.
pub fn pieces(list: Value) -> BoxedStrategy<Value> {
    select(list.as_array().unwrap().clone()).boxed()
}

pub fn edited_json(mut root: Value, edits: Vec<JsonEdit>) -> Value {
    for edit in edits {
        let new = match edit.copied {
            Some(other) => descend(&mut root, &other).clone(),
            None => edit.piece,
        };
        match (descend(&mut root, &edit.place), edit.operation) {
            (Value::Object(members), 0) if !members.is_empty() => {
                let key = members.keys().nth(edit.key.len() % members.len()).cloned();
                members.remove(&key.unwrap());
            }
            (Value::Object(members), 1..4) => drop(members.insert(edit.key, new)),
            (Value::Array(items), 0) => drop(items.pop()),
            (Value::Array(items), 1..4) => items.push(new),
            (place, _) => *place = new,
        }
    }
    root
}

/// Follows the steps for as long as there is something below.
fn descend<'a>(value: &'a mut Value, steps: &[Index]) -> &'a mut Value {
    let children = match &value {
        Value::Object(members) => members.len(),
        Value::Array(items) => items.len(),
        _ => 0,
    };
    let Some((step, rest)) = steps.split_first().filter(|_| children > 0) else {
        return value;
    };
    let child = match value {
        Value::Object(members) => members.values_mut().nth(step.index(children)).unwrap(),
        list => &mut list[step.index(children)],
    };
    descend(child, rest)
}

/// A message may quote the input, and must still be safe on a terminal.
pub fn assert_printable(shown: &impl ToString) {
    let shown = shown.to_string();
    assert_eq!(cozystack::schema::printable(&shown), shown);
}
