//! A value that a fact takes from the spec, as a chart would.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Path, PathPattern, PlatformVersion, Segment, VersionRange, facts::values::Condition,
    path_syntax::Step,
};

/// A value: a literal, a field such as `.kafka.size`, a list of terms of which the first with a
/// value counts, or `{when, versions, value}`. The default has no value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub struct Term(Form);

#[derive(Clone, Debug, Default)]
enum Form {
    #[default]
    Nothing,
    Literal(Value),
    Field(PathPattern),
    First(Vec<Term>),
    Case(Box<Case>),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    when: Condition,
    #[serde(default)]
    versions: VersionRange,
    value: Term,
}

/// Where a [`Term`] is evaluated.
#[derive(Clone, Copy)]
#[expect(
    missing_debug_implementations,
    reason = "it reads a spec with its secrets"
)]
pub struct Scope<'s, 'a> {
    /// The entry that `*` and `[]` stand for, counted from the spec.
    pub at: &'s Path,
    /// The platform's version.
    pub version: PlatformVersion,
    /// Gives the value at a path that counts from the spec.
    pub read: &'s dyn Fn(&Path) -> Option<&'a Value>,
}

/// What a [`Term`] comes to.
#[derive(Clone, Debug, Default)]
pub struct Found<'a> {
    /// The field that gave the value or, with no value, the first that could have.
    pub field: Option<Path>,
    /// Never null or empty.
    pub value: Option<&'a Value>,
}

impl Scope<'_, '_> {
    /// Whether the condition holds here.
    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds_with(self.at, self.read)
    }
}

impl Term {
    /// Its value in a spec.
    pub fn evaluate<'t, 'a: 't>(&'t self, scope: Scope<'_, 'a>) -> Found<'t> {
        match &self.0 {
            Form::Literal(value) => Found::new(None, Some(value)),
            Form::Field(pattern) => bind(pattern, scope.at).map_or_else(Found::default, |path| {
                let value = (scope.read)(&path);
                Found::new(Some(path), value)
            }),
            Form::First(terms) => {
                let mut field = None;
                for found in terms.iter().map(|term| term.evaluate(scope)) {
                    if found.value.is_some() {
                        return found;
                    }
                    field = field.or(found.field);
                }
                Found::new(field, None)
            }
            Form::Case(case)
                if case.versions.contains(scope.version) && scope.holds(&case.when) =>
            {
                case.value.evaluate(scope)
            }
            Form::Case(_) | Form::Nothing => Found::default(),
        }
    }

    /// Every path that it may read.
    pub fn paths(&self) -> Vec<&PathPattern> {
        match &self.0 {
            Form::Nothing | Form::Literal(_) => Vec::new(),
            Form::Field(pattern) => vec![pattern],
            Form::First(terms) => terms.iter().flat_map(Self::paths).collect(),
            Form::Case(case) => case.when.paths().chain(case.value.paths()).collect(),
        }
    }
}

impl<'a> Found<'a> {
    /// Null and empty values count as none. Unlike in a template's `default`, `0` and `false` stay.
    pub fn new(field: Option<Path>, value: Option<&'a Value>) -> Self {
        let is_given = |value: &&Value| match value {
            Value::Null => false,
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            Value::Object(members) => !members.is_empty(),
            Value::Bool(_) | Value::Number(_) => true,
        };
        Self {
            field,
            value: value.filter(is_given),
        }
    }
}

impl TryFrom<Value> for Term {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let field = value.as_str().and_then(|text| text.strip_prefix('.'));
        Ok(Self(match (field, &value) {
            (Some(path), _) => Form::Field(path.parse().map_err(serde::de::Error::custom)?),
            (_, Value::Array(_)) => Form::First(Vec::deserialize(&value)?),
            (_, Value::Object(_)) => Form::Case(Box::deserialize(&value)?),
            _ => Form::Literal(value.clone()),
        }))
    }
}

/// The pattern with each `*` and `[]` replaced by the step that `at` has there.
fn bind(pattern: &PathPattern, at: &Path) -> Option<Path> {
    let segment = |(position, step): (usize, &Step)| match step {
        Step::Key(key) => Some(Segment::Key(key.clone())),
        Step::Index(index) => Some(Segment::Index(*index)),
        Step::AnyKey | Step::AnyIndex => at.segments().get(position).cloned(),
    };
    pattern.0.iter().enumerate().map(segment).collect()
}

/// The fields that a pattern names in each entry that the values have, set or not.
pub fn fields(pattern: &PathPattern, values: &Value) -> Vec<Path> {
    let end = pattern.0.iter().rposition(is_wildcard);
    let entries = PathPattern(pattern.0[..end.map_or(0, |last| last + 1)].to_vec());
    let present = entries.select(values).into_iter();
    present
        .filter(|(_, entry)| !entry.is_null())
        .filter_map(|(entry, _)| bind(pattern, &entry))
        .collect()
}

/// The maps and lists whose entries a pattern goes through, set or not.
pub fn collections(pattern: &PathPattern, values: &Value) -> Vec<Path> {
    let ends = (0..pattern.0.len()).filter(|end| is_wildcard(&pattern.0[*end]));
    ends.flat_map(|end| fields(&PathPattern(pattern.0[..end].to_vec()), values))
        .collect()
}

fn is_wildcard(step: &Step) -> bool {
    matches!(step, Step::AnyKey | Step::AnyIndex)
}
