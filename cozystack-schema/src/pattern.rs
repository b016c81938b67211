use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::{
    Path, Segment,
    path_syntax::{self, PathError, Step},
};

/// A set of paths: `*` stands for any key and `[]` for any list item.
///
/// ```
/// use cozystack::PathPattern;
/// use serde_json::json;
///
/// let pattern: PathPattern = "users.*.roles[]".parse()?;
/// let spec = json!({"users": {"app": {"roles": ["read"]}}});
/// let found = pattern.select(&spec);
/// assert_eq!(found[0].0.to_string(), "users.app.roles[0]");
/// assert_eq!(found[0].1, "read");
/// # Ok::<(), cozystack::schema::PathError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct PathPattern(pub(crate) Vec<Step>);

impl PathPattern {
    /// This pattern, then one member.
    #[must_use]
    pub fn key(self, key: impl Into<String>) -> Self {
        self.then(Step::Key(key.into()))
    }

    /// This pattern, then `*`.
    #[must_use]
    pub fn any_key(self) -> Self {
        self.then(Step::AnyKey)
    }

    /// This pattern, then `[]`.
    #[must_use]
    pub fn any_index(self) -> Self {
        self.then(Step::AnyIndex)
    }

    fn then(mut self, step: Step) -> Self {
        self.0.push(step);
        self
    }

    /// Whether the path is in the set, or lies below one that is.
    pub fn covers(&self, path: &Path) -> bool {
        self.0.len() <= path.segments().len() && self.touches(path)
    }

    /// Whether the path is in the set, or lies below or above one that is.
    #[doc(hidden)]
    pub fn touches(&self, path: &Path) -> bool {
        self.0.iter().zip(path.segments()).all(|pair| match pair {
            (Step::Key(wanted), Segment::Key(key)) => wanted == key,
            (Step::Index(wanted), Segment::Index(index)) => wanted == index,
            (Step::AnyKey, Segment::Key(_)) | (Step::AnyIndex, Segment::Index(_)) => true,
            _ => false,
        })
    }

    /// Every match inside a value, with its path from that value.
    pub fn select<'a>(&self, value: &'a Value) -> Vec<(Path, &'a Value)> {
        let mut found = vec![(Path::root(), value)];
        for step in &self.0 {
            let mut below = Vec::new();
            for (path, value) in found {
                match (step, value) {
                    (Step::Key(key), _) => below.extend(value.get(key).map(|v| (path.key(key), v))),
                    (Step::Index(at), _) => {
                        below.extend(value.get(at).map(|v| (path.index(*at), v)))
                    }
                    (Step::AnyKey, Value::Object(members)) => {
                        below.extend(members.iter().map(|(key, v)| (path.clone().key(key), v)));
                    }
                    (Step::AnyIndex, Value::Array(items)) => {
                        let items = items.iter().enumerate();
                        below.extend(items.map(|(at, v)| (path.clone().index(at), v)));
                    }
                    _ => {}
                }
            }
            found = below;
        }
        found
    }
}

impl From<Path> for PathPattern {
    fn from(path: Path) -> Self {
        let step = |segment: &Segment| match segment {
            Segment::Key(key) => Step::Key(key.clone()),
            Segment::Index(index) => Step::Index(*index),
        };
        Self(path.segments().iter().map(step).collect())
    }
}

impl FromStr for PathPattern {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        path_syntax::parse(text).map(Self)
    }
}

impl fmt::Display for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(position, step)| match step {
                Step::Key(key) => path_syntax::write_key(f, key, position),
                Step::Index(index) => write!(f, "[{index}]"),
                Step::AnyKey => f.write_str(if position == 0 { "*" } else { ".*" }),
                Step::AnyIndex => f.write_str("[]"),
            })
    }
}

impl fmt::Debug for PathPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for PathPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for PathPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
