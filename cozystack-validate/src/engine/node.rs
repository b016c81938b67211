//! How a rule reads a spec: as the chart would, with every read recorded.

use cozystack_schema::{Path, Segment, VersionRange};
use serde_json::{Map, Value};

use super::trace::{KIND, Label, METADATA, SPEC, Step, Trace};

/// One place of a spec as the chart sees it, which may hold nothing.
///
/// A value of the wrong type reads as empty: the schema stage has reported it.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    trace: &'a Trace<'a>,
    step: usize,
    written: Option<&'a Value>,
    /// Present beside `written` only where both are objects.
    default: Option<&'a Value>,
    /// A null was written here, and Helm removed the key together with its default.
    is_removed: bool,
}

impl<'a> Node<'a> {
    /// A spec over its chart's defaults.
    pub(super) fn spec(trace: &'a Trace<'a>, written: &'a Value, defaults: &'a Value) -> Self {
        Self {
            written: Some(written).filter(|spec| spec.is_object()),
            default: Some(defaults),
            ..Self::empty(trace, SPEC)
        }
    }

    /// The object's `kind`, to report at.
    pub(super) fn kind(trace: &'a Trace<'a>) -> Self {
        Self::empty(trace, KIND)
    }

    /// A member of the metadata, to report at. It holds no value.
    pub(super) fn in_metadata(trace: &'a Trace<'a>, key: &'a str) -> Self {
        Self::empty(trace, METADATA).key(key)
    }

    fn empty(trace: &'a Trace<'a>, step: usize) -> Self {
        Self {
            trace,
            step,
            written: None,
            default: None,
            is_removed: false,
        }
    }

    /// The place at a dotted path of plain keys.
    pub(crate) fn field(self, path: &'a str) -> Self {
        match split_first(path) {
            (key, "") => self.key(key),
            (key, rest) => self.key(key).field(rest),
        }
    }

    pub(crate) fn key(self, key: &'a str) -> Self {
        self.member(
            Step::Key(key),
            key,
            self.written.and_then(|value| member_of(value, key)),
        )
    }

    fn member(self, step: Step<'a>, key: &'a str, written: Option<&'a Value>) -> Self {
        let default = || member_of(self.default?, key);
        let child = self.child(step, written);
        match written {
            None => Self {
                default: default(),
                ..child
            },
            Some(Value::Object(_)) => Self {
                default: default().filter(|d| d.is_object()),
                ..child
            },
            Some(Value::Null)
                if default().is_some() || self.default.is_some() && self.step != SPEC =>
            {
                Self {
                    written: None,
                    is_removed: true,
                    ..child
                }
            }
            Some(_) => child,
        }
    }

    fn child(self, step: Step<'a>, written: Option<&'a Value>) -> Self {
        Self {
            written,
            ..Self::empty(self.trace, self.trace.add_step(self.step, step))
        }
    }

