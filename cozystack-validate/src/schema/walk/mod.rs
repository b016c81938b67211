mod combinators;

use cozystack_schema::Path;
use serde_json::{Map, Value};

use super::{
    Role,
    compile::{Check, Compiled, OtherKeys},
};
use crate::Finding;

/// References let a small schema ask for endless work. `docs/validation.md` states both limits.
const MAX_REFERENCES_FOLLOWED: usize = 200_000;
const MAX_NESTED_COMBINATORS: usize = 256;

/// Hears of what passes the schema and still deserves a look, so that no second walk is needed.
pub(crate) trait Observer {
    /// A key that its block does not declare.
    fn unknown_key(&mut self, path: Path);
    /// A valid value of a field with a role.
    fn value(&mut self, role: Role, value: &Value, path: &dyn Fn() -> Path);
}

/// The way down, which costs nothing until a [`Path`] is made of it.
#[derive(Clone, Copy)]
pub(super) enum LazyPath<'a> {
    Spec,
    Name,
    Key(&'a LazyPath<'a>, &'a str),
    Index(&'a LazyPath<'a>, usize),
}

impl LazyPath<'_> {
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
    references_followed: usize,
    nested_combinators: usize,
    is_past_a_limit: bool,
}

impl<'a, 'o> Walk<'a, 'o> {
    pub(super) fn new(compiled: &'a Compiled) -> Self {
        Self {
            compiled,
            observer: None,
            errors: Vec::new(),
            following: Vec::new(),
            references_followed: 0,
            nested_combinators: 0,
            is_past_a_limit: false,
        }
    }

    pub(super) fn observed_by(self, observer: Option<&'o mut dyn Observer>) -> Self {
        Self { observer, ..self }
    }

    pub(super) fn into_errors(self) -> Vec<Finding> {
        if !self.is_past_a_limit {
            return self.errors;
        }
        let advice = format!(
            "checking this follows more than {MAX_REFERENCES_FOLLOWED} `$ref`s, or more than {MAX_NESTED_COMBINATORS} schemas inside each other; simplify the kind's schema"
        );
        vec![Finding::error("schema.limit", Path::spec(), advice)]
    }

    pub(super) fn accepts(&mut self, check: &Check, value: &Value) -> bool {
        let before = self.errors.len();
        self.visit_unobserved(check, value, LazyPath::Spec);
        self.errors.drain(before..).len() == 0 && !self.is_past_a_limit
    }

    /// Checks a value over its default. What shows through of the default is taken to be valid.
    pub(super) fn visit(
        &mut self,
        check: &Check,
        value: &Value,
        default: Option<&Value>,
        at: LazyPath<'_>,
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
        at: LazyPath<'_>,
    ) {
        // Helm removes a null under an object with defaults; at the top, only one that has a default.
        let is_removed = |key: &str, value: &Value| {
            value.is_null()
                && defaults.is_some_and(|d| !matches!(at, LazyPath::Spec) || d.contains_key(key))
        };
        let (mut lost_a_key, mut properties) = (false, check.properties.finder());
        for (key, value) in members {
            if is_removed(key, value) {
                lost_a_key = true;
            } else {
                let default = defaults
                    .filter(|_| value.is_object())
                    .and_then(|d| d.get(key));
                let named = properties.find(key);
                self.member(check, named, key, value, default, LazyPath::Key(&at, key));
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
            self.refuse("schema.required", LazyPath::Key(&at, name), advice);
        }
    }

    fn member(
        &mut self,
        parent: &Check,
        named: Option<&Check>,
        key: &str,
        value: &Value,
        default: Option<&Value>,
        at: LazyPath<'_>,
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
        match (named, &parent.other_keys) {
            (Some(check), _) => self.visit(check, value, default, at),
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

    fn items(&mut self, list: &Check, items: &[Value], at: LazyPath<'_>) {
        for (index, item) in items.iter().enumerate() {
            if let Some(check) = list.leading_items.get(index).or(list.items.as_deref()) {
                self.visit(check, item, None, LazyPath::Index(&at, index));
            }
        }
    }

    #[cold]
    fn refuse(&mut self, rule: &'static str, at: LazyPath<'_>, advice: &str) {
        self.errors.push(Finding::error(rule, at.path(), advice));
    }
}
