//! What the garbage collector deletes after its owners.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::sync::read::Stored;

/// For each object that goes, by `uid`, the dependents that go with it.
pub(crate) struct Cascade<'a>(HashMap<&'a str, Vec<&'a Stored>>);

impl<'a> Cascade<'a> {
    /// An object is collected once it has no owner left. An owner that is not among `objects` is
    /// taken to be gone.
    pub(crate) fn new(objects: &'a [Stored], deleted: &HashSet<&'a str>) -> Self {
        let uid = |owner: &'a Value| owner["uid"].as_str();
        let mut dependents: HashMap<_, Vec<_>> = HashMap::new();
        for object in objects {
            for owner in object.owners().iter().filter_map(uid) {
                dependents.entry(owner).or_default().push(object);
            }
        }
        let mut staying: HashSet<_> = objects.iter().filter_map(Stored::uid).collect();
        staying.retain(|uid| !deleted.contains(uid));
        let mut queue = Vec::from_iter(deleted.iter().copied());
        while let Some(gone) = queue.pop() {
            for dependent in dependents.get(gone).into_iter().flatten() {
                let has_owner = dependent
                    .owners()
                    .iter()
                    .filter_map(uid)
                    .any(|it| staying.contains(it));
                queue.extend(
                    dependent
                        .uid()
                        .filter(|uid| !has_owner && staying.remove(uid)),
                );
            }
        }
        let is_collected = |uid: &str| !staying.contains(uid) && !deleted.contains(uid);
        for all in dependents.values_mut() {
            all.retain(|it| it.uid().is_some_and(is_collected));
        }
        Self(dependents)
    }

    /// All that is collected below this owner, at any depth.
    pub(super) fn below(&self, owner: &str) -> Vec<&'a Stored> {
        let (mut found, mut seen, mut queue) = (Vec::new(), HashSet::new(), vec![owner]);
        while let Some(owner) = queue.pop() {
            for &dependent in self.0.get(owner).into_iter().flatten() {
                if let Some(uid) = dependent.uid().filter(|uid| seen.insert(*uid)) {
                    found.push(dependent);
                    queue.push(uid);
                }
            }
        }
        found
    }
}
