//! One kind's module.

use cozystack_schema::Release;

use super::{
    doc::{code, comment, escape, listing},
    marks, runtime, types,
};
use crate::{model::Kind, output::HEADER};

pub(super) fn module(kind: &Kind<'_>, schema_files: &[(Release, String)], builtin: bool) -> String {
    let Kind { alias, spec, .. } = kind;
    let imports: String = kind
        .shared_types
        .iter()
        .map(|name| format!("use super::{name};\n"))
        .collect();
    let mut text = format!(
        "{HEADER}\n//! [`{alias}`], and the types of its fields.\n\n{imports}use {}::wire::prelude::*;\n\n",
        runtime(builtin)
    );
    text += &format!(
        "{}pub type {alias} = App<{spec}>;\n",
        alias_doc(kind, builtin)
    );
    let (root, rest): (Vec<_>, Vec<_>) = kind.types.iter().partition(|(name, _)| *name == spec);
    for (name, made) in root.into_iter().chain(rest) {
        text += &format!("\n{}", types::item(name, made, Some(kind.overlay), builtin));
    }
    text + &facts(kind, schema_files)
}

fn alias_doc(kind: &Kind<'_>, builtin: bool) -> String {
    let fallback = format!("An application of the kind {}.", code(kind.newest().kind()));
    let served = builtin.then(|| {
        format!(
            "Served by {}.",
            listing(kind.releases.iter().map(|(release, _)| release))
        )
    });
    let deleting = kind
        .overlay
        .deleting
        .as_deref()
        .map(|loses| format!("Deleting it destroys {}.", escape(loses)));
    let notes: Vec<_> = served.into_iter().chain(deleting).collect();
    comment(
        "///",
        &[
            kind.overlay.doc.as_deref().unwrap_or(&fallback),
            &notes.join(" "),
        ],
    )
}

fn facts(kind: &Kind<'_>, schema_files: &[(Release, String)]) -> String {
    let newest = kind.newest();
    let (spec, name, plural, prefix) =
        (&kind.spec, newest.kind(), newest.plural(), newest.prefix());
    let schemas = schema_files
        .iter()
        .map(|(release, file)| format!("(Release::{release:?}, include_str!({file:?}))"));
    let (schemas, marks) = (table(schemas), table(marks::tuples(kind.overlay)));
    format!(
        "
impl Spec for {spec} {{
    const KIND: &'static str = {name:?};
    const PLURAL: &'static str = {plural:?};

    fn embedded() -> &'static Embedded {{
        &EMBEDDED
    }}
}}

#[rustfmt::skip]
pub(super) static EMBEDDED: Embedded = Embedded::new(
    [{name:?}, {plural:?}, {prefix:?}],
    {schemas},
    {marks},
);
"
    )
}

fn table(rows: impl IntoIterator<Item = String>) -> String {
    let rows: String = rows
        .into_iter()
        .map(|row| format!("        {row},\n"))
        .collect();
    if rows.is_empty() {
        "&[]".to_owned()
    } else {
        format!("&[\n{rows}    ]")
    }
}
