//! Turns any text into Rust names that compile and do not clash.

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl",
    "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// What a generated module imports, or takes from Rust's prelude.
const RESERVED_TYPES: &[&str] = &[
    "App",
    "Box",
    "Embedded",
    "Field",
    "IntOrString",
    "Map",
    "Mark",
    "Object",
    "Option",
    "Quantity",
    "Release",
    "Result",
    "Self",
    "Sensitive",
    "Spec",
    "String",
    "Value",
    "Vec",
    "When",
];

/// Lower-case words joined by `_`, in ASCII. It may be empty, a keyword, or begin with a digit.
pub(crate) fn words(text: &str) -> String {
    let ascii = text.replace(|c: char| !c.is_ascii_alphanumeric(), " ");
    // Without this, the plural of an acronym splits as `i_ps`.
    ascii
        .replace("IPs", "Ips")
        .replace("IDs", "Ids")
        .replace("DNs", "Dns")
        .replace("CIDRs", "Cidrs")
        .to_snake_case()
}

/// Makes [`words`] usable as a field, module or constant.
pub(crate) fn escape(words: &str) -> String {
    if words.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{words}")
    } else if KEYWORDS.contains(&words) || words == "unknown" {
        format!("{words}_")
    } else {
        words.to_owned()
    }
}

pub(crate) fn type_name(text: &str) -> String {
    let name = words(text).to_upper_camel_case();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name
    } else {
        format!("Item{name}")
    }
}

pub(crate) fn is_type_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !RESERVED_TYPES.contains(&name)
}

/// Hands out each name once.
#[derive(Default)]
pub(crate) struct Names(BTreeSet<String>);

impl Names {
    /// For types: what a module imports is taken already, and so are these.
    pub(crate) fn of_types<'a>(taken: impl Iterator<Item = &'a String>) -> Self {
        let reserved = RESERVED_TYPES.iter().map(|name| (*name).to_owned());
        Self(reserved.chain(taken.cloned()).collect())
    }

    pub(crate) fn is_free(&self, name: &str) -> bool {
        !self.0.contains(name)
    }

    /// The wanted name, or else that name with the lowest number that is free.
    pub(crate) fn claim(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{wanted}{separator}{number}");
        }
        name
    }

    /// Distinct [`words`] for each text. One that is spelt that way already keeps its spelling.
    pub(crate) fn assign(texts: &[&str], if_empty: &str) -> Vec<String> {
        let wanted: Vec<_> = texts.iter().map(|text| words(text)).collect();
        let mut order: Vec<_> = (0..texts.len()).collect();
        order.sort_by_key(|&index| wanted[index] != texts[index] || wanted[index].is_empty());
        let (mut names, mut assigned) = (Self::default(), wanted.clone());
        for index in order {
            let stem = if wanted[index].is_empty() {
                if_empty
            } else {
                &wanted[index]
            };
            assigned[index] = names.claim(stem, "_");
        }
        assigned
    }
}
