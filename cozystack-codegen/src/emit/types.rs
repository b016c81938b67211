//! Structs and enums, as calls of the macros in `cozystack-models`.

use cozystack_schema::VersionRange;

use super::field_notes::notes;
use crate::{
    identifier,
    markdown::{code, comment},
    model::Type,
    overlay::KindOverlay,
    target::Target,
};

pub(super) fn item(
    name: &str,
    made: &Type,
    overlay: Option<&KindOverlay>,
    target: Target,
) -> String {
    let doc = made.doc.markdown("A part of the spec.");
    if made.values.is_empty() {
        block(name, &doc, made, overlay, target)
    } else {
        open_enum(name, &doc, made)
    }
}

fn block(
    name: &str,
    doc: &str,
    made: &Type,
    overlay: Option<&KindOverlay>,
    target: Target,
) -> String {
    let names = made.field_names();
    let mut text = format!(
        "block! {{\n{}    pub struct {name} {{\n",
        comment("    ///", &[doc])
    );
    for (field, words) in made.fields.iter().zip(&names) {
        let doc = field
            .doc
            .markdown(&format!("The key {}.", code(&field.key)));
        text += &comment("        ///", &[&doc, &notes(field, overlay, target)]);
        let item = field
            .item_type
            .as_ref()
            .map_or(String::new(), |item| format!(", [{item}]"));
        let declaration = format!(
            "        pub {}: Field<{}> =",
            identifier::escape(words),
            field.inner_type()
        );
        let wire = format!("({:?}, with_{words}{item}),\n", field.key);
        let gap = if declaration.len() + wire.len() > 100 {
            "\n            "
        } else {
            " "
        };
        text += &format!("{declaration}{gap}{wire}");
    }
    text += "    }\n";
    for (pair, names) in made.fields.windows(2).zip(names.windows(2)) {
        if pair[0].key == pair[1].key {
            let [first, second] = [&names[0], &names[1]].map(|words| identifier::escape(words));
            text += &format!("    reshaped {:?} = ({first}, {second});\n", pair[0].key);
        }
    }
    if made.is_spec {
        text += "    spec_of EMBEDDED;\n";
    }
    text + "}\n"
}

fn open_enum(name: &str, doc: &str, made: &Type) -> String {
    let doc = comment(
        "    ///",
        &[doc, "A value with no constant is made with `from`."],
    );
    let served = made.values.iter().map(|(_, served)| *served);
    let all = served.fold(VersionRange::NONE, VersionRange::or);
    let mut text = format!("open_enum! {{\n{doc}    pub struct {name} {{\n");
    for ((value, releases), constant) in made.values.iter().zip(made.constants()) {
        let served = if *releases == all {
            String::new()
        } else {
            format!(", on {releases}")
        };
        text += &comment(
            "        ///",
            &[&format!("{}{served}.", code(&format!("{value:?}")))],
        );
        text += &format!("        const {constant} = {value:?};\n");
    }
    text + "    }\n}\n"
}
