use std::ops::Deref;

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, PathPattern, Release, same_value};
use serde_json::Value;

use super::{neighbours::Neighbours, node::Node, subject::Subject, trace::Trace};
use crate::{ClusterFacts, kept};

/// An application as a built-in rule sees it. It dereferences to the place that the rule's
/// set is about: the spec, or one node group.
pub(crate) struct Context<'a> {
    pub(crate) subject: &'a Subject<'a>,
    pub(super) trace: &'a Trace<'a>,
    pub(crate) spec: Node<'a>,
    pub(super) here: Node<'a>,
    /// For the rules across objects: this one, and all of them.
    pub(super) among: Option<(&'a DynamicApp, &'a Neighbours<'a>)>,
}

impl<'a> Deref for Context<'a> {
    type Target = Node<'a>;

    fn deref(&self) -> &Node<'a> {
        &self.here
    }
}

impl<'a> Context<'a> {
    pub(crate) fn definition(&self) -> &'a Definition {
        self.subject.definition
    }

    pub(crate) fn release(&self) -> Release {
        self.subject.version.release()
    }

    pub(crate) fn facts(&self) -> &'a ClusterFacts {
        self.subject.facts
    }

    pub(crate) fn name(&self) -> &'a str {
        self.metadata("name").note_read();
        self.subject.name
    }

    pub(crate) fn namespace(&self) -> Option<&'a str> {
        self.metadata("namespace").note_read();
        self.subject.namespace
    }

    /// A member of the metadata, to report at.
    pub(crate) fn metadata(&self, key: &'a str) -> Node<'a> {
        Node::in_metadata(self.trace, key)
    }

    /// The object's `kind`, to report at.
    pub(crate) fn kind_field(&self) -> Node<'a> {
        Node::kind(self.trace)
    }

    /// The spec that this write replaces.
    pub(crate) fn old(&self) -> Option<Node<'a>> {
        let defaults = self.definition().chart_defaults();
        Some(Node::spec(self.trace, self.subject.old?, defaults))
    }

    pub(crate) fn is_create(&self) -> bool {
        self.subject.old.is_none()
    }

    /// A field as it will be in force: an update leaves an unset kept field as it was.
    pub(crate) fn kept_field(&self, path: &'a str) -> Node<'a> {
        let field = self.spec.field(path);
        let is_kept = || {
            let path = field.path().within_spec().unwrap_or_default();
            kept::is_kept(self.definition(), &path)
        };
        match self.old() {
            Some(old) if field.written().is_none() && !field.is_removed() && is_kept() => {
                old.field(path)
            }
            _ => field,
        }
    }

    /// Whether a field was written with another value than its default.
    pub(crate) fn is_overridden(&self, path: &'a str) -> bool {
        self.spec.field(path).written().is_some_and(|written| {
            let defaults = self.definition().chart_defaults();
            let default = path.split('.').fold(defaults, |block, key| &block[key]);
            !written.is_null() && !same_value(written, default)
        })
    }

    /// Whether this is an update that changes a field.
    pub(crate) fn changes(&self, path: &'a str) -> bool {
        self.old().is_some_and(|old| {
            let (before, after) = (old.field(path), self.kept_field(path));
            let is_open = |paths: &PathPattern| paths.touches(&after.path());
            match (before.value(), after.value()) {
                _ if self.subject.unknown.iter().any(is_open) => false,
                _ if !before.is_truthy() && !after.is_truthy() => false,
                (Some(before), Some(after)) => !same_value(before, after),
                _ => true,
            }
        })
    }

    /// This object and all the others. Any use of them rests on this one's namespace.
    pub(crate) fn neighbours(&self) -> Option<(&'a DynamicApp, &'a Neighbours<'a>)> {
        self.namespace();
        self.among
    }

    /// Another object's kept top-level field: as written, or as it exists, or the default.
    pub(crate) fn kept_field_of(&self, other: &'a DynamicApp, key: &'a str) -> Node<'a> {
        let all = self.among.map(|(_, all)| all);
        let definition = all.and_then(|all| all.catalog.get(&other.kind));
        let old = all
            .and_then(|all| all.replaced_by(other))
            .filter(|_| other.spec.get(key).is_none());
        let defaults = definition.map_or(&Value::Null, |definition| definition.chart_defaults());
        Node::spec(self.trace, &old.unwrap_or(other).spec, defaults).key(key)
    }
}
