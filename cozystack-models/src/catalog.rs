//! The built-in catalogs, and catalogs made from definitions.
//!
//! An offline call names its catalog, so that a new release of this library never changes what an
//! old program stores. The client reads the live one by itself.
//!
//! ```
//! use cozystack_models::{Release, catalog};
//!
//! assert!(catalog::builtin(Release::V1_6).get("Valkey").is_none());
//! assert!(catalog::builtin(Release::V1_7).get("Valkey").is_some());
//! ```

use std::{cmp::Reverse, sync::OnceLock};

use cozystack_schema::Schema;
use kube::core::{ApiResource, GroupVersionKind};

use crate::{
    Application, Catalog, Definition, GROUP, PlatformVersion, Release, VERSION, generated::KINDS,
    wire::Embedded,
};

/// The kinds that a release defines. A kind's schema is read on its first use.
///
/// The `1.7` and `next` catalogs are reconstructed from upstream's sources near those points, not
/// copied from a tag. A cluster may serve fewer kinds: a stock v1.6.2 has no KubernetesNodes.
pub fn builtin(release: Release) -> Catalog {
    static CATALOGS: [OnceLock<Catalog>; Release::ALL.len()] = [const { OnceLock::new() }; _];
    let position = Release::ALL
        .iter()
        .take_while(|earlier| **earlier < release)
        .count();
    let definitions = KINDS
        .iter()
        .filter_map(|kind| kind.in_release(release).cloned());
    CATALOGS[position]
        .get_or_init(|| Catalog::new(release, definitions))
        .clone()
}

/// The kinds that a release line or one exact patch defines.
///
/// A line gives the same as [`builtin`]. A patch that this library does not know gets the schemas
/// of the nearest one in its line.
pub fn builtin_for(version: impl Into<PlatformVersion>) -> Catalog {
    let version = version.into();
    builtin(version.release()).with_version(version)
}

/// One exact catalog for each patch that this catalog's platform may run.
///
/// Each has that patch's own built-in definitions. Those that were added or read from a cluster
/// stay as they are.
pub fn patches(catalog: &Catalog) -> Vec<Catalog> {
    let patches = catalog.version().known_patches().iter();
    patches
        .map(|patch| catalog.clone().with_version(*patch))
        .collect()
}

/// The newest definition of every built-in kind.
#[doc(hidden)]
pub fn all_known() -> impl Iterator<Item = &'static Definition> {
    KINDS.iter().map(|kind| kind.newest())
}

/// What to use instead of a kind that was renamed or removed.
#[doc(hidden)]
pub fn former_kind(kind: &str) -> Option<&'static str> {
    all_known().find_map(|known| Some(known.facts().former_kinds.get(kind)?.as_str()))
}

/// A catalog of exactly these definitions, under the chart rules of the nearest built-in release.
/// Kinds that this library knows get its [`Mark`](crate::Mark)s.
///
/// [`Catalog::with_release`] names another release.
pub fn from_definitions(definitions: impl IntoIterator<Item = Definition>) -> Catalog {
    let catalog = extend(Catalog::new(Release::Next, []), definitions);
    // Of equally near ones, the newest that is released.
    let rank = |release: &&Release| {
        (
            distance(&catalog, **release),
            **release == Release::Next,
            Reverse(**release),
        )
    };
    let nearest = Release::ALL
        .iter()
        .min_by_key(rank)
        .copied()
        .unwrap_or(Release::Next);
    catalog.with_release(nearest)
}

/// The catalog with these definitions added or replaced. Kinds that this library knows get its
/// [`Mark`](crate::Mark)s.
pub fn extend(catalog: Catalog, definitions: impl IntoIterator<Item = Definition>) -> Catalog {
    catalog.with(
        definitions
            .into_iter()
            .map(|definition| marked(known(definition.kind()), definition)),
    )
}

/// The definition with the marks that `K` was generated with.
#[doc(hidden)]
pub fn with_marks_of<K: Application>(definition: Definition) -> Definition {
    marked(
        K::embedded().filter(|_| known(definition.kind()).is_none()),
        definition,
    )
}

/// The newest built-in definition of a kind, or else one with an empty schema. It serves to mask a
/// spec when no catalog is at hand.
#[doc(hidden)]
pub fn any_definition(kind: &str) -> Definition {
    known(kind).map_or_else(
        || Definition::embedded([kind, "", ""], "{}", &[], "{}"),
        |kind| kind.newest().clone(),
    )
}

/// What `kube::Api::namespaced_with` needs for an `Observed<DynamicApp>` of this kind.
pub fn api_resource(definition: &Definition) -> ApiResource {
    let kind = GroupVersionKind::gvk(GROUP, VERSION, definition.kind());
    ApiResource::from_gvk_with_plural(&kind, definition.plural())
}

fn known(kind: &str) -> Option<&'static Embedded> {
    KINDS.iter().copied().find(|known| known.names[0] == kind)
}

fn marked(source: Option<&Embedded>, definition: Definition) -> Definition {
    source
        .and_then(|source| {
            let marked = definition.with_marks(source.marks).ok()?;
            Some(marked.with_facts(source.newest().facts().clone()))
        })
        .unwrap_or(definition)
}

/// How many fields only one side has. Kinds that the catalog lacks do not count, since an operator
/// may switch any off.
fn distance(catalog: &Catalog, release: Release) -> usize {
    let of_kind = |definition: &Definition| {
        let theirs = known(definition.kind())?
            .in_release(release)
            .map(Definition::schema);
        let ours = definition.schema();
        Some(
            missing_from(ours, theirs)
                + theirs.map_or(0, |theirs| missing_from(theirs, Some(ours))),
        )
    };
    catalog.definitions().filter_map(of_kind).sum()
}

fn missing_from(node: &Schema, other: Option<&Schema>) -> usize {
    let named = node
        .properties()
        .map(|(name, child)| (child, other.and_then(|o| o.property(name))));
    let entries = node
        .entries()
        .map(|child| (child, other.and_then(Schema::entries)));
    let items = node
        .items()
        .map(|child| (child, other.and_then(Schema::items)));
    let below: usize = named
        .chain(entries)
        .chain(items)
        .map(|(child, twin)| missing_from(child, twin))
        .sum();
    below + usize::from(other.is_none())
}