    /// The members of an object, defaults included.
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        // What a patch is laid over may have more.
        if self.trace.is_patch {
            self.trace.read_unknown.set(true);
        }
        self.known_entries()
    }

    fn known_entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.note_read();
        let written = self.written.and_then(Value::as_object);
        let defaults = self
            .default
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(Map::keys);
        let defaults = defaults.filter(move |key| !written.is_some_and(|w| w.contains_key(*key)));
        let all = written
            .into_iter()
            .flatten()
            .map(|(key, value)| (key, Some(value)));
        all.chain(defaults.map(|key| (key, None)))
            .map(move |(key, value)| (key.as_str(), self.member(Step::Entry(key), key, value)))
            .filter(|(_, node)| !node.is_removed)
    }

    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        let items = self.value().and_then(Value::as_array).into_iter().flatten();
        items
            .enumerate()
            .map(move |(index, item)| self.child(Step::Index(index), Some(item)))
    }

    /// Checks each place that a pattern names, where `*` is any key and `[]` any item. What is not
    /// known yet about one place does not silence the next.
    pub(crate) fn for_each(self, pattern: &'a str, mut check: impl FnMut(Self)) {
        self.for_each_below(pattern, &mut check);
    }

    /// [`for_each`](Self::for_each) for several patterns.
    pub(crate) fn for_each_of(self, patterns: &[&'a str], mut check: impl FnMut(Self)) {
        patterns
            .iter()
            .for_each(|pattern| self.for_each_below(pattern, &mut check));
    }

    fn for_each_below(self, pattern: &'a str, check: &mut dyn FnMut(Self)) {
        let read_unknown = self.trace.read_unknown.get();
        match split_first(pattern) {
            ("", _) => check(self),
            ("*", rest) => self
                .known_entries()
                .for_each(|(_, entry)| entry.for_each_below(rest, check)),
            ("[]", rest) => self
                .items()
                .for_each(|item| item.for_each_below(rest, check)),
            (key, rest) => self.key(key).for_each_below(rest, check),
        }
        self.trace.read_unknown.set(read_unknown);
    }

    /// What was written at a path below this one, or else the default.
    pub(crate) fn lookup(self, path: &Path) -> Option<&'a Value> {
        let mut node = self;
        for segment in path.segments() {
            let below = match segment {
                Segment::Key(key) => {
                    let mut maps = [node.written, node.default].into_iter().flatten();
                    let member = maps.find_map(|map| map.as_object()?.get_key_value(key));
                    member.map(|(key, _)| node.key(key))
                }
                Segment::Index(index) => node.items().nth(*index),
            };
            let Some(below) = below else {
                self.trace.note_absent(|| self.path().join(path));
                return None;
            };
            node = below;
        }
        node.value()
    }

    /// The key that leads here.
    pub(crate) fn name(self) -> &'a str {
        self.trace.key_of(self.step)
    }

    pub(crate) fn path(self) -> Path {
        self.trace.path(self.step)
    }

    /// What was written, or else the default. An object's members need [`key`](Self::key).
    pub(crate) fn value(self) -> Option<&'a Value> {
        self.note_read();
        self.written.or(self.default)
    }

    /// What was written here, with no default.
    pub(crate) fn written(self) -> Option<&'a Value> {
        self.note_read();
        self.written
    }

    pub(crate) fn exists(self) -> bool {
        self.value().is_some()
    }

    pub(crate) fn is_removed(self) -> bool {
        self.note_read();
        self.is_removed
    }

    /// Whether a template takes it for true: not absent, null, false, 0 or empty.
    pub(crate) fn is_truthy(self) -> bool {
        match self.value() {
            None | Some(Value::Null) => false,
            Some(Value::Bool(on)) => *on,
            Some(Value::Number(number)) => number.as_f64() != Some(0.0),
            Some(Value::String(text)) => !text.is_empty(),
            Some(Value::Array(items)) => !items.is_empty(),
            Some(Value::Object(_)) => self.known_entries().next().is_some(),
        }
    }

    /// Whether the field at a dotted path [`is_truthy`](Self::is_truthy).
    pub(crate) fn is_truthy_at(self, path: &'a str) -> bool {
        self.field(path).is_truthy()
    }

    pub(crate) fn as_str(self) -> &'a str {
        self.value().and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn as_f64(self) -> Option<f64> {
        self.value()?.as_f64()
    }

    /// Whether a key was written here. It is no read: it only decides whether a rule runs.
    pub(crate) fn has_key(self, key: &str) -> bool {
        self.written.is_some_and(|value| value.get(key).is_some())
    }

    /// Reports a fault here, unless the rule has read something that is not known yet.
    #[cold]
    pub(crate) fn report(self, message: impl Into<String>) {
        self.report_as(None, message.into());
    }

    /// Like [`report`](Self::report), for a fault that only these patch releases have.
    pub(crate) fn report_on(self, versions: &VersionRange, message: impl Into<String>) {
        self.on_versions(*versions, || self.report(message));
    }

    /// Runs a check whose reports only hold on these patch releases.
    pub(crate) fn on_versions(self, versions: VersionRange, check: impl FnOnce()) {
        let outer = self.trace.versions.get();
        self.trace.versions.set(outer.and(versions));
        check();
        self.trace.versions.set(outer);
    }

    /// Like [`report`](Self::report), perhaps for another rule than the one that runs.
    pub(super) fn report_as(self, rule: Option<Label>, message: String) {
        self.note_read();
        if !self.trace.read_unknown.get() {
            self.trace.report(rule, self.path(), message);
        }
    }

    /// Reports a fault at a path below this one that was read by other means.
    pub(crate) fn report_below(self, rest: &Path, message: String) {
        let path = self.path().join(rest);
        if !self.trace.unknown.iter().any(|paths| paths.covers(&path)) {
            self.trace.report(None, path, message);
        }
    }

    /// Reports a fault at a dotted path, if there is one.
    pub(crate) fn report_at(self, path: &'a str, is_at_fault: bool, message: &str) {
        if is_at_fault {
            self.field(path).report(message);
        }
    }

    pub(crate) fn report_if(self, is_at_fault: bool, message: &str) {
        if is_at_fault {
            self.report(message);
        }
    }

    #[inline]
    pub(crate) fn note_read(self) {
        if self.is_not_known_yet() {
            self.trace.read_unknown.set(true);
        }
    }

    #[inline]
    pub(crate) fn is_not_known_yet(self) -> bool {
        (self.trace.is_patch || !self.trace.unknown.is_empty()) && self.is_unknown()
    }

    /// An absent or empty container is not known either, if something inside it is to come.
    #[cold]
    fn is_unknown(self) -> bool {
        let is_empty = match self.written.or(self.default) {
            Some(Value::Object(members)) => members.is_empty(),
            Some(Value::Array(items)) => items.is_empty(),
            other => other.is_none(),
        };
        let path = self.path();
        let is_left_to_the_base =
            self.written.is_none() || is_empty && self.written.is_some_and(Value::is_object);
        if self.trace.is_patch && is_left_to_the_base && path.within_spec().is_some() {
            return true;
        }
        self.trace
            .unknown
            .iter()
            .any(|paths| paths.covers(&path) || is_empty && paths.touches(&path))
    }
}

/// In a small object a scan beats the map's own search, since most keys already differ in length.
fn member_of<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    const FEW: usize = 10;
    match value.as_object()? {
        many if many.len() > FEW => many.get(key),
        few => few
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, member)| member),
    }
}

fn split_first(path: &str) -> (&str, &str) {
    let is_boundary = |byte: &u8| matches!(byte, b'.' | b'[');
    let length = path
        .as_bytes()
        .iter()
        .skip(1)
        .position(is_boundary)
        .map_or(path.len(), |at| at + 1);
    let (first, rest) = path.split_at(length);
    (first, rest.strip_prefix('.').unwrap_or(rest))
}
