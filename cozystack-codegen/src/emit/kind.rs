//! One kind's module.

use cozystack_schema::{PlatformVersion, VersionRange};

use super::{data::DataFiles, marks, resource, types};
use crate::{
    markdown::{code, comment, escape},
    model::Kind,
    output::HEADER,
    target::Target,
};

pub(super) fn module(kind: &Kind<'_>, data: &DataFiles, target: Target) -> String {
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
    match &kind.source.endpoint {
        Some(endpoint) => header + &resource::item(kind, endpoint) + &below,
        None => format!(
            "{header}{doc}pub type {alias} = App<{root}>;\n{}{below}{}",
            item(root),
            embedded(kind, data, target)
        ),
    }
}

fn alias_doc(kind: &Kind<'_>, target: Target) -> String {
    let fallback = format!("An application of the kind {}.", code(kind.newest().kind()));
    let served = (target == Target::Builtin).then(|| {
        let versions: VersionRange = kind.versions.iter().map(|(version, _)| *version).collect();
        format!("Served by {versions}.")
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

fn embedded(kind: &Kind<'_>, data: &DataFiles, target: Target) -> String {
    let newest = kind.newest();
    let (spec, name, plural, prefix) =
        (&kind.root, newest.kind(), newest.plural(), newest.prefix());
    let line = |(line, file): &(_, _)| format!("(Release::{line:?}, include_str!({file:?}))");
    let schemas = table(data.lines.iter().map(line));
    let marks = table(marks::tuples(kind.overlay));
    let patch = |(version, file): &(PlatformVersion, _)| {
        let (line, patch) = (version.release(), version.patch().unwrap_or_default());
        let runtime = target.runtime();
        format!(
            "({runtime}::PlatformVersion::exact(Release::{line:?}, {patch}), include_str!({file:?}))"
        )
    };
    let mut more = String::new();
    if !data.patches.is_empty() {
        more += &format!(
            "\n.with_patches(\n    {},\n)",
            table(data.patches.iter().map(patch))
        );
    }
    for (method, file) in [("with_facts", &data.facts), ("with_docs", &data.docs)] {
        more.extend(
            file.iter()
                .map(|file| format!("\n.{method}(include_str!({file:?}))")),
        );
    }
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
){more};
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
