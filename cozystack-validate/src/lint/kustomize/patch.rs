//! The fields that a patch writes to an application.

use cozystack_models::{API_VERSION, DynamicApp};
use cozystack_schema::{Catalog, Path, Schema};
use serde_json::{Value, json};

use super::kustomization::Target;
use crate::{
    lint::file::File,
    yaml::{Content, Node, Position, Source, Tree},
};

/// An application with only what one merge patch, or one operation of a JSON patch, writes.
pub(crate) struct Fragment {
    pub(crate) app: DynamicApp,
    pub(crate) document: usize,
    pub(crate) position: Position,
    /// It is an object in a file, so its findings can be placed at their own lines.
    pub(super) is_document: bool,
}

impl Fragment {
    pub(super) fn leaves(&self) -> Vec<Path> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(Path::spec(), &self.app.spec)]);
        while let Some((path, value)) = pending.pop() {
            match value.as_object() {
                Some(members) => pending.extend(
                    members
                        .iter()
                        .map(|(key, member)| (path.clone().key(key), member)),
                ),
                None => leaves.push(path),
            }
        }
        leaves
    }
}

pub(super) fn inline(
    text: &str,
    position: Position,
    target: &Target,
    catalog: &Catalog,
) -> Vec<Fragment> {
    let file = File::of(Source::decode(String::new(), text.as_bytes()));
    let moved = |fragment| Fragment {
        document: 0,
        position,
        is_document: false,
        ..fragment
    };
    of_file(&file, target, catalog)
        .into_iter()
        .map(moved)
        .collect()
}

pub(super) fn of_file(file: &File, target: &Target, catalog: &Catalog) -> Vec<Fragment> {
    let mut fragments = Vec::new();
    for (chunk, root) in file.roots() {
        let Some((tree, root)) = root else { continue };
        let is_document = matches!(root.content, Content::Map(_));
        let mut add = |node: &Node, app: Option<DynamicApp>| {
            fragments.extend(app.map(|app| Fragment {
                app,
                document: chunk.index,
                position: node.position,
                is_document,
            }));
        };
        if is_document {
            add(&root, merge_patch(&tree, &root));
        } else {
            for node in tree.children(&root) {
                add(node, operation(&tree, node, target, catalog));
            }
        }
    }
    fragments
}

fn merge_patch(tree: &Tree, root: &Node) -> Option<DynamicApp> {
    tree.text(root, "apiVersion")
        .filter(|text| *text == API_VERSION)?;
    let mut app = DynamicApp::from_json(tree.to_json(root)).ok()?;
    without_directives(&mut app.spec);
    Some(app)
}

/// In a merge patch, a null removes a key and `$patch` says how to merge. Neither is stored.
pub(crate) fn without_directives(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|key, member| !key.starts_with('$') && !member.is_null());
        members.values_mut().for_each(without_directives);
    }
}

fn operation(tree: &Tree, node: &Node, target: &Target, catalog: &Catalog) -> Option<DynamicApp> {
    let definition = catalog.get(target.kind.as_ref()?)?;
    tree.text(node, "op")
        .filter(|op| ["add", "replace"].contains(op))?;
    let steps: Vec<_> = tree.text(node, "path")?.split('/').take(128).collect();
    let ["", "spec", steps @ ..] = &steps[..] else {
        return None;
    };
    let value = tree.to_json(tree.member(node, "value")?);
    let spec = nested(Some(definition.schema()), steps, value)?;
    Some(
        DynamicApp::new(definition.kind(), target.name.clone().unwrap_or_default()).with_spec(spec),
    )
}

/// The value at the end of a JSON pointer, with all around it. Only the schema tells an index
/// from a key, so a pointer that goes on below an unknown field gives nothing.
fn nested(schema: Option<&Schema>, steps: &[&str], value: Value) -> Option<Value> {
    let Some((step, rest)) = steps.split_first() else {
        return Some(value);
    };
    let key = step.replace("~1", "/").replace("~0", "~");
    let schema = schema?;
    Some(match schema.items() {
        Some(item) => json!([nested(Some(item), rest, value)?]),
        None => json!({&key: nested(schema.member(&key), rest, value)?}),
    })
}
