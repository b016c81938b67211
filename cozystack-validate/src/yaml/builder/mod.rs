//! Turns the parser's events into a [`Tree`], resolving scalars and aliases as kubectl does.

mod scalars;

use std::collections::HashMap;

use granit_parser::{Event, ScalarStyle};

use super::{
    limits::{BYTES_PER_VALUE, MAX_DEPTH, MAX_DOCUMENT_VALUES, MAX_KEY_BYTES},
    members::{self, MERGE_KEY},
    problem::Problem,
    scalar::Scalar,
    source::{Position, Source},
    tree::{Content, Node, Remark, Span, Tree},
};

pub(super) struct Builder<'a> {
    source: &'a Source,
    alias_budget: &'a mut usize,
    tree: Tree,
    open: Vec<Collection>,
    /// The finished children of the open collections, and at last the root.
    pending: Vec<Node>,
    anchors: HashMap<usize, (Node, Extent)>,
}

struct Collection {
    start: Position,
    is_map: bool,
    anchor: usize,
    first_child: usize,
    /// The key whose value comes next.
    key: Option<Node>,
    extent: Extent,
}

/// How large a node is once its aliases are expanded.
#[derive(Clone, Copy)]
struct Extent {
    values: usize,
    depth: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(source: &'a Source, length: usize, alias_budget: &'a mut usize) -> Self {
        let mut tree = Tree::default();
        tree.strings.reserve(length);
        tree.nodes.reserve((length / 16).min(1024));
        Self {
            source,
            alias_budget,
            tree,
            open: Vec::with_capacity(8),
            pending: Vec::with_capacity(32),
            anchors: HashMap::new(),
        }
    }

    pub(super) fn finish(mut self) -> (Tree, Option<Node>) {
        (self.tree, self.pending.pop())
    }

    pub(super) fn take(
        &mut self,
        event: Event<'_>,
        start: Position,
        end: u32,
    ) -> Result<(), Problem> {
        match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                tag,
                ..
            } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                let node = self.scalar(&value, is_plain, tag.as_deref(), start, end)?;
                let values = 1 + value.len() / BYTES_PER_VALUE;
                self.add(node, Extent { values, depth: 0 }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, start, end),
            Event::SequenceStart { anchor_id, .. } => self.open(false, anchor_id, start),
            Event::MappingStart { anchor_id, .. } => self.open(true, anchor_id, start),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(end),
            _ => Ok(()),
        }
    }

    fn alias(&mut self, anchor: usize, start: Position, end: u32) -> Result<(), Problem> {
        let Some(&(target, extent)) = self.anchors.get(&anchor) else {
            let message = "this alias stands inside its own anchor; move it out";
            return Err(Problem::syntax(start, message));
        };
        let left = self.alias_budget.checked_sub(extent.values);
        *self.alias_budget = left.ok_or_else(|| Problem::too_many_aliases(start))?;
        if self.open.len() + extent.depth > MAX_DEPTH {
            return Err(Problem::too_deep(start));
        }
        let mut node = unkeyed(target.content, start, end);
        node.remark = target.remark.filter(|remark| *remark == Remark::Respelled);
        self.add(node, extent, 0)
    }

    fn open(&mut self, is_map: bool, anchor: usize, start: Position) -> Result<(), Problem> {
        if self.open.len() == MAX_DEPTH {
            return Err(Problem::too_deep(start));
        }
        self.open.push(Collection {
            start,
            is_map,
            anchor,
            first_child: self.pending.len(),
            key: None,
            extent: Extent {
                values: 1,
                depth: 1,
            },
        });
        Ok(())
    }

    fn close(&mut self, end: u32) -> Result<(), Problem> {
        let Some(collection) = self.open.pop() else {
            return Ok(());
        };
        let first = self.tree.nodes.len();
        let children = &self.pending[collection.first_child..];
        let text = &self.source.text;
        let content = if let [only] = children
            && !text[collection.start.offset as usize..].starts_with('{')
            && self.open.last().is_some_and(|parent| !parent.is_map)
            && text[only.position.offset as usize..only.key_end as usize].ends_with(':')
            && text[only.key_end as usize..].starts_with([',', ']'])
        {
            // The parser made up a map around a list item that ends in a colon.
            Content::Scalar(Scalar::Text, only.key)
        } else if collection.is_map {
            members::append(&mut self.tree, children, text)?;
            Content::Map(Span::new(first..self.tree.nodes.len()))
        } else {
            self.tree.nodes.extend_from_slice(children);
            Content::List(Span::new(first..self.tree.nodes.len()))
        };
        self.pending.truncate(collection.first_child);
        let node = unkeyed(content, collection.start, end);
        self.add(node, collection.extent, collection.anchor)
    }

    fn add(&mut self, mut node: Node, extent: Extent, anchor: usize) -> Result<(), Problem> {
        if anchor != 0 {
            self.anchors.insert(anchor, (node, extent));
        }
        let key = self.expects_key().then(|| self.key(node)).transpose()?;
        if let Some(parent) = self.open.last_mut() {
            parent.extent.values += extent.values - usize::from(key.is_some());
            parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
            if let Some(key) = std::mem::replace(&mut parent.key, key) {
                (node.position, node.key, node.key_end) = (key.position, key.key, key.written.end);
                node.remark = key.remark.or(node.remark);
            }
        }
        if key.is_none() {
            if self.tree.nodes.len() + self.pending.len() >= MAX_DOCUMENT_VALUES {
                return Err(Problem::too_many_values(node.position));
            }
            self.tree.has_remarks |= node.remark.is_some();
            self.pending.push(node);
        }
        Ok(())
    }

    fn expects_key(&self) -> bool {
        let parent = self.open.last();
        parent.is_some_and(|parent| parent.is_map && parent.key.is_none())
    }

    fn key(&mut self, mut node: Node) -> Result<Node, Problem> {
        let (scalar, text) = match node.content {
            Content::Scalar(scalar, text) if scalar != Scalar::Null => (scalar, text),
            _ => {
                let message = "a key cannot be null, a list or a map; put it in quotes";
                return Err(Problem::syntax(node.position, message));
            }
        };
        if text.range().len() > MAX_KEY_BYTES {
            return Err(Problem::key_too_long(node.position));
        }
        (node.key, node.remark) = (text, None);
        if let Some(key) = scalar.to_key().filter(|key| key != self.tree.string(text)) {
            (node.key, node.remark) = (self.intern(&key), Some(Remark::RespelledKey));
        } else if self.source.text.get(node.written.range()) == Some("<<") {
            node.key = MERGE_KEY;
        }
        Ok(node)
    }

    fn intern(&mut self, text: &str) -> Span {
        let start = self.tree.strings.len();
        self.tree.strings.push_str(text);
        Span::new(start..self.tree.strings.len())
    }
}

fn unkeyed(content: Content, position: Position, end: u32) -> Node {
    Node {
        position,
        key: Span::default(),
        key_end: position.offset,
        written: Span {
            start: position.offset,
            end: end.max(position.offset),
        },
        content,
        remark: None,
    }
}
