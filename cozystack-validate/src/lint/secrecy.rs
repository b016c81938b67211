//! Which values of a document an excerpt may show.

use std::collections::HashSet;

use cozystack_schema::{Catalog, Definition, Schema, Segment};

use super::document::Document;
use crate::yaml::{Content, Node, Tree};

/// An anchor lets one value stand in several places. It is hidden if any of them is.
#[derive(Default)]
pub(super) struct Secrecy {
    /// The scalars that are not known to be harmless, by their place in the tree's strings.
    hidden: HashSet<u32>,
    /// The text of each secret, which may have been copied to another field.
    secrets: HashSet<String>,
    /// The keys inside secrets, by their place in the tree's strings.
    hidden_keys: HashSet<u32>,
}

impl Secrecy {
    /// Takes in one of the document's objects.
    pub(super) fn add(&mut self, catalog: &Catalog, object: &Document) {
        let tree = &*object.tree;
        for member in tree.children(&object.node) {
            match tree.string(member.key) {
                "apiVersion" | "kind" => {}
                "metadata" => {
                    let is_public = |field: &&Node| {
                        ["name", "namespace", "labels"].contains(&tree.string(field.key))
                    };
                    let private = tree.children(member).iter().filter(|f| !is_public(f));
                    private.for_each(|field| self.hide(tree, field, false));
                    self.hide_scalar(member);
                }
                "spec" if object.is_application() => match catalog.get(object.kind()) {
                    Some(definition) => self.add_spec(definition, object, member),
                    None => self.hide(tree, member, false),
                },
                _ => self.hide(tree, member, false),
            }
        }
    }

    fn add_spec(&mut self, definition: &Definition, object: &Document, spec: &Node) {
        let tree = &*object.tree;
        self.hide_undeclared(tree, spec, Some(definition.schema()));
        for (path, _) in definition.secrets(&tree.to_json(spec)) {
            self.hide(tree, tree.nearest(&object.node, &path), true);
        }
    }

    /// A misspelt or misplaced key may hold anything.
    fn hide_undeclared(&mut self, tree: &Tree, node: &Node, schema: Option<&Schema>) {
        let Some(schema) = schema else {
            return self.hide(tree, node, false);
        };
        for (step, child) in tree.steps(node) {
            let inner = match &step {
                Segment::Key(key) => schema.member(key),
                Segment::Index(_) => schema.items(),
            };
            self.hide_undeclared(tree, child, inner);
        }
    }

    fn hide(&mut self, tree: &Tree, node: &Node, is_secret: bool) {
        self.hide_scalar(node);
        if let (true, Content::Scalar(_, text)) = (is_secret, node.content) {
            self.secrets.insert(tree.string(text).to_owned());
        }
        for child in tree.children(node) {
            if is_secret && child.key.start != child.key.end {
                self.hidden_keys.insert(child.key.start);
            }
            self.hide(tree, child, is_secret);
        }
    }

    fn hide_scalar(&mut self, node: &Node) {
        if let Content::Scalar(_, text) = node.content
            && text.start != text.end
        {
            self.hidden.insert(text.start);
        }
    }

    pub(super) fn hides_key(&self, node: &Node) -> bool {
        node.key.start != node.key.end && self.hidden_keys.contains(&node.key.start)
    }

    pub(super) fn hides_value(&self, tree: &Tree, node: &Node) -> bool {
        matches!(node.content, Content::Scalar(_, text) if self.hidden.contains(&text.start) || self.secrets.contains(tree.string(text)))
    }
}
