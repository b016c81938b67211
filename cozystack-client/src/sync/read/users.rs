//! The applications that still need one that is to be pruned, as a VM needs its disk.

use std::collections::{HashMap, HashSet};

use cozystack_schema::Catalog;

use super::{outcome::Outcome, snapshot::Snapshot};
use crate::{
    Allow, Error, ObjectId,
    sync::{cluster::Cluster, key::Key, options::Options},
};

/// Whether any kind refers to this application's.
pub(crate) fn can_be_in_use(catalog: &Catalog, key: &Key) -> bool {
    let mut references = catalog.definitions().flat_map(|it| &it.facts().references);
    key.is_application() && references.any(|it| it.kind == key.kind && it.by_name && !it.on_create)
}

/// The users as they will be after the sync's writes and its other deletions.
pub(super) async fn read(
    cluster: &Cluster,
    snapshot: &Snapshot,
    options: &Options,
) -> Result<HashMap<Key, Vec<ObjectId>>, Error> {
    let mut used = Vec::new();
    for (target, live) in snapshot
        .prunable()
        .filter(|(_, live)| !live.is_terminating())
    {
        if !options.allows(Allow::InUse) && can_be_in_use(&snapshot.catalog, &target.key) {
            used.extend(live.as_application().map(|live| (&target.key, live)));
        }
    }
    if used.is_empty() {
        return Ok(HashMap::new());
    }
    let stored = cluster.read_each(&used, |(key, live)| async move {
        cluster.apps(key).users_of(live).await
    });
    let stored = stored.await?;
    let pruned = snapshot.prunable().map(|(target, _)| &target.key);
    let superseded: HashSet<_> = pruned.chain(&snapshot.members).map(Key::id).collect();
    let (mut in_set, mut users) = (users_in_set(snapshot), HashMap::new());
    for ((key, _), mut all) in used.into_iter().zip(stored) {
        all.retain(|user| !superseded.contains(user));
        all.extend(in_set.remove(key).unwrap_or_default());
        users.extend((!all.is_empty()).then(|| (key.clone(), all)));
    }
    Ok(users)
}

fn users_in_set(snapshot: &Snapshot) -> HashMap<Key, Vec<ObjectId>> {
    let mut users: HashMap<_, Vec<_>> = HashMap::new();
    for desired in &snapshot.desired {
        let key = &desired.target.key;
        if let (Outcome::Application(write), Some(definition)) =
            (&desired.dry_run.outcome, snapshot.catalog.get(&key.kind))
        {
            let references = definition.facts().referenced(&write.new.spec);
            for (reference, _, name) in references.into_iter().filter(|(it, ..)| !it.on_create) {
                let used = Key::new(&key.group, &reference.kind, &key.namespace, name);
                users.entry(used).or_default().push(key.id());
            }
        }
    }
    users
}
