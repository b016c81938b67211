//! Cozystack's API groups beside that of applications, and misspellings of them all.

use std::sync::LazyLock;

use cozystack_models::{__private::platform_definitions, API_VERSION};
use cozystack_schema::{Catalog, Path, Release};

use super::document::Document;
use crate::{Finding, rule_ids, spelling::nearest};

/// Groups whose kinds have no schema here.
const UNCHECKED: [&str; 4] = [
    "core.cozystack.io",
    "etcd-operator.cozystack.io",
    "internal.cozystack.io",
    "strategy.backups.cozystack.io",
];

/// The kinds of the other groups, each with the schema of its spec.
pub(crate) static PLATFORM: LazyLock<Catalog> = LazyLock::new(|| {
    let definitions = platform_definitions().iter();
    Catalog::new(
        Release::V1_6,
        definitions.map(|(_, definition)| definition.clone()),
    )
});

pub(crate) enum Membership {
    /// A kind of [`PLATFORM`].
    Platform,
    Foreign,
    Doubtful(Box<Finding>),
}

/// Where an object that is no application belongs.
pub(crate) fn membership(document: &Document, catalog: &Catalog) -> Membership {
    let (api_version, group, kind) = (document.api_version(), document.group(), document.kind());
    let known = platform_definitions();
    let home = known
        .iter()
        .find(|(_, definition)| definition.kind() == kind);
    let home = home.map(|(api_version, _)| *api_version);
    if home == Some(api_version) {
        return Membership::Platform;
    }
    let home = home.or(catalog.get(kind).map(|_| API_VERSION));
    let at = |key| Path::root().key(key);
    let is_near = |ours: &str| strsim::osa_distance(&api_version.to_lowercase(), ours) <= 3;
    let names_cozystack = group.to_lowercase().contains("cozystack");
    match home {
        _ if UNCHECKED.contains(&group) => Membership::Foreign,
        // No other project's group is without a dot.
        Some(home)
            if names_cozystack
                || !group.contains('.') && api_version.ends_with("v1alpha1")
                || api_version.len() <= 64 && is_near(home) =>
        {
            let message =
                format!("no cluster serves {kind} under this `apiVersion`; write `{home}`");
            let finding = Finding::error(rule_ids::API_VERSION, at("apiVersion"), message);
            Membership::Doubtful(Box::new(finding))
        }
        _ if names_cozystack => {
            let siblings = known.iter().filter(|(ours, _)| *ours == api_version);
            let guess = nearest(kind, siblings.map(|(_, definition)| definition.kind()));
            let advice = guess.map_or("check its spelling".to_owned(), |guess| {
                format!("did you mean `{guess}`?")
            });
            let message = format!(
                "this kind is not known under its `apiVersion`, so nothing was checked; {advice}"
            );
            let is_slip = |guess: &str| {
                strsim::osa_distance(&guess.to_lowercase(), &kind.to_lowercase()) <= 2
            };
            Membership::Doubtful(Box::new(match guess.is_some_and(is_slip) {
                true => Finding::error(rule_ids::API_VERSION, at("kind"), message),
                false => Finding::warning(rule_ids::UNCHECKED, at("kind"), message),
            }))
        }
        _ => Membership::Foreign,
    }
}
