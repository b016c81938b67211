use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};

use crate::path_syntax::{self, PathError, Step};

/// One step of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Segment {
    /// A member of an object.
    Key(String),
    /// An item of a list.
    Index(usize),
}

/// A place in an object, such as `spec.disks[0].name`.
///
/// It displays and serializes as text that parses back to the same path. A key that would be read
/// otherwise, such as one with a dot, stands in brackets and quotes.
///
/// ```
/// use cozystack::Path;
///
/// let path = Path::spec().key("sysctls").key("vm.swappiness");
/// assert_eq!(path.to_string(), r#"spec.sysctls["vm.swappiness"]"#);
/// assert_eq!(path.to_string().parse(), Ok(path));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<Segment>);

impl Path {
    /// The path of the whole value.
    pub const fn root() -> Self {
        Self(Vec::new())
    }

    /// The path `spec`.
    pub fn spec() -> Self {
        Self::root().key("spec")
    }

    /// This path, then a member.
    #[must_use]
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.0.push(Segment::Key(key.into()));
        self
    }

    /// This path, then a list item.
    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        self.0.push(Segment::Index(index));
        self
    }

    /// This path, then all of another.
    #[must_use]
    pub fn join(mut self, rest: &Path) -> Self {
        self.0.extend_from_slice(&rest.0);
        self
    }

    /// The steps, outermost first.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// Whether this is `prefix` or lies below it.
    pub fn starts_with(&self, prefix: &Path) -> bool {
        self.0.starts_with(&prefix.0)
    }

    /// What follows a leading `spec`, if the path has one.
    pub fn within_spec(&self) -> Option<Path> {
        match self.0.split_first()? {
            (Segment::Key(key), rest) if key == "spec" => Some(Self(rest.to_vec())),
            _ => None,
        }
    }

    /// The value at this path.
    pub fn get<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        self.0
            .iter()
            .try_fold(value, |value, segment| match segment {
                Segment::Key(key) => value.get(key),
                Segment::Index(index) => value.get(index),
            })
    }

    /// The value at this path, to edit.
    pub fn get_mut<'a>(&self, value: &'a mut Value) -> Option<&'a mut Value> {
        descend(&self.0, value)
    }

    /// Puts a value at this path, making the objects that are missing on the way. Returns false if
    /// a list item is missing or something else than an object is in the way, and changes nothing.
    pub fn set(&self, root: &mut Value, new: Value) -> bool {
        let last_item = self
            .0
            .iter()
            .rposition(|segment| matches!(segment, Segment::Index(_)));
        if last_item.is_some_and(|last| descend(&self.0[..=last], root).is_none()) {
            return false;
        }
        let slot = self
            .0
            .iter()
            .try_fold(root, |value, segment| match segment {
                Segment::Key(key) => {
                    let members = value.as_object_mut()?;
                    Some(members.entry(key).or_insert_with(|| Map::new().into()))
                }
                Segment::Index(index) => value.get_mut(index),
            });
        slot.map(|slot| *slot = new).is_some()
    }

    /// Takes out the member at this path. List items stay, since removing one renumbers the rest.
    pub fn remove(&self, root: &mut Value) -> Option<Value> {
        match self.0.split_last()? {
            (Segment::Key(key), parent) => descend(parent, root)?.as_object_mut()?.remove(key),
            (Segment::Index(_), _) => None,
        }
    }
}

fn descend<'a>(segments: &[Segment], value: &'a mut Value) -> Option<&'a mut Value> {
    segments
        .iter()
        .try_fold(value, |value, segment| match segment {
            Segment::Key(key) => value.get_mut(key),
            Segment::Index(index) => value.get_mut(index),
        })
}

impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Index(index) => write!(f, "[{index}]")?,
                Segment::Key(key) => path_syntax::write_key(f, key, position)?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Path {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let segment = |step| match step {
            Step::Key(key) => Ok(Segment::Key(key)),
            Step::Index(index) => Ok(Segment::Index(index)),
            Step::AnyKey | Step::AnyIndex => Err(PathError::new(
                text,
                "`*` and `[]` belong in a pattern; name one key or index",
            )),
        };
        path_syntax::parse(text)?.into_iter().map(segment).collect()
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}

/// The way down during a walk, which costs nothing until a [`Path`] is made of it.
#[derive(Clone, Copy)]
pub(crate) enum Trail<'a> {
    Spec,
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    pub(crate) fn path(self) -> Path {
        match self {
            Self::Spec => Path::spec(),
            Self::Key(parent, key) => parent.path().key(key),
            Self::Index(parent, index) => parent.path().index(index),
        }
    }
}
