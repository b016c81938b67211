//! The files that are about all kinds: `mod.rs`, and the types that kinds share.

use super::{runtime, types};
use crate::{
    model::{Kind, Model},
    output::HEADER,
};

pub(super) fn module(model: &Model<'_>, builtin: bool) -> String {
    let each =
        |line: &dyn Fn(&Kind<'_>) -> String| model.kinds.iter().map(line).collect::<String>();
    let modules = each(&|kind| format!("pub mod {};\n", kind.module));
    let exports =
        each(&|Kind {
                   module,
                   alias,
                   spec,
                   ..
               }| format!("pub use {module}::{{{alias}, {spec}}};\n"));
    let shared = if model.shared.is_empty() {
        ""
    } else {
        "\nmod shared;\npub use shared::*;\n"
    };
    let listing = if builtin {
        let kinds = each(&|kind| format!("    &{}::EMBEDDED,\n", kind.module));
        let visits = each(&|kind| format!("    visitor.visit::<{}>();\n", kind.spec));
        format!(
            "pub(crate) static KINDS: &[&crate::wire::Embedded] = &[\n{kinds}];\n\n\
             /// Runs a visitor with the type of every built-in kind.\n\
             pub fn for_each_kind(visitor: &mut impl crate::kinds::KindVisitor) {{\n{visits}}}\n"
        )
    } else {
        let definitions = each(&|kind| format!("        {}::definition(),\n", kind.alias));
        format!(
            "/// The definition of each kind here, to add to a catalog.\n\
             #[rustfmt::skip]\n\
             pub fn definitions() -> Vec<::cozystack::Definition> {{\n    vec![\n{definitions}    ]\n}}\n"
        )
    };
    format!("{HEADER}\n{modules}\n{exports}{shared}\n{listing}")
}

pub(super) fn shared_module(model: &Model<'_>, builtin: bool) -> String {
    let items = model
        .shared
        .iter()
        .map(|(name, made)| format!("\n{}", types::item(name, made, None, builtin)));
    format!(
        "{HEADER}\nuse {}::wire::prelude::*;\n{}",
        runtime(builtin),
        items.collect::<String>()
    )
}
