//! Secrets in ordinary objects. An application's are known from its definition.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use cozystack_models::{LAST_APPLIED_ANNOTATION, catalog};
use cozystack_schema::{
    __private::{MASK, MASK_CHANGED, Scrubber, names_a_secret},
    Definition, Path,
};
use serde_json::Value;

use super::key::Key;
use crate::text_diff::unified_diff;

/// All else in a Secret is masked, so that a misspelt `stringData` shows nothing.
const PUBLIC_IN_A_SECRET: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];

/// With no marks, it masks by the names of keys.
static UNMARKED: LazyLock<Definition> = LazyLock::new(|| catalog::any_definition(""));

/// The unified diff of two versions of an object, in which a changed secret still differs.
pub(crate) fn diff(key: &Key, old: Option<&Value>, new: Option<&Value>) -> String {
    let (old_shown, new_shown) = (
        old.map(|old| masked(key, old, None)),
        new.map(|new| masked(key, new, old)),
    );
    unified_diff(old_shown.as_ref(), new_shown.as_ref())
}

/// Takes these objects' secrets out of the server's messages.
pub(crate) fn scrubber<'a>(key: &Key, objects: impl IntoIterator<Item = &'a Value>) -> Scrubber {
    let mut scrubber = Scrubber::default();
    for object in objects {
        // The words of kubectl's copy are mostly harmless, and its secrets are in the object too.
        let secrets = secrets(key, object).into_iter();
        let secrets = secrets.filter(|path| *path != last_applied());
        for secret in secrets.filter_map(|path| path.get(object)) {
            scrubber.add(secret);
            if let Some(text) = decoded(secret) {
                scrubber.add(&text.into());
            }
        }
    }
    scrubber
}

fn decoded(secret: &Value) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(secret.as_str()?).ok()?).ok()
}

fn masked(key: &Key, object: &Value, before: Option<&Value>) -> Value {
    let mut shown = object.clone();
    for path in secrets(key, object) {
        let earlier = before.and_then(|before| path.get(before));
        let mask = match earlier.is_some() && earlier != path.get(object) {
            true => MASK_CHANGED,
            false => MASK,
        };
        path.set(&mut shown, mask.into());
    }
    shown
}

fn secrets(key: &Key, object: &Value) -> Vec<Path> {
    let by_name = UNMARKED.secrets(object).into_iter();
    let mut paths: Vec<_> = by_name.filter_map(|(path, _)| path.within_spec()).collect();
    paths.extend(last_applied().get(object).map(|_| last_applied()));
    collect_variables(object, &Path::root(), &mut paths);
    let members = object.as_object().into_iter().flatten();
    let private = members.filter(|(name, _)| !PUBLIC_IN_A_SECRET.contains(&name.as_str()));
    for (name, value) in private.filter(|_| key.is_secret()) {
        let path = Path::root().key(name);
        match value.as_object() {
            Some(entries) => paths.extend(entries.keys().map(|entry| path.clone().key(entry))),
            None => paths.push(path),
        }
    }
    paths
}

fn last_applied() -> Path {
    let annotations = Path::root().key("metadata").key("annotations");
    annotations.key(LAST_APPLIED_ANNOTATION)
}

/// The values of pairs such as `{name: DB_PASSWORD, value: …}`, and machines' boot scripts.
fn collect_variables(value: &Value, at: &Path, paths: &mut Vec<Path>) {
    if value["name"].as_str().is_some_and(names_a_secret) && !value["value"].is_null() {
        paths.push(at.clone().key("value"));
    }
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    for (key, member) in value.as_object().into_iter().flatten() {
        if member.is_string() && ["cloudInit", "userData"].contains(&key.as_str()) {
            paths.push(at.clone().key(key));
        } else if is_nested(member) {
            collect_variables(member, &at.clone().key(key), paths);
        }
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        if is_nested(item) {
            collect_variables(item, &at.clone().index(index), paths);
        }
    }
}
