//! Tells what a file in a folder was meant to be, when it does not read as objects.

use std::sync::LazyLock;

use cozystack_schema::Catalog;
use regex::Regex;

use super::file::File;
use crate::yaml::{Content, Node, Tree};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meant {
    /// Such as `package.json`, a playbook or a chart's values.
    NoManifest,
    OtherManifest,
    Cozystack,
}

static COZYSTACK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)apiVersion[^a-z\n]+[a-z.-]*cozystack|apps\.cozystack\.io/(v1|application)")
        .expect("a valid pattern")
});

pub(crate) fn meant(file: &File, catalog: &Catalog) -> Meant {
    let each = file.roots().map(|(chunk, root)| match root {
        Some((tree, root)) if !matches!(root.content, Content::Scalar(..)) => {
            let items = tree.member(&root, "items").unwrap_or(&root);
            let is_list = matches!(items.content, Content::List(_));
            let items = tree.children(items).iter().filter(|_| is_list);
            let is_ours = items
                .chain([&root])
                .any(|node| is_ours(&tree, node, catalog));
            if is_ours {
                Meant::Cozystack
            } else {
                Meant::NoManifest
            }
        }
        _ => of_text(&file.source.text[chunk.start.offset as usize..chunk.end]),
    });
    let unread = file.source.too_large.then_some(Meant::Cozystack);
    each.chain(unread).max().unwrap_or(Meant::NoManifest)
}

/// It names one of our groups at its top, or one of our kinds and no group.
fn is_ours(tree: &Tree, node: &Node, catalog: &Catalog) -> bool {
    let names_our_group = |member: &Node| {
        tree.string(member.key).eq_ignore_ascii_case("apiVersion")
            && matches!(member.content, Content::Scalar(_, text) if tree.string(text).contains("cozystack"))
    };
    tree.children(node).iter().any(names_our_group)
        || tree.text(node, "apiVersion").is_none()
            && tree.member(node, "metadata").is_some()
            && tree
                .text(node, "kind")
                .is_some_and(|kind| catalog.get(kind).is_some())
}

fn of_text(text: &str) -> Meant {
    // UTF-16 with no byte-order mark has a NUL beside each letter.
    let text = text.replace('\0', "");
    let has_key = |key| text.lines().any(|line| line.starts_with(key));
    if COZYSTACK.is_match(&text) {
        Meant::Cozystack
    } else if has_key("apiVersion:") && has_key("kind:") {
        Meant::OtherManifest
    } else {
        Meant::NoManifest
    }
}
