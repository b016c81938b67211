//! Secrets in ordinary objects, told by their names and by the shape of the text. An application's
//! are known from its definition.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use cozystack_models::__private::LAST_APPLIED_ANNOTATION;
use cozystack_schema::__private::{MASK, MASK_CHANGED, Scrubber, hints_at_a_secret, secrets_in};
use serde_json::Value;

use super::key::Key;
use crate::text_diff::unified_diff;

/// All else in a Secret is masked, so that a misspelt `stringData` shows nothing.
const PUBLIC_IN_A_SECRET: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];
/// Boot scripts, files that cannot be searched, and kubectl's copy of the whole object.
const OPAQUE: [&str; 4] = [
    "cloudInit",
    "userData",
    "binaryData",
    LAST_APPLIED_ANNOTATION,
];
/// Below a key such as `secret`, these say where it is or what it looks like.
const POINTERS: [&str; 10] = [
    "name",
    "namespace",
    "secretName",
    "key",
    "path",
    "kind",
    "type",
    "description",
    "mode",
    "defaultMode",
];

/// The unified diff of two versions of an object, in which a changed secret still differs.
pub(crate) fn diff(key: &Key, old: Option<&Value>, new: Option<&Value>) -> String {
    let mut earlier = HashMap::new();
    let old = old.map(|old| {
        masked(key, old, |place, secret| {
            earlier.insert(place, secret);
            MASK
        })
    });
    let new = new.map(|new| {
        masked(key, new, |place, secret| match earlier.get(&place) {
            Some(earlier) if *earlier != secret => MASK_CHANGED,
            _ => MASK,
        })
    });
    unified_diff(old.as_ref(), new.as_ref())
}

/// Takes these objects' secrets out of the server's messages.
pub(crate) fn scrubber<'a>(key: &Key, objects: impl IntoIterator<Item = &'a Value>) -> Scrubber {
    let mut scrubber = Scrubber::default();
    for object in objects {
        masked(key, object, |place, secret| {
            // The words of kubectl's copy are mostly harmless, and its secrets are in the object too.
            if !place.0.ends_with(LAST_APPLIED_ANNOTATION) {
                scrubber.add(&decoded(&secret).into());
                scrubber.add(&secret);
            }
            MASK
        });
    }
    scrubber
}

fn decoded(secret: &Value) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(secret.as_str()?).ok()?).ok()
}

/// A path that names a list's items by their `name`, and how many secrets came before at that path.
/// It still pairs the secrets of two versions after an item is inserted.
type Place = (String, usize);

/// A copy of the object in which each secret is replaced by what `hide` gives for it.
fn masked(key: &Key, object: &Value, hide: impl FnMut(Place, Value) -> &'static str) -> Value {
    let (mut shown, seen) = (object.clone(), HashMap::new());
    let mut masker = Masker { hide, seen };
    for (name, value) in shown.as_object_mut().into_iter().flatten() {
        let secrecy = match key.is_secret() && !PUBLIC_IN_A_SECRET.contains(&name.as_str()) {
            true => Secrecy::Opaque,
            false => Secrecy::of(name),
        };
        masker.visit(value, name, secrecy);
    }
    shown
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Secrecy {
    /// Only what has the shape of a secret is one.
    None,
    /// Its name hints at a secret.
    Named,
    /// All that is in it is secret.
    Opaque,
}

impl Secrecy {
    fn of(name: &str) -> Self {
        match OPAQUE.contains(&name) {
            true => Self::Opaque,
            false if hints_at_a_secret(name) => Self::Named,
            false => Self::None,
        }
    }
}

struct Masker<F> {
    hide: F,
    seen: HashMap<String, usize>,
}

impl<F: FnMut(Place, Value) -> &'static str> Masker<F> {
    fn visit(&mut self, value: &mut Value, path: &str, secrecy: Secrecy) {
        match value {
            Value::Object(members) => {
                // As in `{name: DB_PASSWORD, value: …}`.
                let paired = members
                    .get("name")
                    .and_then(Value::as_str)
                    .map_or(Secrecy::None, Secrecy::of);
                for (name, member) in members {
                    let inherited = match secrecy {
                        Secrecy::Named
                            if member.is_object() || POINTERS.contains(&name.as_str()) =>
                        {
                            Secrecy::None
                        }
                        _ => secrecy,
                    };
                    let own = if name == "value" {
                        paired
                    } else {
                        Secrecy::of(name)
                    };
                    self.visit(member, &format!("{path}.{name}"), own.max(inherited));
                }
            }
            Value::Array(items) => {
                let mut of_flag = Secrecy::None;
                for item in items {
                    let path = format!("{path}[{}]", item["name"].as_str().unwrap_or_default());
                    // As in `["--password", …]`.
                    let flag = item
                        .as_str()
                        .filter(|it| it.starts_with('-') && !it.contains(['=', ' ']));
                    let of_earlier =
                        std::mem::replace(&mut of_flag, flag.map_or(Secrecy::None, Secrecy::of));
                    let is_long_flag = item.as_str().is_some_and(|it| it.starts_with("--"));
                    self.visit(
                        item,
                        &path,
                        if is_long_flag {
                            secrecy
                        } else {
                            secrecy.max(of_earlier)
                        },
                    );
                }
            }
            Value::Null | Value::Bool(_) => {}
            Value::String(text) if text.is_empty() => {}
            _ if secrecy != Secrecy::None => *value = self.hide(path, value.take()).into(),
            Value::String(text) => self.visit_text(text, path),
            Value::Number(_) => {}
        }
    }

    fn visit_text(&mut self, text: &mut String, path: &str) {
        let (mut shown, mut from) = (String::new(), 0);
        for secret in secrets_in(text) {
            shown += &text[from..secret.start];
            from = secret.end;
            shown += self.hide(path, text[secret].into());
        }
        text.replace_range(..from, &shown);
    }

    fn hide(&mut self, path: &str, secret: Value) -> &'static str {
        let seen = self.seen.entry(path.to_owned()).or_default();
        *seen += 1;
        (self.hide)((path.to_owned(), *seen), secret)
    }
}
