use serde_json::Value;

const NAMES: [(&str, &str); 7] = [
    ("null", "null"),
    ("boolean", "true or false"),
    ("integer", "a whole number"),
    ("number", "a number"),
    ("string", "a string"),
    ("array", "a list"),
    ("object", "an object"),
];

/// A set of JSON types, one bit for each of [`NAMES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TypeSet(u8);

impl TypeSet {
    pub(super) const ANY: Self = Self(0x7f);
    pub(super) const NONE: Self = Self(0);

    /// Reads the keyword `type`: a name or a list of names.
    pub(super) fn named(keyword: &Value) -> Option<Self> {
        match keyword {
            Value::Array(names) => Self::union(names.iter().map(Self::named)),
            name => NAMES
                .iter()
                .position(|(known, _)| name == known)
                .map(|bit| Self(1 << bit)),
        }
    }

    pub(super) fn union(mut sets: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        sets.try_fold(Self::NONE, |all, set| Some(Self(all.0 | set?.0)))
    }

    #[inline]
    pub(super) fn admits(self, value: &Value) -> bool {
        let bits = match value {
            Value::Null => 1,
            Value::Bool(_) => 1 << 1,
            Value::Number(n) if n.is_f64() && n.as_f64().is_some_and(|n| n.fract() != 0.0) => {
                1 << 3
            }
            Value::Number(_) => 1 << 2 | 1 << 3,
            Value::String(_) => 1 << 4,
            Value::Array(_) => 1 << 5,
            Value::Object(_) => 1 << 6,
        };
        self.0 & bits != 0
    }

    /// What to write in place of a value that the set does not admit. It never quotes the value.
    pub(super) fn advice(self, value: &Value) -> String {
        let wanted = NAMES
            .iter()
            .enumerate()
            .filter(|(bit, _)| self.0 >> bit & 1 == 1);
        let wanted: Vec<_> = wanted.map(|(_, (_, words))| *words).collect();
        let hint = match value {
            _ if wanted.is_empty() => return "remove this; the schema allows nothing here".into(),
            Value::Null => "; to leave it unset, remove it",
            Value::Number(_) | Value::Bool(_) if self.admits(&"".into()) => "; put it in quotes",
            _ => "",
        };
        format!(
            "write {} here, not {}{hint}",
            wanted.join(" or "),
            describe(value)
        )
    }
}

pub(super) fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(n) if n.as_f64().is_some_and(|n| n.fract() != 0.0) => "a fraction",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
