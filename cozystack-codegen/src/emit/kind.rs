//! One kind's module.

use cozystack_schema::Release;

use super::{
    doc::{code, comment, escape, listing},
    marks, resource, types,
};
use crate::{model::Kind, output::HEADER, target::Target};

pub(super) fn module(
    kind: &Kind<'_>,
    schema_files: &[(Release, String)],
    target: Target,
) -> String {
    let Kind { alias, root, .. } = kind;
    let imports: String = kind
        .shared_types
        .iter()
        .map(|name| format!("use super::{name};\n"))
        .collect();
    let header = format!(
        "{HEADER}\n//! [`{alias}`], and the types of its fields.\n\n{imports}use {}::wire::prelude::*;\n\n",
        target.runtime()
    );
    let item = |name: &String| {
        let item = types::item(name, &kind.types[name], Some(kind.overlay), target);
        format!("\n{item}")
    };
    let below: String = kind
        .types
        .keys()
        .filter(|name| *name != root)
        .map(item)
        .collect();
    let doc = alias_doc(kind, target);
    match kind.endpoint {
        Some(endpoint) => header + &resource::item(kind, endpoint) + &below,
        None => format!(
            "{header}{doc}pub type {alias} = App<{root}>;\n{}{below}{}",
            item(root),
            facts(kind, schema_files)
        ),
    }
}

fn alias_doc(kind: &Kind<'_>, target: Target) -> String {
    let fallback = format!("An application of the kind {}.", code(kind.newest().kind()));
    let served = (target == Target::Builtin).then(|| {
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

pub(super) fn facts_file(kind: &Kind<'_>) -> String {
    format!("facts/{}.json", kind.module)
}

fn facts(kind: &Kind<'_>, schema_files: &[(Release, String)]) -> String {
    let newest = kind.newest();
    let (spec, name, plural, prefix) =
        (&kind.root, newest.kind(), newest.plural(), newest.prefix());
    let schemas = schema_files
        .iter()
        .map(|(release, file)| format!("(Release::{release:?}, include_str!({file:?}))"));
    let (schemas, marks) = (table(schemas), table(marks::tuples(kind.overlay)));
    let facts = if kind.overlay.facts.is_empty() {
        String::new()
    } else {
        format!("\n.with_facts(include_str!({:?}))", facts_file(kind))
    };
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
){facts};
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
