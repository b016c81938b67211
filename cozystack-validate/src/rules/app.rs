use std::ops::Deref;

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, PathPattern, Release, same_value};

use super::{Neighbours, Node, Subject, trace::Trace};
use crate::{ClusterFacts, kept};

/// An application as a built-in rule sees it. It dereferences to the place that the rule's
/// table is about: the spec, or one node group.
pub(crate) struct App<'a> {
    pub(super) subject: &'a Subject<'a>,
    pub(super) trace: &'a Trace<'a>,
    pub(super) spec: Node<'a>,
    pub(super) here: Node<'a>,
    /// For the rules across objects: this one, and all of them.
    pub(super) among: Option<(&'a DynamicApp, &'a Neighbours<'a>)>,
}

impl<'a> Deref for App<'a> {
    type Target = Node<'a>;

    fn deref(&self) -> &Node<'a> {
        &self.here
    }
}

impl<'a> App<'a> {
    pub(super) fn definition(&self) -> &'a Definition {
        &self.subject.kind.definition
    }

    pub(super) fn release(&self) -> Release {
        self.subject.release
    }

    pub(super) fn facts(&self) -> &'a ClusterFacts {
        self.subject.facts
    }

    pub(super) fn name(&self) -> &'a str {
        self.metadata("name").note_read();
        self.subject.name
    }

    pub(super) fn namespace(&self) -> Option<&'a str> {
        self.metadata("namespace").note_read();
        self.subject.namespace
    }

    /// A member of the metadata, to report at.
    pub(super) fn metadata(&self, key: &'a str) -> Node<'a> {
        Node::in_metadata(self.trace, key)
    }

    /// The spec that this write replaces.
    pub(super) fn old(&self) -> Option<Node<'a>> {
        let defaults = self.definition().chart_defaults();
        Some(Node::spec(self.trace, self.subject.old?, defaults))
    }

    pub(super) fn is_create(&self) -> bool {
        self.subject.old.is_none()
    }

    /// A field as it will be in force: an update leaves an unset kept field as it was.
    pub(super) fn kept(&self, path: &'a str) -> Node<'a> {
        let field = self.spec.at(path);
        let is_kept = || {
            let path = field.path().within_spec().unwrap_or_default();
            kept::is_kept(self.definition(), &path)
        };
        match self.old() {
            Some(old) if field.written().is_none() && !field.is_removed() && is_kept() => {
                old.at(path)
            }
            _ => field,
        }
    }

    /// Whether a field was written with another value than its default.
    pub(super) fn chose(&self, path: &'a str) -> bool {
        self.spec.at(path).written().is_some_and(|written| {
            let defaults = self.definition().chart_defaults();
            let default = path.split('.').fold(defaults, |block, key| &block[key]);
            !written.is_null() && !same_value(written, default)
        })
    }

    /// Whether this is an update that changes a field.
    pub(super) fn changes(&self, path: &'a str) -> bool {
        self.old().is_some_and(|old| {
            let (before, after) = (old.at(path), self.kept(path));
            let is_open = |paths: &PathPattern| paths.touches(&after.path());
            match (before.value(), after.value()) {
                _ if self.subject.unknown.iter().any(is_open) => false,
                _ if !before.is_set() && !after.is_set() => false,
                (Some(before), Some(after)) => !same_value(before, after),
                _ => true,
            }
        })
    }
}
