//! The object of a kind that has a CRD, as a call of the macro in `cozystack-models`.

use crate::{identifier, markdown::comment, model::Kind, source::Endpoint};

pub(super) fn item(kind: &Kind<'_>, endpoint: &Endpoint) -> String {
    let Endpoint {
        group,
        version,
        namespaced,
    } = endpoint;
    let (name, plural) = (kind.newest().kind(), kind.newest().plural());
    let (scope, place) = match namespaced {
        true => ("NamespaceResourceScope", "in a namespace"),
        false => ("ClusterResourceScope", "outside any namespace"),
    };
    let served = format!("Served by `{group}/{version}`, {place}.");
    let doc = comment(
        "    ///",
        &[kind.overlay.doc.as_deref().unwrap_or_default(), &served],
    );
    let root = &kind.types[&kind.root];
    let (mut spec, mut members) = (String::new(), String::new());
    for (field, words) in root.fields.iter().zip(root.field_names()) {
        let (key, rust_type) = (&field.key, field.inner_type());
        if key == "spec" {
            spec = format!("    spec = {rust_type};\n");
        } else {
            members += &comment("        ///", &[&field.doc.markdown("")]);
            let name = identifier::escape(&words);
            members += &format!("        pub {name}: Field<{rust_type}> = {key:?},\n");
        }
    }
    let members = if members.is_empty() {
        members
    } else {
        format!("\n{members}    ")
    };
    format!(
        "crate::platform::resource! {{\n{doc}    pub struct {} {{{members}}}\n{spec}    \
         api = ({group:?}, {version:?}, {name:?}, {plural:?}, {scope});\n}}\n",
        kind.alias
    )
}
