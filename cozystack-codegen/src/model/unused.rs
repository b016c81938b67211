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
    for (text, (pattern, entry)) in &kind.overlay.fields {
        // A secret may be named inside an object that the schema does not describe.
        let inside_free_form = || {
            let above =
                |(known, node): (&String, &&Schema)| is_free_form(node) && is_below(text, known);
            entry.sensitive.is_some() && entry.doc.is_none() && nodes.iter().any(above)
        };
        if !nodes.contains_key(text) && !inside_free_form() {
            return Err(Error::field(
                kind.newest().kind(),
                pattern,
                "the overlay's entry matches no field",
            ));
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
