//! Traps that any kind's schema reveals: nulls, unknown keys, and amounts in the wrong unit.

use cozystack_schema::{Path, Segment};
use serde_json::Value;

use super::other_releases;
use crate::{
    Finding,
    Severity::{Error, Warning},
    engine::{
        BuiltinRule, Subject,
        amounts::{MEBIBYTE, amount},
    },
    schema::{Observer, Role},
    spelling::nearest,
};

/// Only the descriptions: [`Traps`] and [`other_releases`] report these.
pub(crate) const RULES: &[BuiltinRule] = &[
    BuiltinRule::described(
        Warning,
        "trap.null",
        "A value is null, which never means the default",
    ),
    BuiltinRule::described(
        Warning,
        "trap.unknown-key",
        "The schema does not declare a key",
    ),
    BuiltinRule::described(
        Warning,
        "trap.tiny-size",
        "A size is under 1Mi, such as `size: 10` or `memory: 512m`",
    ),
    BuiltinRule::described(
        Warning,
        "trap.tiny-cpu",
        "A CPU amount ends in `u` or `n`, which the charts read as 0",
    ),
    BuiltinRule::described(
        Warning,
        "trap.zero-amount",
        "A CPU, memory or volume size is 0",
    ),
    BuiltinRule::described(Warning, "trap.negative", "A count or an amount is negative"),
    BuiltinRule::described(
        Warning,
        "trap.legacy-preset",
        "A preset such as `medium` has half the CPU of `t1.medium`",
    ),
    BuiltinRule::described(
        Error,
        "release.unknown-kind",
        "The catalog does not have the kind",
    ),
    BuiltinRule::described(
        Error,
        "release.foreign-field",
        "A field is another release's, and would be stored and ignored",
    ),
    BuiltinRule::described(
        Warning,
        "release.leftover-field",
        "Another release's field is empty, or an update leaves it as it was",
    ),
];

/// The traps of an amount, which yield to a kind's own rule on the same field.
pub(crate) const ON_AMOUNTS: [&str; 2] = ["trap.negative", "trap.zero-amount"];

pub(crate) struct Traps<'a> {
    subject: &'a Subject<'a>,
    found: Vec<Finding>,
}

impl<'a> Traps<'a> {
    pub(crate) fn new(subject: &'a Subject<'a>) -> Self {
        Self {
            subject,
            found: Vec::new(),
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Finding> {
        let Subject {
            spec,
            unknown,
            definition,
            ..
        } = self.subject;
        if let Value::Object(members) = spec {
            if self.subject.has_null {
                self.nulls(spec, &Path::spec);
            }
            // A schema with no fields looks free-form to the walk.
            if definition.facts().takes_no_fields {
                members
                    .keys()
                    .for_each(|key| self.unknown_key(Path::spec().key(key)));
            }
        }
        self.found
            .retain(|finding| !unknown.iter().any(|paths| paths.covers(&finding.path)));
        self.found
    }

    fn nulls(&mut self, value: &Value, at: &dyn Fn() -> Path) {
        match value {
            Value::Null => {
                let advice = "null removes the value and its default, while reads still show the default; \
                     leave the field out, or set it";
                self.found.push(Finding::warning("trap.null", at(), advice));
            }
            Value::Object(members) => members
                .iter()
                .for_each(|(key, v)| self.nulls(v, &|| at().key(key))),
            Value::Array(items) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, v)| self.nulls(v, &|| at().index(index)));
            }
            _ => {}
        }
    }

    fn unknown_key_advice(&self, path: &Path) -> String {
        let near = match path.segments() {
            [_, block @ .., Segment::Key(key)] => {
                let block = self
                    .subject
                    .definition
                    .schema()
                    .at(&block.iter().cloned().collect());
                block.and_then(|block| nearest(key, block.properties().map(|(name, _)| name)))
            }
            _ => None,
        };
        match (other_releases::replacement(self.subject, path), near) {
            (Some(advice), _) => format!("the schema has no such field; {advice}"),
            (_, Some(near)) => format!("the schema has no such field; did you mean `{near}`?"),
            _ => {
                "the schema has no such field, so it most likely does nothing; remove it".to_owned()
            }
        }
    }
}

impl Observer for Traps<'_> {
    fn unknown_key(&mut self, path: Path) {
        // A chart may need a key that its schema forgot.
        let values = &self.subject.definition.facts().values;
        let is_needed = matches!(path.segments(), [_, Segment::Key(key)] if values.requires(key));
        let finding = match other_releases::foreign_field(self.subject, &path) {
            Some(foreign) => foreign,
            None if is_needed => return,
            None => {
                let advice = self.unknown_key_advice(&path);
                Finding::warning("trap.unknown-key", path, advice)
            }
        };
        self.found.push(finding);
    }

    fn value(&mut self, role: Role, value: &Value, path: &dyn Fn() -> Path) {
        if let Some((rule, advice)) = suspicion(role, value) {
            self.found.push(Finding::warning(rule, path(), advice));
        }
    }
}

fn suspicion(role: Role, value: &Value) -> Option<(&'static str, &'static str)> {
    let text = value.as_str().unwrap_or_default();
    if role == Role::Preset {
        let advice = "this older preset has half the CPU of the `t1.` one of the same name; choose a \
             preset with a series, or set `resources`";
        let is_halved = matches!(text, "medium" | "large" | "xlarge" | "2xlarge");
        return is_halved.then_some(("trap.legacy-preset", advice));
    }
    let (amount, is_below_milli) = (amount(value), text.ends_with(['u', 'n']));
    match role {
        _ if amount < 0.0 => Some(("trap.negative", "this is passed on as it is; use 0 or more")),
        Role::Cpu if is_below_milli => Some((
            "trap.tiny-cpu",
            "the charts read this unit as 0; write cores, or `m`",
        )),
        Role::Memory | Role::VolumeSize if is_below_milli || text.ends_with('m') => Some((
            "trap.tiny-size",
            "this unit is a fraction of a byte; write `Mi` or `Gi`",
        )),
        Role::Cpu | Role::Memory | Role::VolumeSize if amount == 0.0 => Some((
            "trap.zero-amount",
            "a chart takes 0 for unset, or passes it on as a size; leave the field out, or give \
             an amount",
        )),
        Role::Memory | Role::VolumeSize if amount < MEBIBYTE => Some((
            "trap.tiny-size",
            "this is under 1Mi, since a bare number counts bytes; write `Mi` or `Gi`",
        )),
        _ => None,
    }
}
