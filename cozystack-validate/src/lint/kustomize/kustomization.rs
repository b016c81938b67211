//! The parts of one kustomization file that matter to a lint.

use std::path::PathBuf;

use cozystack_schema::Path;

use crate::{
    lint::file::File,
    yaml::{Content, Node, Position, Tree},
};

pub(crate) const FILE_NAMES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Its paths are real ones, with no link or `..` in them.
pub(super) struct Kustomization {
    pub(super) folder: PathBuf,
    pub(super) namespace: Option<String>,
    pub(super) name_prefix: String,
    pub(super) name_suffix: String,
    /// Files, and the folders of other kustomizations.
    pub(super) resources: Vec<PathBuf>,
    pub(super) patches: Vec<Patch>,
    /// The fields that `replacements` overwrite.
    pub(super) replaced: Vec<(Target, Path)>,
}

pub(super) struct Patch {
    pub(super) body: Body,
    pub(super) target: Target,
}

pub(super) enum Body {
    File(PathBuf),
    Inline(String, Position),
}

#[derive(Clone, Default)]
pub(super) struct Target {
    /// Only that of an application.
    pub(super) kind: Option<String>,
    pub(super) name: Option<String>,
}

/// Flux has a kind `Kustomization` too, which is an ordinary object.
pub(crate) fn is_kustomization(file: &File) -> bool {
    root(file).is_some()
}

fn root(file: &File) -> Option<(Tree, Node)> {
    let name = std::path::Path::new(&file.source.name);
    if !FILE_NAMES.iter().any(|known| name.ends_with(known)) {
        return None;
    }
    let (tree, root) = file.roots().find_map(|(_, root)| root)?;
    let api_version = tree.text(&root, "apiVersion");
    let is_kustomizes = api_version.is_none_or(|text| text.starts_with("kustomize.config.k8s.io/"));
    (is_kustomizes && matches!(root.content, Content::Map(_))).then_some((tree, root))
}

impl Kustomization {
    pub(super) fn read(file: &File) -> Option<Self> {
        let (tree, root) = &root(file)?;
        let folder = file
            .path
            .as_ref()?
            .canonicalize()
            .ok()?
            .parent()?
            .to_owned();
        let real = |relative: &str| folder.join(relative).canonicalize().ok();
        let text = |key| tree.text(root, key).map(str::to_owned);
        let resources = items(tree, root, &["resources", "bases", "components"]);
        let patch = |node: &Node| {
            let inline = tree.member(node, "patch").unwrap_or(node);
            let body = match (tree.text(node, "path"), scalar(tree, inline)) {
                (Some(path), _) => Body::File(real(path)?),
                (None, Some(text)) if text.contains(':') => {
                    Body::Inline(text.to_owned(), inline.position)
                }
                (None, path) => Body::File(real(path?)?),
            };
            let target = Target::read(tree, node, "target");
            Some(Patch { body, target })
        };
        let patches = items(
            tree,
            root,
            &["patches", "patchesStrategicMerge", "patchesJson6902"],
        );
        let replacements = items(tree, root, &["replacements"]);
        let replaced = replacements
            .flat_map(|each| items(tree, each, &["targets"]))
            .flat_map(|each| {
                let paths = items(tree, each, &["fieldPaths"])
                    .filter_map(|path| scalar(tree, path)?.parse().ok());
                paths.map(move |path| (Target::read(tree, each, "select"), path))
            });
        Some(Self {
            namespace: text("namespace").filter(|name| !name.is_empty()),
            name_prefix: text("namePrefix").unwrap_or_default(),
            name_suffix: text("nameSuffix").unwrap_or_default(),
            resources: resources
                .filter_map(|each| real(scalar(tree, each)?))
                .collect(),
            patches: patches.filter_map(patch).collect(),
            replaced: replaced.collect(),
            folder,
        })
    }
}

impl Target {
    fn read(tree: &Tree, parent: &Node, key: &str) -> Self {
        let text = |field| Some(tree.text(tree.member(parent, key)?, field)?.to_owned());
        let is_ours = text("group").is_none_or(|group| group == cozystack_models::GROUP);
        Self {
            kind: text("kind").filter(|_| is_ours),
            name: text("name"),
        }
    }
}

fn items<'a>(tree: &'a Tree, parent: &'a Node, keys: &'a [&str]) -> impl Iterator<Item = &'a Node> {
    let lists = keys.iter().filter_map(move |key| tree.member(parent, key));
    lists.flat_map(move |list| tree.children(list))
}

fn scalar<'a>(tree: &'a Tree, node: &Node) -> Option<&'a str> {
    match node.content {
        Content::Scalar(_, text) => Some(tree.string(text)),
        _ => None,
    }
}
