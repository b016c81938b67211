use cozystack_schema::{Definition, Mark, Path};

/// Whether an update that leaves this field unset keeps its live value. The path is within the spec.
pub(crate) fn is_kept(definition: &Definition, field: &Path) -> bool {
    let mut marks = definition.marks().iter();
    marks.any(|(paths, mark)| matches!(mark, Mark::Kept | Mark::Immutable) && paths.covers(field))
}
