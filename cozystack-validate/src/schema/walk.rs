use std::ptr;

use cozystack_schema::Path;
use serde_json::{Map, Value};

use super::{
    Role,
    compile::{Check, Combinator, Compiled, OtherKeys},
};
use crate::Finding;

/// Hears of what passes the schema and still deserves a look, so that no second walk is needed.
pub(crate) trait Observer {
    /// A key that its block does not declare.
    fn unknown_key(&mut self, path: Path);
    /// A valid value of a field with a role.
    fn value(&mut self, role: Role, value: &Value, path: &dyn Fn() -> Path);
}

/// The way down, which costs nothing until a [`Path`] is made of it.
#[derive(Clone, Copy)]
pub(super) enum Trail<'a> {
    Spec,
    Name,
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    fn path(self) -> Path {
        match self {
            Self::Spec => Path::spec(),
            Self::Name => Path::root().key("metadata").key("name"),
            Self::Key(parent, key) => parent.path().key(key),
            Self::Index(parent, index) => parent.path().index(index),
        }
    }
}

pub(super) struct Walk<'a, 'o> {
    compiled: &'a Compiled,
    observer: Option<&'o mut dyn Observer>,
    errors: Vec<Finding>,
    /// The references being followed, each with its value, so that a cycle ends.
    following: Vec<(*const Check, *const Value)>,
}

impl<'a, 'o> Walk<'a, 'o> {
    pub(super) fn new(compiled: &'a Compiled) -> Self {
        Self {
            compiled,
            observer: None,
            errors: Vec::new(),
            following: Vec::new(),
        }
    }

    pub(super) fn observed_by(self, observer: Option<&'o mut dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    pub(super) fn into_errors(self) -> Vec<Finding> {
        self.errors
    }

    pub(super) fn accepts(&mut self, check: &Check, value: &Value) -> bool {
        let before = self.errors.len();
        self.visit_unobserved(check, value, Trail::Spec);
        self.errors.drain(before..).len() == 0
    }

    /// Judges a value over its default. What shows through of the default is taken to be valid.
    pub(super) fn visit(
        &mut self,
        check: &Check,
        value: &Value,
        default: Option<&Value>,
        at: Trail<'_>,
    ) {
        if !check.types.admits(value) {
            return self.refuse(check.type_rule, at, &check.types.advice(value));
        }
        for constraint in check.constraints.iter().filter(|each| !each.holds(value)) {
            let (rule, advice) = constraint.advice(value);
            self.refuse(rule, at, &advice);
        }
        for combinator in &check.combinators {
            self.combine(combinator, value, at);
        }
        match (value, check.role, &mut self.observer) {
            (Value::Object(members), ..) => {
                self.members(check, members, default.and_then(Value::as_object), at);
            }
            (Value::Array(items), ..) => self.items(check, items, at),
            (_, Some(role), Some(observer)) => observer.value(role, value, &|| at.path()),
            _ => {}
        }
    }

    fn members(
        &mut self,
        check: &Check,
        members: &Map<String, Value>,
        defaults: Option<&Map<String, Value>>,
        at: Trail<'_>,
    ) {
        // Helm removes a null under an object with defaults; at the top, only one that has a default.
        let is_removed = |key: &str, value: &Value| {
            value.is_null()
                && defaults.is_some_and(|d| !matches!(at, Trail::Spec) || d.contains_key(key))
        };
        let mut lost_a_key = false;
        for (key, value) in members {
            if is_removed(key, value) {
                lost_a_key = true;
            } else {
                let default = defaults
                    .filter(|_| value.is_object())
                    .and_then(|d| d.get(key));
                self.member(check, key, value, default, Trail::Key(&at, key));
            }
        }
        if defaults.is_some() && !lost_a_key {
            return;
        }
        for name in &check.required {
            let advice = match members.get(name) {
                Some(value) if is_removed(name, value) => {
                    "null removes this required field and its default; leave it out or set it"
                }
                None if defaults.is_none() => "add this required field; no default applies here",
                _ => continue,
            };
            self.refuse("schema.required", Trail::Key(&at, name), advice);
        }
    }

    fn member(
        &mut self,
        parent: &Check,
        key: &str,
        value: &Value,
        default: Option<&Value>,
        at: Trail<'_>,
    ) {
        let mut by_pattern = false;
        for (_, check) in parent
            .pattern_properties
            .iter()
            .filter(|(keys, _)| keys.admits(key))
        {
            by_pattern = true;
            self.visit(check, value, default, at);
        }
        match (
            parent.properties.iter().find(|(name, _)| **name == *key),
            &parent.other_keys,
        ) {
            (Some((_, check)), _) => self.visit(check, value, default, at),
            _ if by_pattern => {}
            (_, OtherKeys::Entries(check)) => self.visit(check, value, default, at),
            (_, OtherKeys::Refused) => {
                self.refuse(
                    "schema.additionalProperties",
                    at,
                    "remove this key; the schema forbids it",
                );
            }
            (_, OtherKeys::Ignored) => {
                if let Some(observer) = &mut self.observer {
                    observer.unknown_key(at.path());
                }
            }
            (_, OtherKeys::Free) => {}
        }
    }

    fn items(&mut self, list: &Check, items: &[Value], at: Trail<'_>) {
        for (index, item) in items.iter().enumerate() {
            if let Some(check) = list.leading_items.get(index).or(list.items.as_deref()) {
                self.visit(check, item, None, Trail::Index(&at, index));
            }
        }
    }

    fn combine(&mut self, combinator: &Combinator, value: &Value, at: Trail<'_>) {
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
                        self.refuse("schema.propertyNames", Trail::Key(&at, key), advice);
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

    fn follow(&mut self, reference: &str, value: &Value, at: Trail<'_>) {
        let Some(check) = self.compiled.referenced.get(reference) else {
            return;
        };
        let step = (ptr::from_ref(check), ptr::from_ref(value));
        if !self.following.contains(&step) {
            self.following.push(step);
            self.visit_unobserved(check, value, at);
            self.following.pop();
        }
    }

    /// A schema inside a combinator describes only a part, so its other keys are not unknown.
    fn visit_unobserved(&mut self, check: &Check, value: &Value, at: Trail<'_>) {
        let observer = self.observer.take();
        self.visit(check, value, None, at);
        self.observer = observer;
    }

    fn count(&mut self, checks: &[Check], value: &Value) -> usize {
        checks
            .iter()
            .filter(|check| self.accepts(check, value))
            .count()
    }

    #[cold]
    fn refuse(&mut self, rule: &'static str, at: Trail<'_>, advice: &str) {
        self.errors.push(Finding::error(rule, at.path(), advice));
    }
}
