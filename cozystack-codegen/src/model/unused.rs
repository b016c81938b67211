//! Finds overlay entries that match nothing, since a misspelt one would silently lose its marks.

use std::collections::BTreeMap;

use cozystack_schema::{PathPattern, Schema, Shape};

use super::items::{Kind, Types};
use crate::{Error, overlay::TypeOverlay};

pub(super) fn check_fields(kind: &Kind<'_>) -> Result<(), Error> {
    let mut nodes = BTreeMap::new();
    for (_, definition) in &kind.versions {
        index(definition.schema(), PathPattern::default(), &mut nodes);
    }
    let is_free_form = |node: &Schema| {
        node.shape() == Shape::Object && node.properties().len() == 0 && node.entries().is_none()
    };
    let is_inside_free_form = |text: &str| {
        let mut nodes = nodes.iter();
        nodes.any(|(known, node)| is_free_form(node) && is_below(text, known))
    };
    let unmatched = |pattern, reason| Err(Error::field(kind.newest().kind(), pattern, reason));
    for (text, (pattern, entry)) in &kind.overlay.fields {
        // A secret may be named inside an object that the schema does not describe.
        let is_bare_secret = entry.sensitive.is_some() && entry.doc.is_none();
        if !(nodes.contains_key(text) || is_bare_secret && is_inside_free_form(text)) {
            return unmatched(pattern, "the overlay's entry matches no field");
        }
    }
    for pattern in kind.overlay.facts.paths() {
        let text = pattern.to_string();
        // A fact may name one key of a map, or one item of a list.
        let is_known = nodes.contains_key(&text)
            || is_inside_free_form(&text)
            || text.parse().is_ok_and(|path| {
                let mut definitions = kind.versions.iter();
                definitions.any(|(_, definition)| definition.schema().at(&path).is_some())
            });
        if !is_known {
            return unmatched(
                pattern,
                "a fact in the overlay names it, but no release has such a field",
            );
        }
    }
    Ok(())
}

pub(super) fn is_below(pattern: &str, above: &str) -> bool {
    pattern
        .strip_prefix(above)
        .is_some_and(|rest| above.is_empty() || rest.starts_with(['.', '[']))
}

pub(super) fn check_types(
    owner: &str,
    described: &BTreeMap<String, TypeOverlay>,
    types: &Types,
) -> Result<(), Error> {
    for (name, overlay) in described {
        let Some(made) = types.get(name) else {
            return Err(Error::field(
                owner,
                "",
                format!("no field has the overlay's type {name}"),
            ));
        };
        if let Some(key) = overlay
            .fields
            .keys()
            .find(|key| made.fields.iter().all(|field| field.key != **key))
        {
            return Err(Error::field(
                owner,
                "",
                format!("the overlay's {name}.{key} matches no field"),
            ));
        }
    }
    Ok(())
}

fn index<'a>(node: &'a Schema, at: PathPattern, nodes: &mut BTreeMap<String, &'a Schema>) {
    for (name, property) in node.properties() {
        index(property, at.clone().key(name), nodes);
    }
    node.entries()
        .inspect(|entries| index(entries, at.clone().any_key(), nodes));
    node.items()
        .inspect(|items| index(items, at.clone().any_index(), nodes));
    nodes.insert(at.to_string(), node);
}
