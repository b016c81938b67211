//! Which fields get the type `Sensitive`.

use cozystack_schema::{__private::names_a_secret, PathPattern, Schema};

use super::{
    shape::{self, Shape},
    unused::is_below,
};
use crate::overlay::KindOverlay;

/// It is marked, it holds a marked value that has no field of its own, or its name gives it away.
pub(super) fn is_sensitive(
    overlay: &KindOverlay,
    key: &str,
    node: &Schema,
    at: &PathPattern,
) -> bool {
    let at = at.to_string();
    let may_be_text = matches!(
        shape::of(node),
        Shape::Plain("String" | "Value" | "IntOrString")
    );
    let mut marked = overlay
        .fields
        .iter()
        .filter(|(_, (_, entry))| entry.sensitive.is_some());
    (may_be_text && names_a_secret(key))
        || marked.any(|(pattern, _)| {
            *pattern == at || (is_below(pattern, &at) && !shape::has_struct(node))
        })
}
