//! Taking over the fields of the tool that deployed an object before.
//!
//! Server-side apply removes a field only when its last manager drops it. As long as the former
//! tool stands in `managedFields`, what leaves the manifest stays live, and what changes conflicts.

use cozystack_models::__private::LAST_APPLIED_ANNOTATION;
use serde_json::{Value, json};

use super::{
    merge::merge,
    set::{FieldPath, FieldSet, entries, from_tree, is_apply_by, to_tree, value_at},
};
use crate::{
    sync::retention::is_retention_key,
    write::{OWNING_INVENTORY, is_inventory_key},
};

/// The managers of commands that write whole manifests. Those that edit one field, such as
/// `kubectl-edit` and `kubectl-rollout`, are not among them, and no controller is.
const DEPLOY_TOOLS: [&str; 6] = [
    "helm",
    "kubectl",
    "kubectl-client-side-apply",
    "kubectl-create",
    "kubectl-last-applied",
    "kubectl-replace",
];

/// An object's managers, once ours has taken what is due to it.
pub(crate) struct Takeover {
    own_entry: Value,
    ours: FieldSet,
    others: Vec<(Value, FieldSet)>,
    /// False if we only become the sole owner of fields that were ours already.
    pub(crate) gains_fields: bool,
}

impl Takeover {
    /// `None` if there is nothing to take.
    pub(crate) fn of(live: &Value, manager: &str) -> Option<Self> {
        let (own, others): (Vec<_>, Vec<_>) = entries(live)
            .iter()
            .partition(|it| is_apply_by(it, manager));
        if others.iter().all(|it| !it["subresource"].is_null()) {
            return None;
        }
        let mut own_entry = match own.first() {
            Some(&entry) => entry.clone(),
            None => json!({"manager": manager, "operation": "Apply", "fieldsType": "FieldsV1"}),
        };
        own_entry["apiVersion"] = live["apiVersion"].clone();
        let mut ours = from_tree(&own_entry["fieldsV1"]);
        let with_fields = |entry: &Value| (entry.clone(), from_tree(&entry["fieldsV1"]));
        let mut others: Vec<_> = others.into_iter().map(with_fields).collect();
        let count = |others: &[(Value, FieldSet)]| {
            others.iter().map(|(_, fields)| fields.len()).sum::<usize>()
        };
        let (ours_before, theirs_before) = (ours.len(), count(&others));

        for (entry, fields) in others
            .iter_mut()
            .filter(|(entry, _)| entry["subresource"].is_null())
        {
            if is_former_manager(entry, fields) {
                let taken = fields.extract_if(.., |path| !stays_with_its_manager(path));
                ours.extend(taken.map(|path| as_stored(path, live)));
            }
        }
        for (entry, fields) in others
            .iter_mut()
            .filter(|(entry, _)| entry["subresource"].is_null())
        {
            // Whatever else wrote the same value before we did has no say over our own fields.
            // Sharing `replicas` is how Kubernetes hands them to an autoscaler.
            if own.is_empty() || entry["time"].as_str() <= own_entry["time"].as_str() {
                fields.retain(|path| !ours.contains(path) || *path == ["f:spec", "f:replicas"]);
            }
        }
        (count(&others) < theirs_before).then_some(Self {
            gains_fields: ours.len() > ours_before,
            own_entry,
            ours,
            others,
        })
    }

    pub(crate) fn managed_fields(&self) -> Value {
        let others = self.others.iter().map(|(entry, fields)| (entry, fields));
        let all = [(&self.own_entry, &self.ours)].into_iter().chain(others);
        let rewrite = |(entry, fields): (&Value, &FieldSet)| {
            let mut entry = entry.clone();
            entry["fieldsV1"] = to_tree(fields);
            entry
        };
        all.filter(|(_, fields)| !fields.is_empty())
            .map(rewrite)
            .collect()
    }

    /// What applying the manifest makes of the object after this takeover, before defaults.
    pub(crate) fn merge(&self, live: &Value, manifest: &Value) -> Value {
        let theirs = self
            .others
            .iter()
            .flat_map(|(_, fields)| fields)
            .cloned()
            .collect();
        let mut merged = merge(live, manifest, &to_tree(&self.ours), &to_tree(&theirs));
        merged["metadata"]["managedFields"] = self.managed_fields();
        merged
    }

    /// The fields that the remaining managers have lost in an `updated` object. Each comes with
    /// its manager's name, or with `None` if it only names an inventory.
    pub(crate) fn conflicts(&self, updated: &Value) -> Vec<Option<String>> {
        let mut conflicts = Vec::new();
        for (entry, fields) in &self.others {
            let is_same = |it: &&Value| {
                ["manager", "operation", "subresource"]
                    .iter()
                    .all(|key| it[key] == entry[key])
            };
            let left = entries(updated).iter().filter(is_same);
            let left: FieldSet = left.flat_map(|it| from_tree(&it["fieldsV1"])).collect();
            let changed = fields
                .difference(&left)
                .filter(|path| value_at(updated, path).is_some());
            conflicts.extend(changed.map(|path| match metadata_key(path) {
                Some(key) if is_inventory_key(key) => None,
                _ => Some(format!(
                    "conflict with {}: {}",
                    entry["manager"],
                    describe(path)
                )),
            }));
        }
        conflicts
    }
}

/// kubectl knows its own client-side apply, under any name, by the annotation that it owns.
fn is_former_manager(entry: &Value, fields: &FieldSet) -> bool {
    let owns = |annotation: &str| {
        fields.contains(
            &["f:metadata", "f:annotations", &format!("f:{annotation}")].map(str::to_owned)[..],
        )
    };
    DEPLOY_TOOLS.iter().any(|tool| entry["manager"] == *tool)
        || owns(LAST_APPLIED_ANNOTATION)
        || entry["operation"] == "Apply" && owns(OWNING_INVENTORY)
}

/// What protects an object must not go only because a manifest does not repeat it.
fn stays_with_its_manager(path: &FieldPath) -> bool {
    let starts_with = |steps: &[&str]| path.get(..steps.len()).is_some_and(|start| start == steps);
    starts_with(&["f:status"])
        || starts_with(&["f:metadata", "f:finalizers"])
        || starts_with(&["f:metadata", "f:ownerReferences"])
        || metadata_key(path).is_some_and(is_retention_key)
}

/// A manager that applied a Secret's `stringData` owns that, and nobody owns the `data`.
fn as_stored(mut path: FieldPath, live: &Value) -> FieldPath {
    if path[0] == "f:stringData" && live["kind"] == "Secret" {
        "f:data".clone_into(&mut path[0]);
    }
    path
}

/// The key of the label or annotation at this path.
fn metadata_key(path: &FieldPath) -> Option<&str> {
    match &path[..] {
        [metadata, _, key] if metadata == "f:metadata" => key.strip_prefix("f:"),
        _ => None,
    }
}

/// As `.spec.ports[{"port":80}].name`.
fn describe(path: &FieldPath) -> String {
    let step = |step: &String| match step.split_once(':') {
        Some(("f", key)) => format!(".{key}"),
        Some((_, item)) => format!("[{item}]"),
        None => String::new(),
    };
    path.iter().map(step).collect()
}
