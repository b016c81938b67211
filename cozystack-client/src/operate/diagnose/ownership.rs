//! Which Events are about one application. They carry no labels, so names must tell.
//!
//! `postgres-db-2` is both the second pod of `db` and the Helm release of `db-2`. So a name counts
//! first by what the labelled objects say, and then by the longest known name that stands in it.

use std::collections::HashMap;

use cozystack_schema::Definition;
use k8s_openapi::jiff::Timestamp;
use kube::core::ObjectMeta;

use super::events::{Event, HELM_RELEASE};
use crate::{
    diagnosis::{WorkloadKind, WorkloadState},
    operate::{kinds::release_of_instance_job, pod::Pod},
};

pub(super) const CLAIM: &str = "PersistentVolumeClaim";

/// In both maps, true means ours and false a neighbour's.
pub(super) struct Ownership {
    release: String,
    uid: Option<String>,
    created: Option<Timestamp>,
    /// The names that objects are named after: Helm releases and monitors.
    stems: HashMap<String, bool>,
    /// Objects whose labels were seen, by kind and name.
    objects: HashMap<(String, String), bool>,
}

impl Ownership {
    pub(super) fn new(definition: &Definition, app: &ObjectMeta) -> Self {
        let release = definition.release_name(app.name.as_deref().unwrap_or_default());
        let children = definition.facts().child_releases.iter();
        let own = children.map(|ending| format!("{release}{ending}"));
        Self {
            stems: own
                .chain([release.clone()])
                .map(|name| (name, true))
                .collect(),
            objects: HashMap::new(),
            uid: app.uid.clone(),
            created: app.creation_timestamp.as_ref().map(|time| time.0),
            release,
        }
    }

    /// Any Helm release of the namespace. Ours are known from the start.
    pub(super) fn add_release(&mut self, name: String) {
        self.stems.entry(name).or_insert(false);
    }

    pub(super) fn add_monitor(&mut self, monitor: &ObjectMeta, is_own: bool) {
        let name = monitor.name.clone().unwrap_or_default();
        self.stems.entry(name).or_insert(is_own);
    }

    pub(super) fn add_workload(&mut self, workload: &WorkloadState, is_own: bool) {
        let kind = match workload.kind {
            WorkloadKind::Pod => "Pod",
            WorkloadKind::Volume => CLAIM,
            WorkloadKind::LoadBalancer => "Service",
            WorkloadKind::Bucket => "BucketClaim",
            WorkloadKind::Other => return,
        };
        self.add_object(kind, &workload.name, is_own);
    }

    pub(super) fn add_own_pod(&mut self, pod: &Pod) {
        self.add_object("Pod", pod.name(), true);
        pod.claims()
            .for_each(|claim| self.add_object(CLAIM, claim, true));
        for owner in pod.metadata.owner_references.iter().flatten() {
            self.add_object(&owner.kind, &owner.name, true);
        }
    }

    pub(super) fn covers(&self, event: &Event) -> bool {
        let [kind, name, uid] = ["kind", "name", "uid"].map(|key| event.involved(key));
        // An application of the same name may have been deleted within the last hour.
        if event
            .last_seen()
            .zip(self.created)
            .is_some_and(|(seen, created)| seen < created)
        {
            return false;
        }
        match kind {
            HELM_RELEASE if name == self.release => {
                uid.is_empty() || self.uid.as_deref() == Some(uid)
            }
            HELM_RELEASE => self.stems.get(name) == Some(&true),
            _ => self.owns(kind, name),
        }
    }

    fn add_object(&mut self, kind: &str, name: &str, is_own: bool) {
        self.objects
            .insert((kind.to_owned(), name.to_owned()), is_own);
    }

    fn owns(&self, kind: &str, name: &str) -> bool {
        if let Some(is_own) = self.objects.get(&(kind.to_owned(), name.to_owned())) {
            return *is_own;
        }
        if let Some(is_own) =
            release_of_instance_job(name).and_then(|release| self.stems.get(release))
        {
            return *is_own;
        }
        // Operators put words on both sides, as in `rfr-redis-db-0`. A pod always has some after.
        let dashes: Vec<_> = name
            .match_indices('-')
            .map(|(position, _)| position)
            .collect();
        let whole = (kind != "Pod").then_some(name.len());
        let mut starts = std::iter::once(0).chain(dashes.iter().map(|dash| dash + 1));
        let found = starts.find_map(|start| {
            let ends = whole.iter().chain(dashes.iter().rev());
            ends.filter(|end| **end > start)
                .find_map(|end| self.stems.get(&name[start..*end]))
        });
        found == Some(&true)
    }
}

#[cfg(test)]
mod tests {
    use cozystack_models::kinds::Postgres;

    use super::*;

    #[test]
    fn a_name_belongs_to_one_of_two_neighbours() {
        let ownership = |name: &str| {
            let mut ownership =
                Ownership::new(&Postgres::definition(), &Postgres::new(name).metadata);
            for release in ["postgres-db", "postgres-db-2", "redis-postgres-db"] {
                ownership.add_release(release.to_owned());
            }
            ownership
        };
        let cases = [
            ("Cluster", "postgres-db", Some("db")),
            ("Cluster", "postgres-db-2", Some("db-2")),
            ("Pod", "postgres-db-2", Some("db")),
            ("Pod", "postgres-db-2-1", Some("db-2")),
            ("Job", "postgres-db-2-join", Some("db")),
            ("Pod", "postgres-db-2-join-x7k2p", Some("db")),
            ("Job", "postgres-db-2-2-join", Some("db-2")),
            ("Job", "postgres-db-2-init-job", Some("db-2")),
            (CLAIM, "data-postgres-db-0", Some("db")),
            ("StatefulSet", "rfr-redis-postgres-db", None),
            ("Pod", "postgres-dbx-1", None),
        ];
        for (kind, name, owner) in cases {
            for app in ["db", "db-2"] {
                assert_eq!(
                    ownership(app).owns(kind, name),
                    owner == Some(app),
                    "{name} for {app}"
                );
            }
        }
    }
}
