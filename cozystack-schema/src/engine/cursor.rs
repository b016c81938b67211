use serde_json::Value;

use super::mark_tree::{MarkTree, UNMARKED};
use crate::{Definition, Schema, equality::is_empty, same_value, schema::defaults::served};

/// Where a walk stands, in the schema and in the marks.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// `None` under a key that the schema does not describe.
    pub(super) schema: Option<&'a Schema>,
    pub(super) marks: &'a MarkTree,
    /// Inside a list item or a map entry, where Helm fills in nothing.
    pub(super) in_entry: bool,
    /// Under an unknown key of a block that has a secret, which may be that secret misspelt.
    pub(super) beside_secret: bool,
}

impl Definition {
    pub(super) fn cursor(&self) -> Cursor<'_> {
        let body = self.body();
        Cursor {
            schema: Some(&body.schema),
            marks: &body.mark_tree,
            in_entry: false,
            beside_secret: false,
        }
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn member(self, key: &str) -> Self {
        let named = self.schema.and_then(|node| node.property(key));
        let schema = named.or_else(|| self.schema?.entries());
        Self {
            schema,
            beside_secret: schema.is_none() && self.is_block_with_secret(),
            marks: self.marks.member(key),
            in_entry: self.in_entry || named.is_none(),
        }
    }

    pub(super) fn item(self) -> Self {
        Self {
            schema: self.schema.and_then(Schema::items),
            marks: self.marks.item(),
            in_entry: true,
            ..self
        }
    }

    pub(super) fn unmarked(self) -> Self {
        Self {
            marks: &UNMARKED,
            ..self
        }
    }

    fn is_block_with_secret(self) -> bool {
        self.schema.is_some_and(|node| node.properties().len() > 0)
            && self.marks.keys.iter().any(|(_, marks)| marks.sensitive)
    }

    pub(super) fn default_value(self) -> Option<&'a Value> {
        self.schema?.default_value()
    }

    /// What a read shows for a member that is not stored. The server never adds a map's entries.
    pub(super) fn shown_when_unset(self, key: &str) -> Option<&'a Value> {
        self.schema?.property(key)?.served_default()
    }

    /// Whether leaving the object out means the same as sending `{}`.
    pub(super) fn defaults_to_empty(self) -> bool {
        self.default_value().is_some_and(is_empty)
    }

    /// Whether this member must be written although it has a default.
    pub(super) fn must_spell_out(self, key: &str) -> bool {
        self.in_entry
            && self
                .schema
                .is_some_and(|node| node.required().iter().any(|k| k == key))
    }

    /// Whether a kept field's value needs writing: not if it and the default are both empty.
    pub(super) fn is_worth_keeping(self, value: &Value) -> bool {
        match self.default_value() {
            _ if !is_empty(value) => true,
            Some(default) => !value.is_null() && !is_empty(default),
            None => false,
        }
    }

    /// Whether `shown` is what a read makes of `stored`.
    pub(super) fn reads_as(self, stored: &Value, shown: &Value) -> bool {
        same_value(stored, shown) || same_value(&served(self.schema, stored), shown)
    }
}
