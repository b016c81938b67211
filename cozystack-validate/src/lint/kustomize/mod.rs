//! What the kustomizations in the input say about its other files. Nothing is built.

mod kustomization;
mod patch;

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use cozystack_models::{Application, DynamicApp};
use cozystack_schema::{Catalog, PathPattern};

use self::kustomization::Kustomization;
pub(crate) use self::{
    kustomization::{FILE_NAMES, is_kustomization},
    patch::{Fragment, without_directives},
};
use super::file::{File, Role};

/// Bases that include each other many times over are followed only so far.
const MAX_INCLUSIONS: usize = 100_000;

/// How one build, the output of a kustomization that no other includes, takes in a file.
#[derive(Clone, Default)]
pub(crate) struct Inclusion {
    /// The files that no kustomization names share 0.
    pub(crate) build: usize,
    namespace: Option<String>,
    prefix: String,
    suffix: String,
}

pub(crate) enum Usage {
    Kustomization,
    Patch,
    /// Whole objects. The list is never empty.
    Resource(Vec<Inclusion>),
}

pub(crate) struct Layout {
    /// For each file.
    pub(crate) usages: Vec<Usage>,
    /// The patches that are no document of their own, each with its file's position.
    pub(crate) fragments: Vec<(usize, Fragment)>,
    /// By kind: the name of the object, if only one is meant, and a field that it is given.
    supplied: HashMap<String, Vec<Supplied>>,
}

struct Supplied {
    name: Option<String>,
    path: cozystack_schema::Path,
    /// A replacement's target holds a placeholder. A patch's holds a real value, or none.
    is_placeholder: bool,
}

impl Inclusion {
    pub(crate) fn rename(&self, app: &mut DynamicApp) {
        if self.namespace.is_some() {
            app.metadata.namespace.clone_from(&self.namespace);
        }
        if let Some(name) = &mut app.metadata.name {
            name.insert_str(0, &self.prefix);
            name.push_str(&self.suffix);
        }
    }

    fn through(&self, inner: &Kustomization) -> Self {
        Self {
            build: self.build,
            namespace: self.namespace.clone().or_else(|| inner.namespace.clone()),
            prefix: [&*self.prefix, &inner.name_prefix].concat(),
            suffix: [&*inner.name_suffix, &self.suffix].concat(),
        }
    }
}

impl Layout {
    pub(crate) fn of(files: &[Arc<File>], catalog: &Catalog) -> Self {
        let read =
            |(position, file): (usize, &Arc<File>)| Some((position, Kustomization::read(file)?));
        let kustomizations: Vec<_> = files.iter().enumerate().filter_map(read).collect();
        let mut layout = Self {
            usages: files.iter().map(|_| Usage::Resource(Vec::new())).collect(),
            fragments: Vec::new(),
            supplied: HashMap::new(),
        };
        if !kustomizations.is_empty() {
            let real_path = |(position, file): (usize, &Arc<File>)| {
                Some((file.path.as_ref()?.canonicalize().ok()?, position))
            };
            let positions = files.iter().enumerate().filter_map(real_path).collect();
            layout.add_builds(&kustomizations, files, &positions);
            for (position, kustomization) in &kustomizations {
                layout.usages[*position] = Usage::Kustomization;
                layout.add_patches(*position, kustomization, files, &positions, catalog);
            }
        }
        for usage in &mut layout.usages {
            if let Usage::Resource(inclusions) = usage
                && inclusions.is_empty()
            {
                inclusions.push(Inclusion::default());
            }
        }
        layout
    }

    fn add_builds(
        &mut self,
        kustomizations: &[(usize, Kustomization)],
        files: &[Arc<File>],
        positions: &HashMap<PathBuf, usize>,
    ) {
        // What includes a kustomization outside the input is not known, so it starts no build.
        let all = kustomizations
            .iter()
            .filter(|(position, _)| files[*position].role != Role::Context);
        let by_folder: HashMap<_, _> = all.clone().map(|(_, each)| (&each.folder, each)).collect();
        let included: HashSet<_> = all.clone().flat_map(|(_, each)| &each.resources).collect();
        let roots = all.filter(|(_, each)| !included.contains(&each.folder));
        let start = |(position, root): &(usize, Kustomization)| {
            let build = Inclusion {
                build: position + 1,
                ..Inclusion::default()
            };
            (vec![root.folder.clone()], build)
        };
        let mut pending: Vec<_> = roots.map(start).collect();
        pending.reverse();
        for _ in 0..MAX_INCLUSIONS {
            let Some((chain, outer)) = pending.pop() else {
                return;
            };
            let kustomization = by_folder[&chain[chain.len() - 1]];
            let inclusion = outer.through(kustomization);
            for resource in &kustomization.resources {
                if by_folder.contains_key(resource) && !chain.contains(resource) {
                    let chain = [&chain[..], std::slice::from_ref(resource)].concat();
                    pending.push((chain, inclusion.clone()));
                } else if let Some(position) = positions.get(resource)
                    && let Usage::Resource(inclusions) = &mut self.usages[*position]
                {
                    inclusions.push(inclusion.clone());
                }
            }
        }
    }

    fn add_patches(
        &mut self,
        position: usize,
        kustomization: &Kustomization,
        files: &[Arc<File>],
        positions: &HashMap<PathBuf, usize>,
        catalog: &Catalog,
    ) {
        for patch in &kustomization.patches {
            let (position, fragments) = match &patch.body {
                kustomization::Body::Inline(text, at) => {
                    (position, patch::inline(text, *at, &patch.target, catalog))
                }
                kustomization::Body::File(path) => {
                    let Some(&position) = positions.get(path) else {
                        continue;
                    };
                    self.usages[position] = Usage::Patch;
                    (
                        position,
                        patch::of_file(&files[position], &patch.target, catalog),
                    )
                }
            };
            for fragment in fragments {
                let name = match patch.target.kind {
                    Some(_) => patch.target.name.clone(),
                    None => fragment.app.metadata.name.clone(),
                };
                let supplied = fragment.leaves().into_iter().map(|path| Supplied {
                    name: name.clone(),
                    path,
                    is_placeholder: false,
                });
                self.supplied
                    .entry(fragment.app.kind.clone())
                    .or_default()
                    .extend(supplied);
                if !fragment.is_document {
                    self.fragments.push((position, fragment));
                }
            }
        }
        for (target, path) in &kustomization.replaced {
            let of_kind = self.supplied.entry(target.kind.clone().unwrap_or_default());
            of_kind.or_default().push(Supplied {
                name: target.name.clone(),
                path: path.clone(),
                is_placeholder: true,
            });
        }
    }

    /// The fields of a base that an overlay fills in.
    pub(crate) fn supplied_later(&self, app: &DynamicApp) -> impl Iterator<Item = PathPattern> {
        let of_kind = self.supplied.get(app.kind()).into_iter().flatten();
        let applies = |supplied: &&Supplied| {
            let is_missing = || {
                let inside = supplied.path.within_spec();
                inside.is_some_and(|path| path.get(&app.spec).is_none())
            };
            supplied.name.as_ref().is_none_or(|name| name == app.name())
                && (supplied.is_placeholder || is_missing())
        };
        of_kind
            .filter(applies)
            .map(|supplied| supplied.path.clone().into())
    }
}
