//! The checks that many rules are made of.

use std::{collections::HashSet, hash::Hash};

use super::{context::Context, node::Node};
use crate::spelling::nearest;

const KEY_REMOVED: &str =
    "null removes this key and its default, and the chart needs it; leave it out or set it";

impl<'a> Node<'a> {
    /// Reports each of these keys that a null has removed.
    pub(crate) fn report_removed(self, paths: &[&'a str]) {
        self.for_each_of(paths, |key| {
            key.report_if(key.is_removed(), KEY_REMOVED);
        });
    }

    /// Reports `limits` and `requests` in each of these blocks.
    pub(crate) fn report_nested_resources(self, blocks: &[&'a str]) {
        self.for_each_of(blocks, |block| {
            for key in ["limits", "requests"]
                .into_iter()
                .filter(|key| block.has_key(key))
            {
                let advice = "write `cpu` and `memory` directly in the block; the platform derives \
                     requests from them";
                block.for_each(key, |nested| nested.report_if(nested.exists(), advice));
            }
        });
    }

    /// Reports each of these fields that is not set. `why` ends the sentence.
    pub(crate) fn require(self, paths: &[&'a str], why: &str) {
        self.for_each_of(paths, |field| {
            if !field.is_truthy() {
                field.report(format!("set this; it is needed {why}"));
            }
        });
    }

    /// Reports each text that a pattern names and that is not of a form.
    pub(crate) fn check_strings(
        self,
        pattern: &'a str,
        is_valid: impl Fn(&str) -> bool,
        advice: &str,
    ) {
        self.for_each(pattern, |field| {
            let text = field.value().and_then(|value| value.as_str());
            field.report_if(text.is_some_and(|text| !is_valid(text)), advice);
        });
    }

    /// Like [`check_strings`](Self::check_strings), where an empty text is no fault.
    pub(crate) fn check_nonempty_strings(
        self,
        pattern: &'a str,
        is_valid: fn(&str) -> bool,
        advice: &str,
    ) {
        self.check_strings(pattern, |text| text.is_empty() || is_valid(text), advice);
    }

    /// Reports each key that a pattern names and that is not of a form.
    pub(crate) fn check_keys(
        self,
        pattern: &'a str,
        is_valid: impl Fn(&str) -> bool,
        advice: &str,
    ) {
        self.for_each(pattern, |entry| {
            entry.report_if(!is_valid(entry.name()), advice)
        });
    }

    /// Reports each place with the identity of an earlier one.
    pub(crate) fn check_unique<T: Eq + Hash>(
        self,
        patterns: &[&'a str],
        identity: impl Fn(Self) -> T,
        advice: &str,
    ) {
        let mut seen = HashSet::new();
        self.for_each_of(patterns, |place| {
            if place.exists() && !place.is_not_known_yet() {
                place.report_if(!seen.insert(identity(place)), advice);
            }
        });
    }
}

impl<'a> Context<'a> {
    pub(crate) fn require_name(&self, name: &str) {
        if self.name() != name {
            let advice = format!("name it `{name}`; the chart accepts no other name");
            self.metadata("name").report(advice);
        }
    }

    /// Reports each of these fields that was chosen and has no effect. `why` ends the sentence.
    pub(crate) fn report_ignored(&self, paths: &[&'a str], why: &str) {
        for path in paths {
            self.for_each(path, |field| {
                if self.is_overridden(path) {
                    field.report(format!("this has no effect {why}"));
                }
            });
        }
    }

    /// Reports each of these fields that still holds the chart's example.
    pub(crate) fn report_placeholders(&self, paths: &[&'a str]) {
        for path in paths {
            self.for_each(path, |field| {
                let advice = "the chart's placeholder would be used here; set your own value";
                field.report_if(field.is_truthy() && !self.is_overridden(path), advice);
            });
        }
    }

    /// Reports a name that the chart looks up, if the given facts rule it out.
    pub(crate) fn check_option(&self, source: &str, name: Node<'_>) {
        if name.is_truthy() && self.facts().rules_out(source, name.as_str()) {
            name.report(self.no_such_option(source, name.as_str()));
        }
    }

    /// The message for a name that the given facts rule out.
    pub(crate) fn no_such_option(&self, source: &str, name: &str) -> String {
        let known = self.facts().options(source).into_iter().flatten();
        match nearest(name, known.map(String::as_str)) {
            Some(near) => {
                format!("the cluster has no {source} of this name; did you mean {near:?}?")
            }
            None => format!("the cluster has no {source} of this name; choose one that it has"),
        }
    }
}
