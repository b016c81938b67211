//! Fields of a spec that only one of the two schemas declares.

use cozystack_models::Application;
use cozystack_schema::{Catalog, Definition, Path, PathPattern, Schema};
use serde_json::Value;

use super::{Topic, draft::Draft};

const PASSWORD: &str = "the user keeps this password, and from now on it is only in the Secret `{release}-credentials`";
const IMAGES: &str = "the platform's own images run in place of these";

/// A kind, a retired field, and what follows from losing it.
const CONSEQUENCES: &[(&str, &str, &str)] = &[
    (
        "FoundationDB",
        "cluster.version",
        "`version` picks the release line, and the platform its patch",
    ),
    (
        "Kafka",
        "zookeeper",
        "KRaft replaces ZooKeeper, and `kafka.controllerStorageSize` sizes its volume",
    ),
    (
        "Kubernetes",
        "addons.fluxcd",
        "a Flux that is installed keeps running, unmanaged",
    ),
    ("Kubernetes", "images", IMAGES),
    ("KubernetesNodes", "images", IMAGES),
    ("MariaDB", "users.*.password", PASSWORD),
    (
        "OpenSearch",
        "images",
        "the platform's image runs in place of this one, and may not read data that a newer one wrote",
    ),
    ("Postgres", "users.*.password", PASSWORD),
];

/// Drops the retired fields, and notes those that were ignored until now.
pub(super) fn compare(draft: &mut Draft, old: &Definition, new: &Definition, to: &Catalog) {
    for field in only_in(old.schema(), new.schema(), &draft.app.spec) {
        let path = Path::spec().join(&field);
        if !draft.is_settled(&path) {
            field.remove(&mut draft.app.spec);
            let message = match consequence(old, &field) {
                Some(text) => format!(
                    "no longer served; {}",
                    text.replace("{release}", &old.release_name(draft.app.name()))
                ),
                None => "no longer served".to_owned(),
            };
            draft.note(Topic::Dropped, path, message);
        }
    }
    let mut until_now = draft.app.spec.clone();
    for field in only_in(new.schema(), old.schema(), &draft.app.spec) {
        let path = Path::spec().join(&field);
        if !draft.is_settled(&path) {
            field.remove(&mut until_now);
            draft.note(
                Topic::Caution,
                path,
                "the earlier release does not declare this field, and now it takes effect",
            );
        }
    }
    if until_now != draft.app.spec {
        draft.note_impact(until_now, to);
    }
}

fn consequence(definition: &Definition, field: &Path) -> Option<&'static str> {
    let covers = |paths: &str| {
        paths
            .parse()
            .is_ok_and(|paths: PathPattern| paths.covers(field))
    };
    let mut rows = CONSEQUENCES.iter();
    rows.find(|(kind, paths, _)| *kind == definition.kind() && covers(paths))
        .map(|row| row.2)
}

/// The outermost fields of a spec that one schema declares and the other has no place for.
fn only_in(one: &Schema, other: &Schema, spec: &Value) -> Vec<Path> {
    fn walk(one: &Schema, other: &Schema, value: &Value, at: &Path, found: &mut Vec<Path>) {
        if let (Value::Array(items), Some(one), Some(other)) = (value, one.items(), other.items()) {
            for (index, item) in items.iter().enumerate() {
                walk(one, other, item, &at.clone().index(index), found);
            }
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            match (one.member(key), other.member(key)) {
                (Some(one), Some(other)) => walk(one, other, member, &at.clone().key(key), found),
                (Some(_), None) if !takes_any_key(other) => found.push(at.clone().key(key)),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    walk(one, other, spec, &Path::root(), &mut found);
    found
}

pub(super) fn takes_any_key(block: &Schema) -> bool {
    let is_on = |keyword| block.keyword(keyword) == Some(&Value::Bool(true));
    block.properties().len() == 0
        || is_on("x-kubernetes-preserve-unknown-fields")
        || is_on("additionalProperties")
}
