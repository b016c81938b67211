use serde_json::{Map, Value};

type Members<'a> = Option<&'a Map<String, Value>>;

/// Each key of either object, in order, with its value on both sides.
///
/// One pass over both takes the place of a look-up for each key, which is slow in a large map.
pub(super) fn paired<'a>(
    left: Members<'a>,
    right: Members<'a>,
) -> impl Iterator<Item = (&'a String, Option<&'a Value>, Option<&'a Value>)> {
    let sorted = |members: Members<'a>| {
        let mut members: Vec<_> = members.into_iter().flatten().collect();
        // They are sorted already, unless a program turns on serde_json's `preserve_order`.
        members.sort_unstable_by_key(|(key, _)| *key);
        members.into_iter().peekable()
    };
    let (mut left, mut right) = (sorted(left), sorted(right));
    std::iter::from_fn(move || {
        let heads = [left.peek(), right.peek()].into_iter().flatten();
        let key = heads.map(|(key, _)| *key).min()?;
        let [left, right] = [&mut left, &mut right].map(|side| {
            side.next_if(|(next, _)| *next == key)
                .map(|(_, value)| value)
        });
        Some((key, left, right))
    })
}
