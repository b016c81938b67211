//! The members that a map ends up with, after merge keys and repeated keys.

use super::{
    problem::Problem,
    tree::{Content, Node, Remark, Span, Tree},
};

/// Stands for the key `<<`, which is no string.
pub(super) const MERGE_KEY: Span = Span {
    start: u32::MAX,
    end: u32::MAX,
};

/// Adds a map's members to the tree, sorted by key.
///
/// kubectl lets whatever comes later win, so a merge key also replaces the members above it.
pub(super) fn append(tree: &mut Tree, written: &[Node], text: &str) -> Result<(), Problem> {
    let mut members = Vec::with_capacity(written.len());
    for member in written {
        if member.key == MERGE_KEY {
            for map in merged_maps(tree, member, text)?.iter().rev() {
                members.extend(tree.children(map).iter().map(|node| (*node, true)));
            }
        } else {
            members.push((*member, false));
        }
    }
    let Tree {
        nodes,
        strings,
        has_remarks,
    } = tree;
    let key = |node: &Node| &strings[node.key.range()];
    members.sort_by(|a, b| key(&a.0).cmp(key(&b.0)));
    for rivals in members.chunk_by(|a, b| key(&a.0) == key(&b.0)) {
        let (mut winner, is_merged) = rivals[rivals.len() - 1];
        let mut own = rivals.iter().filter(|(_, is_merged)| !is_merged);
        let line = own.next().map(|(first, _)| first.position.line);
        winner.remark = match (line, own.next()) {
            (Some(line), Some(_)) => Some(Remark::Duplicate { line }),
            (Some(line), None) if is_merged => Some(Remark::MergedOver { line }),
            _ => winner.remark,
        };
        *has_remarks |= winner.remark.is_some();
        nodes.push(winner);
    }
    Ok(())
}

fn merged_maps<'a>(tree: &'a Tree, merge: &'a Node, text: &str) -> Result<&'a [Node], Problem> {
    let is_alias = text[merge.written.range()].starts_with('*');
    let maps = match merge.content {
        Content::List(_) if !is_alias => tree.children(merge),
        _ => std::slice::from_ref(merge),
    };
    if maps
        .iter()
        .all(|map| matches!(map.content, Content::Map(_)))
    {
        return Ok(maps);
    }
    let message = "`<<` merges a map, or a list of maps that is written in place; give it one";
    Err(Problem::syntax(merge.position, message))
}
