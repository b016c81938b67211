//! The record of every name and type written so far, which a later run may only add to.

use std::collections::BTreeSet;

use crate::{
    Error, identifier,
    model::{Model, Types},
};

pub(crate) const FILE_NAME: &str = "models.lock";
const HEADER: &str =
    "# The Rust name and type of every path generated so far. The generator only adds lines.\n";

/// The new record, unless it would lose a line of the old one.
pub(crate) fn update(model: &Model<'_>, old: &str) -> Result<String, Error> {
    let mut lines = BTreeSet::new();
    record("shared", &model.shared, &mut lines);
    for kind in &model.kinds {
        lines.insert(format!(
            "{} = {}::{}",
            kind.newest().kind(),
            kind.module,
            kind.alias
        ));
        record(&kind.module, &kind.types, &mut lines);
    }
    let entries = old
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lost: Vec<_> = entries
        .filter(|line| !lines.contains(*line))
        .map(str::to_owned)
        .collect();
    if !lost.is_empty() {
        return Err(Error::Breaking(lost));
    }
    Ok(lines
        .iter()
        .fold(HEADER.to_owned(), |text, line| text + line + "\n"))
}

fn record(module: &str, types: &Types, lines: &mut BTreeSet<String>) {
    for (name, made) in types {
        for (field, words) in made.fields.iter().zip(made.field_names()) {
            let rust = format!(
                "{module}::{name}.{}: {}",
                identifier::escape(&words),
                field.inner_type()
            );
            lines.extend(
                field
                    .uses
                    .iter()
                    .map(|used| format!("{} {} = {rust}", used.kind, used.pattern)),
            );
        }
        for ((value, _), constant) in made.values.iter().zip(made.constants()) {
            lines.insert(format!("{module}::{name}::{constant} = {value:?}"));
        }
    }
}
