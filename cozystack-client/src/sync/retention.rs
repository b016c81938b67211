//! The annotations and labels by which people and other tools say that an object must stay.

/// Each key, with the values that retain.
const RETAIN: [(&str, &[&str]); 9] = [
    (
        "argocd.argoproj.io/sync-options",
        &[
            "Prune=false",
            "Delete=false",
            "Prune=confirm",
            "Delete=confirm",
        ],
    ),
    ("cli-utils.sigs.k8s.io/on-remove", &["keep"]),
    ("client.lifecycle.config.k8s.io/deletion", &["detach"]),
    ("helm.sh/resource-policy", &["keep"]),
    ("kapp.k14s.io/delete-strategy", &["orphan"]),
    ("kustomize.toolkit.fluxcd.io/prune", &["disabled"]),
    ("kustomize.toolkit.fluxcd.io/reconcile", &["disabled"]),
    ("kustomize.toolkit.fluxcd.io/ssa", &["Ignore"]),
    ("platform.cozystack.io/no-delete", &["true"]),
];

pub(crate) fn is_retention_key(key: &str) -> bool {
    RETAIN.iter().any(|(known, _)| *known == key)
}

/// The entry that retains an object, as `key: value`. `lookup` gives its annotation and its label
/// of a key.
pub(crate) fn retained_by<'a>(lookup: impl Fn(&str) -> [Option<&'a str>; 2]) -> Option<String> {
    RETAIN.iter().find_map(|(key, values)| {
        // Argo CD's is a list.
        let mut given = lookup(key)
            .into_iter()
            .flatten()
            .flat_map(|it| it.split(','));
        let value = given.find_map(|given| {
            values
                .iter()
                .find(|it| it.eq_ignore_ascii_case(given.trim()))
        })?;
        Some(format!("{key}: {value}"))
    })
}
