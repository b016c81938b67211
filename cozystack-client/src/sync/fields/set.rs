//! The `fieldsV1` format.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

/// A field, in steps such as `f:spec`, `k:{"name":"web"}` for a list's item, or `v:"a"` for a set's.
pub(super) type FieldPath = Vec<String>;

pub(super) type FieldSet = BTreeSet<FieldPath>;

/// The key that says that a node with children is owned itself too.
pub(super) const ITSELF: &str = ".";

pub(super) fn entries(object: &Value) -> &[Value] {
    let entries = object["metadata"]["managedFields"].as_array();
    entries.map_or(&[], Vec::as_slice)
}

pub(super) fn is_apply_by(entry: &Value, manager: &str) -> bool {
    entry["manager"] == manager && entry["operation"] == "Apply" && entry["subresource"].is_null()
}

/// The tree of the fields that this manager has applied.
pub(crate) fn applied_by<'a>(object: &'a Value, manager: &str) -> Option<&'a Value> {
    let entry = entries(object).iter().find(|it| is_apply_by(it, manager));
    entry.map(|entry| &entry["fieldsV1"])
}

pub(super) fn fields_of_others(object: &Value, manager: &str) -> FieldSet {
    let others = entries(object)
        .iter()
        .filter(|it| !is_apply_by(it, manager));
    others.flat_map(|it| from_tree(&it["fieldsV1"])).collect()
}

pub(super) fn from_tree(tree: &Value) -> FieldSet {
    fn collect(tree: &Value, path: &mut FieldPath, set: &mut FieldSet) {
        for (step, below) in tree.as_object().into_iter().flatten() {
            if step != ITSELF {
                path.push(step.clone());
                set.extend(is_member(below).then(|| path.clone()));
                collect(below, path, set);
                path.pop();
            }
        }
    }
    let mut set = FieldSet::new();
    collect(tree, &mut Vec::new(), &mut set);
    set
}

pub(super) fn to_tree(set: &FieldSet) -> Value {
    let mut tree = json!({});
    // A field sorts just before those below it.
    let mut paths = set.iter().peekable();
    while let Some(path) = paths.next() {
        let has_children = paths.peek().is_some_and(|next| next.starts_with(path));
        let node = path.iter().fold(&mut tree, |node, step| &mut node[step]);
        *node = if has_children {
            json!({ITSELF: {}})
        } else {
            json!({})
        };
    }
    tree
}

/// Whether this node of a tree is owned itself, and not only what is below it.
pub(super) fn is_member(node: &Value) -> bool {
    node.as_object()
        .is_some_and(|it| it.is_empty() || it.contains_key(ITSELF))
}

/// How a step names one item of a list.
pub(super) enum Item {
    Keys(Map<String, Value>),
    Value(Value),
}

impl Item {
    pub(super) fn parse(step: &str) -> Option<Self> {
        match step.split_once(':')? {
            ("k", keys) => serde_json::from_str(keys).ok().map(Self::Keys),
            ("v", value) => serde_json::from_str(value).ok().map(Self::Value),
            _ => None,
        }
    }

    /// The items below a node of a tree, each with its own node.
    pub(super) fn all_below(node: &Value) -> Vec<(Self, &Value)> {
        let steps = node.as_object().into_iter().flatten();
        steps
            .filter_map(|(step, below)| Some((Self::parse(step)?, below)))
            .collect()
    }

    pub(super) fn names(&self, item: &Value) -> bool {
        match self {
            Self::Keys(keys) => keys.iter().all(|(key, value)| item[key] == *value),
            Self::Value(value) => item == value,
        }
    }
}

pub(super) fn value_at<'a>(object: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter()
        .try_fold(object, |value, step| match step.strip_prefix("f:") {
            Some(key) => value.get(key),
            None => {
                let item = Item::parse(step)?;
                value.as_array()?.iter().find(|it| item.names(it))
            }
        })
}

/// Whether the fields that this manager had applied are as they were, and it has applied no others.
/// One that another manager has taken, as an autoscaler takes `replicas`, may differ.
pub(crate) fn is_intact(before: &Value, now: &Value, manager: &str) -> bool {
    let [were_ours, are_ours] =
        [before, now].map(|it| applied_by(it, manager).map(from_tree).unwrap_or_default());
    let are_theirs = fields_of_others(now, manager);
    let is_same = |path: &FieldPath| {
        let has_children = || {
            were_ours
                .range(path.clone()..)
                .nth(1)
                .is_some_and(|next| next.starts_with(path))
        };
        match (value_at(before, path), value_at(now, path)) {
            (old, new) if old == new => true,
            // Others may add to an empty map, or to one whose entries are owned one by one.
            (Some(old), Some(_)) if *old == json!({}) || has_children() => true,
            _ => are_theirs.contains(path) && !are_ours.contains(path),
        }
    };
    are_ours.is_subset(&were_ours) && were_ours.iter().all(is_same)
}
