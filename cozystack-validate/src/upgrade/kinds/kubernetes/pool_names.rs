use std::collections::HashMap;

use cozystack_models::{Application, DynamicApp};
use serde_json::Value;

use super::groups::{POOL, groups, refusal};
use crate::upgrade::note::Topic;

/// Who holds each pool's name, by namespace and name.
pub(in crate::upgrade::kinds) struct PoolNames<'a>(HashMap<(&'a str, String), Holder<'a>>);

#[derive(Clone, Copy)]
enum Holder<'a> {
    Pool { cluster: &'a Value },
    Group { cluster: &'a str },
}

impl<'a> PoolNames<'a> {
    /// A pool that exists keeps its name. The platform then takes the clusters in order of name.
    pub(in crate::upgrade::kinds) fn new(applications: &'a [DynamicApp]) -> Self {
        let of_kind = |kind| applications.iter().filter(move |app| app.kind == kind);
        let home = |app: &'a DynamicApp| app.namespace().unwrap_or_default();
        let mut names = HashMap::new();
        for pool in of_kind(POOL) {
            names.insert(
                (home(pool), pool.name().to_owned()),
                Holder::Pool {
                    cluster: &pool.spec["cluster"],
                },
            );
        }
        let mut clusters: Vec<_> = of_kind("Kubernetes").collect();
        clusters.sort_by_key(|cluster| cluster.name());
        for cluster in clusters {
            for (key, group) in groups(&cluster.spec).into_iter().flatten() {
                let name = format!("{}-{key}", cluster.name());
                if refusal(&name, &group).is_none() {
                    names.entry((home(cluster), name)).or_insert(Holder::Group {
                        cluster: cluster.name(),
                    });
                }
            }
        }
        Self(names)
    }

    /// Why the cluster cannot make a pool of this name.
    pub(super) fn obstacle(&self, cluster: &DynamicApp, name: &str) -> Option<(Topic, String)> {
        match *self
            .0
            .get(&(cluster.namespace().unwrap_or_default(), name.to_owned()))?
        {
            Holder::Group { cluster: holder } if holder == cluster.name() => None,
            Holder::Pool { cluster: holder } if holder == cluster.name() => Some((
                Topic::Dropped,
                format!(
                    "the pool {name} exists already, and the platform leaves its values as they are"
                ),
            )),
            _ => Some((
                Topic::NotConverted,
                format!(
                    "a pool of another cluster has the name {name}; rename one of them before the upgrade"
                ),
            )),
        }
    }
}
