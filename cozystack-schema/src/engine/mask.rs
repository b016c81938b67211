use serde_json::Value;

use super::cursor::Cursor;
use crate::{
    Definition, Path, equality::is_empty, path::Trail, same_value, secret_name::hints_at_a_secret,
    secret_text::secrets_in,
};

/// What stands in place of a secret.
pub const MASK: &str = "(sensitive)";
/// What stands in place of a secret that differs from the one before it.
pub const MASK_CHANGED: &str = "(sensitive, changed)";

impl Definition {
    /// The spec with every secret replaced by `(sensitive)`.
    ///
    /// Besides the marked fields, this covers a value of the wrong shape where secrets belong
    /// inside it, an unknown key beside a secret, and any scalar whose key holds a word such as
    /// `password` or `token`. Inside any other text it covers what looks like a secret, such as a
    /// URL's password. Empty values stay, since they hide nothing.
    pub fn mask(&self, spec: &Value) -> Value {
        let mut masked = spec.clone();
        mask(self.cursor(), "", &mut masked, None);
        masked
    }

    /// Masks two versions of a spec, so that a secret that changed still differs between them.
    #[doc(hidden)]
    pub fn mask_pair(&self, old: &mut Value, new: &mut Value) {
        mask_both(self.cursor(), "", Some(old), Some(new));
    }

    /// The path and the value of all that [`mask`](Self::mask) hides.
    #[doc(hidden)]
    pub fn secrets<'a>(&self, spec: &'a Value) -> Vec<(Path, &'a Value)> {
        let mut found = Vec::new();
        collect(self.cursor(), Trail::Spec, spec, &mut found);
        found
    }
}

fn collect<'a>(
    at: Cursor<'_>,
    trail: Trail<'_>,
    value: &'a Value,
    found: &mut Vec<(Path, &'a Value)>,
) {
    let key = if let Trail::Key(_, key) = trail {
        key
    } else {
        ""
    };
    match value {
        _ if is_secret(at, key, value) => found.push((trail.path(), value)),
        Value::String(text) if !secrets_in(text).is_empty() => found.push((trail.path(), value)),
        Value::Object(members) => {
            for (key, value) in members {
                collect(at.member(key), Trail::Key(&trail, key), value, found);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(at.item(), Trail::Index(&trail, index), item, found);
            }
        }
        _ => {}
    }
}

fn is_secret(at: Cursor<'_>, key: &str, value: &Value) -> bool {
    let marks = at.marks;
    match value {
        _ if is_empty(value) => false,
        _ if marks.sensitive => true,
        Value::String(url) if marks.sensitive_url => url.contains(['@', '?']),
        _ if marks.sensitive_url => true,
        Value::Object(_) => marks.secret_in_list && !marks.secret_in_object,
        Value::Array(_) => marks.secret_in_object && !marks.secret_in_list,
        Value::Bool(_) => false,
        _ => {
            marks.secret_in_object
                || marks.secret_in_list
                || at.beside_secret
                || hints_at_a_secret(key)
        }
    }
}

/// Masks the two sides of one place, which stands under `key`.
pub(super) fn mask_both(
    at: Cursor<'_>,
    key: &str,
    old: Option<&mut Value>,
    new: Option<&mut Value>,
) {
    if let Some(new) = new {
        mask(at, key, new, old.as_deref());
    }
    if let Some(old) = old {
        mask(at, key, old, None);
    }
}

/// `before` is what stood at this place in the version that `value` replaces.
fn mask(at: Cursor<'_>, key: &str, value: &mut Value, before: Option<&Value>) {
    if is_secret(at, key, value) {
        let is_changed = before.is_some_and(|before| !same_value(before, value));
        *value = stand_in(at, value, if is_changed { MASK_CHANGED } else { MASK }).into();
        return;
    }
    match value {
        Value::String(text) => mask_text(text, before.and_then(Value::as_str)),
        Value::Object(members) => {
            for (key, member) in members {
                mask(
                    at.member(key),
                    key,
                    member,
                    before.and_then(|old| old.get(key)),
                );
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                mask(at.item(), "", item, before.and_then(|old| old.get(index)));
            }
        }
        _ => {}
    }
}

/// Masks only the parts that look like a secret, so that the rest can still be read.
fn mask_text(text: &mut String, before: Option<&str>) {
    let ranges = secrets_in(text);
    let earlier = before.filter(|_| !ranges.is_empty()).map(|before| {
        let secrets = secrets_in(before).into_iter().map(|range| &before[range]);
        secrets.collect::<Vec<_>>()
    });
    for (position, range) in ranges.into_iter().enumerate().rev() {
        let secret = &text[range.clone()];
        let is_changed = (earlier.as_ref()).is_some_and(|all| all.get(position) != Some(&secret));
        text.replace_range(range, if is_changed { MASK_CHANGED } else { MASK });
    }
}

fn stand_in(at: Cursor<'_>, secret: &Value, mask: &str) -> String {
    match secret {
        Value::String(url) if at.marks.sensitive_url && !at.marks.sensitive => mask_url(url, mask),
        _ => mask.to_owned(),
    }
}

/// A password may hold an unescaped `/`, `?` or `@`, so all up to the last `@` counts as one.
fn mask_url(url: &str, mask: &str) -> String {
    let is_scheme = |(scheme, _): &(&str, &str)| scheme.bytes().all(|b| b.is_ascii_alphanumeric());
    let (scheme, rest) = match url.split_once("://").filter(is_scheme) {
        Some((scheme, rest)) => (format!("{scheme}://"), rest),
        None => (String::new(), url),
    };
    let (address, query) = rest
        .split_once('?')
        .map_or((rest, None), |(a, q)| (a, Some(q)));
    if query.is_some_and(|query| query.contains('@')) {
        return format!("{scheme}{mask}");
    }
    let address = match address.rsplit_once('@') {
        Some((_, host)) => format!("{mask}@{host}"),
        None => address.to_owned(),
    };
    format!(
        "{scheme}{address}{}",
        query.map_or(String::new(), |_| format!("?{mask}"))
    )
}
