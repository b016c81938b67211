//! The files that are about all kinds: `mod.rs`, and the types that kinds share.

use super::types;
use crate::{
    model::{Kind, Model},
    output::HEADER,
    source::Endpoint,
    target::Target,
};

/// A program uses few of its models, and its own formatter settings must not make them stale.
const THIRD_PARTY_PREAMBLE: &str = "//! Typed models of Cozystack kinds.\n\
    #![allow(dead_code, unused_imports, clippy::module_inception, clippy::upper_case_acronyms)]\n\
    #![cfg_attr(rustfmt, rustfmt::skip)]\n\n";

pub(super) fn module(model: &Model<'_>, target: Target) -> String {
    let each =
        |line: &dyn Fn(&Kind<'_>) -> String| model.kinds.iter().map(line).collect::<String>();
    let modules = each(&|kind| format!("pub mod {};\n", kind.module));
    let exports = each(&exports);
    let shared = if model.shared.is_empty() {
        ""
    } else {
        "\nmod shared;\npub use shared::*;\n"
    };
    let (preamble, listing) = match target {
        Target::Platform => {
            let schemas = each(&crd_schema);
            let listing = format!(
                "\n/// Each kind's `apiVersion`, kind and plural, and the schema of its object.\n\
                 #[rustfmt::skip]\npub(super) static SCHEMAS: &[([&str; 3], &str)] = &[\n{schemas}];\n"
            );
            ("", listing)
        }
        Target::Builtin => {
            let kinds = each(&|kind| format!("    &{}::EMBEDDED,\n", kind.module));
            let visits = each(&|kind| format!("    visitor.visit::<{}>();\n", kind.root));
            let listing = format!(
                "\npub(crate) static KINDS: &[&crate::wire::Embedded] = &[\n{kinds}];\n\n\
                 /// Runs a visitor with the type of every built-in kind.\n\
                 pub fn for_each_kind(visitor: &mut impl crate::kinds::KindVisitor) {{\n{visits}}}\n"
            );
            ("", listing)
        }
        Target::ThirdParty => {
            let definitions = each(&|kind| format!("        {}::definition(),\n", kind.alias));
            let listing = format!(
                "\n/// The definition of each kind here, to add to a catalog.\n\
                 pub fn definitions() -> Vec<::cozystack::Definition> {{\n    vec![\n{definitions}    ]\n}}\n"
            );
            (THIRD_PARTY_PREAMBLE, listing)
        }
    };
    format!("{HEADER}\n{preamble}{modules}\n{exports}{shared}{listing}")
}

fn crd_schema(kind: &Kind<'_>) -> String {
    let Some(Endpoint { group, version, .. }) = &kind.source.endpoint else {
        return String::new();
    };
    let api_version = format!("{group}/{version}");
    let names = [&api_version, kind.newest().kind(), kind.newest().plural()];
    format!(
        "    ({names:?}, include_str!(\"schemas/{}.json\")),\n",
        kind.module
    )
}

/// The kind, with the types of its spec and status.
fn exports(kind: &Kind<'_>) -> String {
    let mut names = vec![kind.alias.as_str()];
    match kind.source.endpoint {
        Some(_) => names.extend(
            kind.types[&kind.root]
                .fields
                .iter()
                .map(|field| field.rust_type.as_str()),
        ),
        None => names.push(&kind.root),
    }
    names.retain(|name| *name == kind.alias || kind.types.contains_key(*name));
    format!("pub use {}::{{{}}};\n", kind.module, names.join(", "))
}

pub(super) fn shared_module(model: &Model<'_>, target: Target) -> String {
    let items = model
        .shared
        .iter()
        .map(|(name, made)| format!("\n{}", types::item(name, made, None, target)));
    format!(
        "{HEADER}\nuse {}::wire::prelude::*;\n{}",
        target.runtime(),
        items.collect::<String>()
    )
}
