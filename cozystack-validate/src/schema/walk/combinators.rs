//! The keywords that check one value by further schemas.

use std::ptr;

use serde_json::{Map, Value};

use super::{LazyPath, MAX_NESTED_COMBINATORS, MAX_REFERENCES_FOLLOWED, Walk};
use crate::schema::compile::{Check, Combinator};

impl Walk<'_, '_> {
    pub(super) fn combine(&mut self, combinator: &Combinator, value: &Value, at: LazyPath<'_>) {
        let keys = value.as_object().into_iter().flat_map(Map::keys);
        match combinator {
            Combinator::AllOf(checks) => checks
                .iter()
                .for_each(|c| self.visit_unobserved(c, value, at)),
            Combinator::AnyOf(checks) if self.count(checks, value) == 0 => {
                self.refuse(
                    "schema.anyOf",
                    at,
                    "write one of the forms that the schema lists",
                );
            }
            Combinator::OneOf(checks) if self.count(checks, value) != 1 => {
                self.refuse(
                    "schema.oneOf",
                    at,
                    "match exactly one of the forms that the schema lists",
                );
            }
            Combinator::Not(check) if self.accepts(check, value) => {
                self.refuse(
                    "schema.not",
                    at,
                    "write something else; the schema forbids this form",
                );
            }
            Combinator::If(branches) => {
                let [condition, then, otherwise] = &**branches;
                let branch = if self.accepts(condition, value) {
                    then
                } else {
                    otherwise
                };
                self.visit_unobserved(branch, value, at);
            }
            Combinator::Contains(check)
                if value
                    .as_array()
                    .is_some_and(|all| !all.iter().any(|item| self.accepts(check, item))) =>
            {
                self.refuse(
                    "schema.contains",
                    at,
                    "add an item of the form that the schema asks for",
                );
            }
            Combinator::PropertyNames(check) => {
                for key in keys {
                    if !self.accepts(check, &key.as_str().into()) {
                        let advice = "rename this key to fit the schema's propertyNames";
                        self.refuse("schema.propertyNames", LazyPath::Key(&at, key), advice);
                    }
                }
            }
            Combinator::Dependency(key, check) if value.get(key).is_some() => {
                self.visit_unobserved(check, value, at);
            }
            Combinator::Ref(reference) => self.follow(reference, value, at),
            _ => {}
        }
    }

    fn follow(&mut self, reference: &str, value: &Value, at: LazyPath<'_>) {
        let Some(check) = self.compiled.referenced.get(reference) else {
            return;
        };
        let step = (ptr::from_ref(check), ptr::from_ref(value));
        if !self.following.contains(&step) {
            self.references_followed += 1;
            self.following.push(step);
            self.visit_unobserved(check, value, at);
            self.following.pop();
        }
    }

    /// A schema inside a combinator describes only a part, so its other keys are not unknown.
    pub(super) fn visit_unobserved(&mut self, check: &Check, value: &Value, at: LazyPath<'_>) {
        self.is_past_a_limit |= self.references_followed > MAX_REFERENCES_FOLLOWED
            || self.nested_combinators == MAX_NESTED_COMBINATORS;
        if self.is_past_a_limit {
            return;
        }
        let observer = self.observer.take();
        self.nested_combinators += 1;
        self.visit(check, value, None, at);
        self.nested_combinators -= 1;
        self.observer = observer;
    }

    fn count(&mut self, checks: &[Check], value: &Value) -> usize {
        checks
            .iter()
            .filter(|check| self.accepts(check, value))
            .count()
    }
}
