//! A tenant's ResourceQuotas. A quota is a pool that its subtree shares, and a descendant with a
//! quota of its own takes that much out of the pool.

use serde_json::{Value, json};

use crate::state::{
    State,
    object::{Key, text},
    resources::{Resources, amount_of, spell},
    tables::{NAMESPACES, QUOTAS},
    tenancy::{lineage, parent_of},
};

const DECLARED: &str = "tenant-quota";
const ALLOCATED: &str = "tenant-quota-allocated";

/// The keys of a Tenant's `resourceQuotas` that count objects.
const COUNTS: [&str; 10] = [
    "configmaps",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "resourcequotas",
    "secrets",
    "services",
    "services.clusterip",
    "services.loadbalancers",
    "services.nodeports",
];

/// The hard limits for a Tenant's `resourceQuotas`, unless those are no map of quantities.
pub(crate) fn hard_limits(given: &Value) -> Option<Resources> {
    given
        .as_object()?
        .iter()
        .try_fold(Resources::default(), |hard, (key, quantity)| {
            let amount = amount_of(quantity)?;
            Some(match key.as_str() {
                "storage" => hard.with("requests.storage", amount),
                key if COUNTS.contains(&key) => hard.with(key, amount),
                key => hard.with_limit(key, amount),
            })
        })
}

/// Sets a namespace's own quota. An empty one removes it.
pub(crate) fn declare(state: &mut State, namespace: &str, hard: Resources) {
    if !hard.0.is_empty() {
        state.quotas.insert(namespace.to_owned(), hard);
    } else if state.quotas.remove(namespace).is_some() {
        for member in subtree(state, namespace) {
            for name in [DECLARED, ALLOCATED] {
                state.store.remove(QUOTAS, &Key::new(&member, name));
            }
        }
        for root in subtree(state, namespace) {
            publish(state, &root);
        }
    }
    publish(state, namespace);
    if let Some((parent, _)) = parent_of(namespace) {
        publish(state, parent);
    }
}

fn pool_of<'a>(state: &State, namespace: &'a str) -> Option<&'a str> {
    lineage(namespace).find(|each| state.quotas.contains_key(*each))
}

fn subtree(state: &State, root: &str) -> Vec<String> {
    let names = state
        .store
        .scan(NAMESPACES, "", None)
        .map(|it| text(&it["metadata"]["name"]));
    names
        .filter(|name| lineage(name).any(|each| each == root))
        .map(str::to_owned)
        .collect()
}

struct Pool {
    members: Vec<String>,
    /// The budget less the carve-outs and every member's use. It is `None` for a lone tenant.
    left: Option<Resources>,
}

impl Pool {
    fn at(state: &State, root: &str) -> Self {
        let (mut members, mut left, mut is_shared) =
            (Vec::new(), state.quotas[root].clone(), false);
        for namespace in subtree(state, root) {
            let above = parent_of(&namespace).and_then(|(parent, _)| pool_of(state, parent));
            if pool_of(state, &namespace) == Some(root) {
                left.add(&used(state, &namespace), -1);
                members.push(namespace);
            } else if let Some(carved) =
                state.quotas.get(&namespace).filter(|_| above == Some(root))
            {
                left.add(carved, -1);
                is_shared = true;
            }
        }
        left.0
            .retain(|resource, _| state.quotas[root].0.contains_key(resource));
        let left = (is_shared || members.len() > 1).then_some(left);
        Self { members, left }
    }

    /// The quotas of one member, by name.
    fn quotas(&self, state: &State, member: &str) -> [(&'static str, Option<Resources>); 2] {
        let used = used(state, member);
        let allocated = self.left.clone().map(|mut hard| {
            for (resource, left) in &mut hard.0 {
                *left = (*left + used.get(resource)).max(0);
            }
            hard
        });
        [
            (DECLARED, state.quotas.get(member).cloned()),
            (ALLOCATED, allocated),
        ]
    }
}

pub(super) fn used(state: &State, namespace: &str) -> Resources {
    state.usage.get(namespace).cloned().unwrap_or_default()
}

/// Adds to a namespace's use, or with -1 takes from it.
pub(super) fn charge(state: &mut State, namespace: &str, amounts: &Resources, times: i128) {
    state
        .usage
        .entry(namespace.to_owned())
        .or_default()
        .add(amounts, times);
}

/// Why the quotas refuse a request for more, in the API server's words.
pub(super) fn refusal(state: &State, namespace: &str, wanted: &Resources) -> Option<String> {
    let pool = Pool::at(state, pool_of(state, namespace)?);
    let used = used(state, namespace);
    pool.quotas(state, namespace)
        .into_iter()
        .find_map(|(name, hard)| {
            let hard = hard?;
            let is_over =
                |it: &&String| wanted.get(it) > 0 && used.get(it) + wanted.get(it) > hard.get(it);
            let over: Vec<_> = hard.0.keys().filter(is_over).collect();
            let [wanted, used, hard] = [wanted, &used, &hard].map(|amounts| {
                let entries = over
                    .iter()
                    .map(|it| format!("{it}={}", spell(it, amounts.get(it))));
                entries.collect::<Vec<_>>().join(",")
            });
            (!over.is_empty()).then(|| {
                format!(
                    "exceeded quota: {name}, requested: {wanted}, used: {used}, limited: {hard}"
                )
            })
        })
}

/// Brings the ResourceQuotas of a namespace's pool up to date.
pub(super) fn publish(state: &mut State, namespace: &str) {
    let Some(root) = pool_of(state, namespace) else {
        return;
    };
    let pool = Pool::at(state, root);
    for member in &pool.members {
        let all_used = used(state, member);
        for (name, hard) in pool.quotas(state, member) {
            let Some(hard) = hard else {
                state.store.remove(QUOTAS, &Key::new(member, name));
                continue;
            };
            let used = hard.0.keys().map(|it| (it.clone(), all_used.get(it)));
            let [hard, used] = [&hard, &Resources(used.collect())].map(|it| it.to_json(""));
            let quota = json!({
                "apiVersion": "v1", "kind": "ResourceQuota",
                "metadata": {"name": name, "namespace": member},
                "spec": {"hard": hard}, "status": {"hard": hard, "used": used},
            });
            state.upsert(QUOTAS, quota);
        }
    }
}
