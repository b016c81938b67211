//! Small random changes to valid text and JSON.

use fastrand::Rng;
use serde_json::Value;

/// Characters that parsers and terminals get wrong.
const AWKWARD: &[&str] = &[
    " ", "\n", "\0", "\x1b", "\u{7f}", "\u{85}", "\u{202e}", "\u{feff}", "é", "٣", "😀", "\\", "\"",
];

pub(crate) fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rng.usize(..choices.len())]
}

/// One of the seeds, with up to three places cut, repeated or replaced by a piece.
pub(crate) fn text(rng: &mut Rng, seeds: &[&str], pieces: &[&str]) -> String {
    let mut text = pick(rng, seeds).to_string();
    for _ in 0..rng.usize(..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + pick(rng, &[0, 0, 1, 1, 2, 5, 1000]));
        let new = match rng.u8(..12) {
            0 => pick(rng, AWKWARD).to_string(),
            1 => char::from(rng.u8(..128)).to_string(),
            2 => String::new(),
            3 => text[start..end].repeat(2),
            4 => pick(rng, pieces).repeat(rng.usize(..140)),
            _ => pick(rng, pieces).to_string(),
        };
        text.replace_range(start..end, &new);
    }
    text
}

/// Changes one place: it gains or loses a member, or becomes a piece or a copy of another place.
pub(crate) fn json(rng: &mut Rng, root: &mut Value, keys: &[&str], pieces: &[Value]) {
    let new = match rng.u8(..4) {
        0 => some_place(rng, root).clone(),
        _ => pick(rng, pieces).clone(),
    };
    match (some_place(rng, root), rng.u8(..5)) {
        (Value::Object(members), 0) if !members.is_empty() => {
            let key = rng.choice(members.keys()).unwrap().clone();
            members.remove(&key);
        }
        (Value::Object(members), 1..4) => drop(members.insert(pick(rng, keys).to_string(), new)),
        (Value::Array(items), 0) => drop(items.pop()),
        (Value::Array(items), 1..4) => items.push(new),
        (place, _) => *place = new,
    }
}

fn some_place<'a>(rng: &mut Rng, value: &'a mut Value) -> &'a mut Value {
    let children = match &value {
        Value::Object(members) => members.len(),
        Value::Array(items) => items.len(),
        _ => 0,
    };
    if children == 0 || rng.u8(..4) == 0 {
        return value;
    }
    let position = rng.usize(..children);
    let child = match value {
        Value::Object(members) => members.values_mut().nth(position).unwrap(),
        list => &mut list[position],
    };
    some_place(rng, child)
}

/// A message may quote the input, and must still be safe on a terminal.
pub(crate) fn assert_printable(shown: &impl ToString) {
    let shown = shown.to_string();
    assert_eq!(cozystack::schema::printable(&shown), shown);
}
