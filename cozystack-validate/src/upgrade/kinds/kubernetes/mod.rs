//! A cluster's `nodeGroups` become KubernetesNodes, as in the platform's migration 56.

mod groups;
mod pool_names;
mod pool_spec;

use cozystack_models::{Application, DynamicApp, Object};
use cozystack_schema::{Catalog, Definition, Path};
use serde_json::Value;

use super::kubernetes_nodes::WORKERS_ROLL;
use crate::upgrade::{defaults, draft::Draft, note::Topic};
use groups::{POOL, groups, refusal};
pub(super) use pool_names::PoolNames;

const UNMANAGED: &str =
    "its workers keep running unmanaged until you replace them with a KubernetesNodes";

/// Takes the workers' settings out of a cluster, and gives the pools that they become.
pub(super) fn split_off(
    draft: &mut Draft,
    old: &Definition,
    to: &Catalog,
    names: &PoolNames<'_>,
) -> Vec<Draft> {
    if !draft.app.spec.is_object() && !draft.app.spec.is_null() {
        return Vec::new();
    }
    let (cluster, at) = (draft.app.clone(), Path::spec().key("nodeGroups"));
    let Some(groups) = groups(&cluster.spec) else {
        draft.note(
            Topic::NotConverted,
            at,
            format!("this is not a map, so the platform makes no pool; {UNMANAGED}"),
        );
        return Vec::new();
    };
    let running = defaults::running(old, &cluster.spec);
    let runs_implicit_group = groups.values().all(Value::is_null);
    let mut pools = Vec::new();
    for (key, group) in &groups {
        let (name, path) = (format!("{}-{key}", cluster.name()), at.clone().key(key));
        if group.is_null() && !runs_implicit_group {
            draft.note(
                Topic::Dropped,
                path,
                "a null group has no workers, and becomes no pool",
            );
        } else if let Some(reason) = refusal(&name, group) {
            draft.note(
                Topic::NotConverted,
                path,
                format!("the platform makes no pool, because {reason}; {UNMANAGED}"),
            );
        } else if let Some((topic, message)) = names.obstacle(&cluster, &name) {
            draft.note(topic, path, message);
        } else {
            let subject = if cluster.spec["nodeGroups"].get(key).is_some() {
                "this group"
            } else {
                "the implicit group"
            };
            draft.note(
                Topic::Migrated,
                path.clone(),
                format!("{subject} becomes the KubernetesNodes {name}"),
            );
            note_unread(draft, &path, group, pool_spec::is_read_from_group);
            let mut pool = pool(draft.source, &cluster, key, group);
            if let Some(definition) = to.get(POOL) {
                note_moved_defaults(&mut pool, definition, &running, key, group);
            }
            pools.push(pool);
        }
    }
    clear(draft, &cluster.spec);
    pools
}

fn pool(source: usize, cluster: &DynamicApp, key: &str, group: &Value) -> Draft {
    let fields = pool_spec::copied(&cluster.spec, key, group);
    let mut app = DynamicApp::new(POOL, format!("{}-{key}", cluster.name()))
        .with_spec(pool_spec::to_spec(&fields));
    app.spec["cluster"] = cluster.name().into();
    app.metadata
        .namespace
        .clone_from(&cluster.metadata.namespace);

    let mut pool = Draft::new(source, app);
    pool.origins.extend(
        fields
            .into_iter()
            .map(|field| (Path::spec().key(field.key), field.origin)),
    );
    let (namespace, home) = (
        Path::root().key("metadata").key("namespace"),
        Path::spec().key("nodeGroups").key(key),
    );
    pool.origins.extend([
        (namespace.clone(), namespace),
        (Path::spec(), home.clone()),
        (Path::root(), home),
    ]);
    pool.note(Topic::Rolls, Path::root(), WORKERS_ROLL);
    pool
}

/// The migration copies what is stored, so what the group had by default is now the pool's default.
fn note_moved_defaults(
    pool: &mut Draft,
    definition: &Definition,
    running: &Value,
    key: &str,
    group: &Value,
) {
    let group = running["nodeGroups"].get(key).unwrap_or(group);
    let before = pool_spec::to_spec(&pool_spec::copied(running, key, group));
    let after = defaults::running(definition, &pool.app.spec);
    for moved in defaults::between([definition.schema(); 2], [&before, &after], &pool.app.spec) {
        if !moved.before.is_null() {
            moved.note(pool, definition);
        }
    }
}

fn note_unread(draft: &mut Draft, at: &Path, block: &Value, is_read: fn(&str) -> bool) {
    for key in block
        .as_object()
        .into_iter()
        .flat_map(Object::keys)
        .filter(|key| !is_read(key))
    {
        draft.note(
            Topic::Dropped,
            at.clone().key(key),
            "the platform does not copy this into a pool",
        );
    }
}

/// Removes from the cluster what only its workers used.
fn clear(draft: &mut Draft, spec: &Value) {
    let mut remove = |key| Path::root().key(key).remove(&mut draft.app.spec).is_some();
    remove("nodeGroups");
    let moved: Vec<_> = ["nodeHealthCheck", "maxNodeProvisionTime"]
        .into_iter()
        .filter(|key| remove(key))
        .collect();
    for key in moved {
        draft.note(
            Topic::Migrated,
            Path::spec().key(key),
            "this is now set on each pool",
        );
    }
    let health_check = Path::spec().key("nodeHealthCheck");
    note_unread(
        draft,
        &health_check,
        &spec["nodeHealthCheck"],
        pool_spec::is_read_from_health_check,
    );
    if spec.get("talos").is_some() {
        let message = "copied into each pool; from now on a change here reaches no worker";
        draft.note(Topic::Migrated, Path::spec().key("talos"), message);
    }
}
