use serde::Serialize;

use crate::{PathPattern, Release, Schema, path_syntax::Step};

/// A fact about a field that its schema does not state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Mark {
    /// The value is masked wherever it is shown.
    Sensitive,
    /// The value is a URL whose user information and query are masked.
    SensitiveUrl,
    /// It may not change after creation. This implies [`Kept`](Self::Kept).
    Immutable,
    /// When unset, a create writes out the default and an update the live value.
    Kept,
    /// When unset, the default is written out.
    Stable,
    /// The block is sent as `{}` at least.
    AlwaysSent,
    /// An empty value is not sent.
    OmitEmpty,
    /// On these releases, a change at or below the field replaces worker machines.
    Rolls(&'static [Release]),
    /// Such a change destroys what the text names.
    Destroys(When, &'static str),
    /// Such a change may destroy what the text names.
    Risks(When, &'static str),
}

/// The change that loses data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum When {
    /// The application is deleted. This stands on the empty path.
    Deleted,
    /// A map loses a key, or a list loses its item of some `name`.
    Removed,
    /// True becomes anything else.
    Disabled,
    /// The value changes at all.
    Changed,
    /// A number, quantity or version becomes smaller.
    Shrunk,
    /// A count goes from one to more, or back.
    CrossesOne,
}

/// The marks that every schema implies: its `version` is kept, and `self == oldSelf` is immutable.
pub(crate) fn implied_by(schema: &Schema) -> Vec<(PathPattern, Mark)> {
    fn collect(node: &Schema, at: &mut PathPattern, marks: &mut Vec<(PathPattern, Mark)>) {
        if node.is_immutable() {
            marks.push((at.clone(), Mark::Immutable));
        }
        let named = node
            .properties()
            .map(|(name, child)| (Step::Key(name.to_owned()), child));
        let entries = node.entries().map(|child| (Step::AnyKey, child));
        let items = node.items().map(|child| (Step::AnyIndex, child));
        for (step, child) in named.chain(entries).chain(items) {
            at.0.push(step);
            collect(child, at, marks);
            at.0.pop();
        }
    }
    let mut marks = Vec::new();
    if schema.property("version").is_some() {
        marks.push((PathPattern::default().key("version"), Mark::Kept));
    }
    collect(schema, &mut PathPattern::default(), &mut marks);
    marks
}
