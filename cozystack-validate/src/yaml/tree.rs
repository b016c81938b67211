//! A parsed document that knows where each value was written.

use std::ops::Range;

use cozystack_schema::{Path, Segment};
use serde_json::Value;

use super::{scalar::Scalar, source::Position};

/// All nodes of a document in one allocation. An alias shares the nodes of its anchor.
#[derive(Default)]
pub(crate) struct Tree {
    /// The children of a collection are adjacent, and a map's are sorted by key.
    pub(crate) nodes: Vec<Node>,
    pub(crate) strings: String,
    /// Whether any node has a [`Remark`].
    pub(crate) has_remarks: bool,
}

/// A range of bytes or nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// A value, with its key if it stands in a map.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Where the key begins, or else the value.
    pub(crate) position: Position,
    /// The key, in the tree's strings.
    pub(crate) key: Span,
    /// Where the key ends in the source. With no key, that is where it would begin.
    pub(crate) key_end: u32,
    /// The value in the source.
    pub(crate) written: Span,
    pub(crate) content: Content,
    pub(crate) remark: Option<Remark>,
}

#[derive(Clone, Copy)]
pub(crate) enum Content {
    /// Its text is in the tree's strings.
    Scalar(Scalar, Span),
    List(Span),
    Map(Span),
}

/// Something in how a node was written that its value does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// The map has this key on an earlier line too.
    Duplicate { line: u32 },
    /// The value came by a merge key, and replaced one that was written on this line.
    MergedOver { line: u32 },
    /// The key is not the text that was written.
    RespelledKey,
    /// The number or boolean is not spelled as JSON would spell it.
    Respelled,
    /// The tag means nothing to kubectl.
    Tagged,
    /// ` #` and more follow the value.
    CutByComment,
}

impl Span {
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Tree {
    pub(crate) fn string(&self, span: Span) -> &str {
        &self.strings[span.range()]
    }

    pub(crate) fn children(&self, node: &Node) -> &[Node] {
        match node.content {
            Content::List(children) | Content::Map(children) => &self.nodes[children.range()],
            Content::Scalar(..) => &[],
        }
    }

    /// Each child, with the step that leads to it.
    pub(crate) fn steps(&self, node: &Node) -> impl Iterator<Item = (Segment, &Node)> {
        let is_map = matches!(node.content, Content::Map(_));
        let children = self.children(node).iter().enumerate();
        children.map(move |(index, child)| match is_map {
            true => (Segment::Key(self.string(child.key).to_owned()), child),
            false => (Segment::Index(index), child),
        })
    }

    pub(crate) fn member(&self, node: &Node, key: &str) -> Option<&Node> {
        let Content::Map(members) = node.content else {
            return None;
        };
        let members = &self.nodes[members.range()];
        let found = members.binary_search_by(|member| self.string(member.key).cmp(key));
        members.get(found.ok()?)
    }

    /// The string under a key.
    pub(crate) fn text(&self, node: &Node, key: &str) -> Option<&str> {
        match self.member(node, key)?.content {
            Content::Scalar(Scalar::Text, text) => Some(self.string(text)),
            _ => None,
        }
    }

    /// The node at a path or else its nearest ancestor.
    pub(crate) fn nearest<'a>(&'a self, mut node: &'a Node, path: &Path) -> &'a Node {
        for segment in path.segments() {
            let child = match (segment, node.content) {
                (Segment::Key(key), _) => self.member(node, key),
                (Segment::Index(index), Content::List(_)) => self.children(node).get(*index),
                (Segment::Index(_), _) => None,
            };
            match child {
                Some(child) => node = child,
                None => break,
            }
        }
        node
    }

    /// Calls `visit` on a node and on all below it, each with its path.
    pub(crate) fn walk(&self, node: &Node, visit: &mut impl FnMut(&[Segment], &Node)) {
        self.walk_at(node, &mut Vec::new(), visit);
    }

    fn walk_at(
        &self,
        node: &Node,
        at: &mut Vec<Segment>,
        visit: &mut impl FnMut(&[Segment], &Node),
    ) {
        visit(at, node);
        for (step, child) in self.steps(node) {
            at.push(step);
            self.walk_at(child, at, visit);
            at.pop();
        }
    }

    pub(crate) fn to_json(&self, node: &Node) -> Value {
        let children = self.children(node).iter();
        match node.content {
            Content::Scalar(scalar, text) => scalar.to_json(self.string(text)),
            Content::List(_) => children.map(|item| self.to_json(item)).collect(),
            Content::Map(_) => {
                let mut members = serde_json::Map::new();
                for member in children {
                    members.insert(self.string(member.key).to_owned(), self.to_json(member));
                }
                Value::Object(members)
            }
        }
    }
}
