//! When a fact holds, such as only while a component is on.

use std::{cmp::Ordering, str::FromStr};

use serde::Deserialize;
use serde_json::Value;

use crate::{Path, PathPattern, Segment, path_syntax::Step, same_value};

/// Tests on a spec, joined by `and` and `or`. `and` binds tighter, and there are no parentheses.
///
/// A test is `PATH` (the value is truthy), a comparison such as `replicas > 1` or
/// `topology != Client`, or `not` and a test. Paths begin at the spec. A `*` or `[]` that the
/// fact's own path shares stands for the same entry; any other stands for some entry. The default
/// always holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Condition {
    alternatives: Vec<Vec<Test>>,
}

#[derive(Clone, Debug)]
struct Test {
    path: PathPattern,
    comparison: Option<(Ordering, Value)>,
    is_negated: bool,
}

/// The text is not a [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a test; write `PATH`, `not PATH`, or `PATH == VALUE` with ==, !=, < or >")]
pub struct ConditionError(String);

impl Condition {
    /// Whether it holds for the field at `at`, in a spec that has its defaults filled in.
    /// `at` counts from the spec.
    pub fn holds(&self, spec: &Value, at: &Path) -> bool {
        self.holds_with(at, &|path| path.get(spec))
    }

    /// Like [`holds`](Self::holds), where `read` gives the value at a path.
    pub fn holds_with<'a>(&self, at: &Path, read: &dyn Fn(&Path) -> Option<&'a Value>) -> bool {
        let passes = |test: &Test| {
            let places = places(&test.path, at, read);
            places.iter().any(|place| test.matches(read(place))) != test.is_negated
        };
        let all_pass = |tests: &Vec<Test>| tests.iter().all(passes);
        self.alternatives.is_empty() || self.alternatives.iter().any(all_pass)
    }

    /// The paths that it reads.
    pub fn paths(&self) -> impl Iterator<Item = &PathPattern> {
        self.alternatives.iter().flatten().map(|test| &test.path)
    }
}

impl Test {
    fn parse(words: &[&str]) -> Option<Self> {
        let literal = |word: &str| serde_json::from_str(word).unwrap_or_else(|_| word.into());
        let number = |word: &str| Some(literal(word)).filter(Value::is_number);
        let (path, comparison, is_negated) = match *words {
            ["not", ref test @ ..] => {
                let test = Self::parse(test)?;
                return Some(Self {
                    is_negated: !test.is_negated,
                    ..test
                });
            }
            [path] => (path, None, false),
            [path, "==", word] => (path, Some((Ordering::Equal, literal(word))), false),
            [path, "!=", word] => (path, Some((Ordering::Equal, literal(word))), true),
            [path, "<", word] => (path, Some((Ordering::Less, number(word)?)), false),
            [path, ">", word] => (path, Some((Ordering::Greater, number(word)?)), false),
            _ => return None,
        };
        Some(Self {
            path: path.parse().ok()?,
            comparison,
            is_negated,
        })
    }

    fn matches(&self, value: Option<&Value>) -> bool {
        value.is_some_and(|value| match &self.comparison {
            None => is_truthy(value),
            Some((Ordering::Equal, wanted)) => same_value(value, wanted),
            Some((order, bound)) => {
                value.is_number() && value.as_f64().partial_cmp(&bound.as_f64()) == Some(*order)
            }
        })
    }
}

/// The paths that a pattern stands for, as seen from `at`.
fn places<'a>(
    pattern: &PathPattern,
    at: &Path,
    read: &dyn Fn(&Path) -> Option<&'a Value>,
) -> Vec<Path> {
    let is_shared = |pair: &(&Step, &Segment)| match pair {
        (Step::Key(wanted), Segment::Key(key)) => wanted == key,
        (Step::AnyKey, Segment::Key(_)) | (Step::AnyIndex, Segment::Index(_)) => true,
        _ => false,
    };
    let shared = pattern.0.iter().zip(at.segments()).take_while(is_shared);
    let start: Path = shared.map(|(_, segment)| segment.clone()).collect();
    let rest = &pattern.0[start.segments().len()..];
    rest.iter().fold(vec![start], |places, step| {
        let below = |place: Path| match step {
            Step::Key(key) => vec![place.key(key)],
            Step::Index(index) => vec![place.index(*index)],
            Step::AnyKey | Step::AnyIndex => {
                let any = PathPattern(vec![step.clone()]);
                let entries = read(&place).into_iter().flat_map(|all| any.select(all));
                entries.map(|(key, _)| place.clone().join(&key)).collect()
            }
        };
        places.into_iter().flat_map(below).collect()
    })
}

/// Whether a template takes the value for true: not null, false, 0 or empty.
pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(on) => *on,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let test = |words: &[&str]| Test::parse(words).ok_or(ConditionError(words.join(" ")));
        let tests = |words: &[&str]| words.split(|word| *word == "and").map(test).collect();
        let words: Vec<_> = text.split_whitespace().collect();
        let alternatives = words.split(|word| *word == "or").map(tests);
        Ok(Self {
            alternatives: alternatives.collect::<Result<_, _>>()?,
        })
    }
}

impl TryFrom<String> for Condition {
    type Error = ConditionError;

    fn try_from(text: String) -> Result<Self, ConditionError> {
        text.parse()
    }
}
