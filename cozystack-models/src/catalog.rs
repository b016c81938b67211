//! The built-in catalogs, and catalogs made from definitions.
//!
//! An offline call names its catalog, so that a new release of this library never changes what an
//! old program stores. The client reads the live one by itself.
//!
//! ```
//! use cozystack::{Release, catalog};
//!
//! assert!(catalog::builtin(Release::V1_6).get("Valkey").is_none());
//! assert!(catalog::builtin(Release::V1_7).get("Valkey").is_some());
//! ```

use std::{cmp::Reverse, sync::OnceLock};

use cozystack_schema::Schema;
use kube::core::{ApiResource, GroupVersionKind};

use crate::{
    Catalog, Definition, GROUP, PlatformVersion, Release, VERSION, builtin::known, generated::KINDS,
};

/// The kinds that a release line defines, with the schemas of its first known patch.
///
/// A validator on this catalog allows for every known patch of the line. If you know the patch,
/// use [`builtin_for`].
///
/// Only the schemas of 1.6.2 are copied from a tag. The others are reconstructed from upstream's
/// sources and changelogs. A cluster may serve fewer kinds: a stock v1.6.2 has no KubernetesNodes.
pub fn builtin(release: Release) -> Catalog {
    builtin_for(release)
}

/// The kinds that one exact patch defines, or a release line as [`builtin`] gives them.
///
/// A patch that this library does not know gets the schemas of the nearest one in its line.
///
/// ```
/// use cozystack::{PlatformVersion, catalog};
///
/// let has_version = |text: &str| {
///     let catalog = catalog::builtin_for(text.parse::<PlatformVersion>().unwrap());
///     catalog.get("ClickHouse").unwrap().schema().property("version").is_some()
/// };
/// assert!(!has_version("1.6.2") && has_version("1.6.3"));
/// ```
pub fn builtin_for(version: impl Into<PlatformVersion>) -> Catalog {
    const KNOWN: &[PlatformVersion] = PlatformVersion::KNOWN;
    static CATALOGS: [OnceLock<Catalog>; KNOWN.len()] = [const { OnceLock::new() }; _];
    let version = version.into();
    let patch = version.known_patches()[0];
    let definitions = KINDS.iter().filter_map(|kind| kind.served_by(patch));
    CATALOGS[KNOWN.partition_point(|earlier| *earlier < patch)]
        .get_or_init(|| Catalog::new(patch, definitions.cloned()))
        .clone()
        .with_version(version)
}

/// One exact catalog for each known patch that this catalog's platform may run, oldest first.
///
/// Each has that patch's own built-in definitions. Those that were added, or read from a cluster,
/// stay as they are.
pub fn patches(catalog: &Catalog) -> Vec<Catalog> {
    let line = builtin(catalog.release());
    let at_patch = |patch: &PlatformVersion| {
        let exact = builtin_for(*patch);
        let replaced = catalog.definitions().filter_map(|own| {
            let is_builtin = line.get(own.kind())?.ptr_eq(own);
            let theirs = exact.get(own.kind())?;
            (is_builtin && !theirs.ptr_eq(own)).then(|| theirs.clone())
        });
        catalog.clone().with(replaced).with_version(*patch)
    };
    let patches = catalog.version().known_patches();
    patches.iter().map(at_patch).collect()
}

/// A catalog of exactly these definitions, under the chart rules of the nearest built-in release.
/// Kinds that this library knows get its [`Mark`](crate::Mark)s.
///
/// [`Catalog::with_version`] names another release, or the exact patch.
pub fn from_definitions(definitions: impl IntoIterator<Item = Definition>) -> Catalog {
    let catalog = extend(Catalog::new(Release::Next, []), definitions);
    // Of equally near ones, the newest that is released.
    let rank = |patch: &&PlatformVersion| {
        let is_unreleased = patch.release() == Release::Next;
        (distance(&catalog, **patch), is_unreleased, Reverse(**patch))
    };
    let nearest = PlatformVersion::KNOWN.iter().min_by_key(rank);
    catalog.with_release(nearest.map_or(Release::Next, |patch| patch.release()))
}

/// The catalog with these definitions added or replaced. Kinds that this library knows get its
/// [`Mark`](crate::Mark)s.
pub fn extend(catalog: Catalog, definitions: impl IntoIterator<Item = Definition>) -> Catalog {
    let marked = |definition: Definition| match known(definition.kind()) {
        Some(kind) => definition.with_overlay(kind.overlay),
        None => definition,
    };
    catalog.with(definitions.into_iter().map(marked))
}

/// What `kube::Api::namespaced_with` needs for an `Observed<DynamicApp>` of this kind.
pub fn api_resource(definition: &Definition) -> ApiResource {
    let kind = GroupVersionKind::gvk(GROUP, VERSION, definition.kind());
    ApiResource::from_gvk_with_plural(&kind, definition.plural())
}

/// How many fields only one side has. Kinds that the catalog lacks do not count, since an operator
/// may switch any off.
fn distance(catalog: &Catalog, patch: PlatformVersion) -> usize {
    let of_kind = |definition: &Definition| {
        let theirs = known(definition.kind())?.served_by(patch);
        let (ours, theirs) = (definition.schema(), theirs.map(Definition::schema));
        let only_theirs = theirs.map_or(0, |theirs| missing_from(theirs, Some(ours)));
        Some(missing_from(ours, theirs) + only_theirs)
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
