//! The schema of a generated type, as a field of a user's own CRD.

use std::collections::BTreeMap;

use cozystack_schema::{PathPattern, Schema};
use serde_json::Value;

use super::decode::Wire;

/// A whole spec also gets its fields' descriptions and patterns.
pub fn json_schema<T: Wire>() -> schemars::Schema {
    let mut schema = T::schema();
    if let Some(kind) = T::spec_of() {
        let definitions = kind.definitions().iter().map(|(_, definition)| definition);
        let fields = definitions.clone().flat_map(|each| each.fields());
        let mut descriptions: BTreeMap<_, _> = fields
            .filter_map(|field| Some((field.path.to_string(), field.description?)))
            .collect();
        descriptions.extend(kind.newest().description().map(|own| (String::new(), own)));
        let served: Vec<_> = definitions.map(|each| each.schema()).collect();
        annotate(&mut schema, &served, &PathPattern::default(), &descriptions);
    }
    schema.try_into().unwrap_or_default()
}

/// `served` is this node in each release that has it. A pattern stays only if all of them state
/// it, so that the CRD refuses nothing that some release takes.
fn annotate(
    node: &mut Value,
    served: &[&Schema],
    at: &PathPattern,
    descriptions: &BTreeMap<String, String>,
) {
    if let Some(description) = descriptions.get(&at.to_string()) {
        node["description"] = description.as_str().into();
    }
    let mut patterns = served.iter().map(|each| each.keyword("pattern"));
    if let Some(Some(pattern)) = patterns.next()
        && patterns.all(|other| other == Some(pattern))
    {
        node["pattern"] = pattern.clone();
    }
    let below = |child: &mut Value, step: &dyn Fn(&Schema) -> Option<&Schema>, at: PathPattern| {
        let served: Vec<_> = served.iter().filter_map(|each| step(each)).collect();
        annotate(child, &served, &at, descriptions);
    };
    let members = node.get_mut("properties").and_then(Value::as_object_mut);
    for (key, member) in members.into_iter().flatten() {
        below(member, &|each| each.property(key), at.clone().key(key));
    }
    if let Some(entry) = node.get_mut("additionalProperties") {
        below(entry, &Schema::entries, at.clone().any_key());
    }
    if let Some(item) = node.get_mut("items") {
        below(item, &Schema::items, at.clone().any_index());
    }
}
