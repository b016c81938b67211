//! What a server-side apply would make of an object, where the server cannot be asked.

use serde_json::{Map, Value};

use super::set::{Item, applied_by, fields_of_others, is_member, to_tree};

/// The trees of the fields that we own, and that all other managers own. Null where there are none.
#[derive(Clone, Copy)]
struct Owners<'a> {
    ours: &'a Value,
    theirs: &'a Value,
}

/// [`merge`], with the managers that the object has.
pub(crate) fn estimate(live: &Value, manifest: &Value, manager: &str) -> Value {
    let ours = applied_by(live, manager).unwrap_or(&Value::Null);
    merge(
        live,
        manifest,
        ours,
        &to_tree(&fields_of_others(live, manager)),
    )
}

/// Lays the manifest over the live object, and drops what only we owned and the manifest lacks. The
/// server has yet to fill in its defaults.
pub(super) fn merge(live: &Value, manifest: &Value, ours: &Value, theirs: &Value) -> Value {
    live.as_object().map_or(Value::Null, |live| {
        merge_map(live, manifest, Owners { ours, theirs })
    })
}

/// Null stands for a value that is absent, on either side and in the result.
fn merge_value(live: &Value, wanted: &Value, owners: Owners<'_>) -> Value {
    let has_children = |node: &Value| node.as_object().is_some_and(|it| !it.is_empty());
    let is_only_ours = is_member(owners.ours) && owners.theirs.is_null();
    match (live, wanted) {
        (_, Value::Null) if owners.ours.is_null() => live.clone(),
        _ if is_only_ours && !has_children(owners.ours) => wanted.clone(),
        (_, Value::Null) if is_only_ours => Value::Null,
        (Value::Object(live), Value::Object(_) | Value::Null) => merge_map(live, wanted, owners),
        (Value::Array(live), Value::Array(_) | Value::Null)
            if has_children(owners.ours) || has_children(owners.theirs) =>
        {
            merge_list(live, wanted.as_array().map_or(&[], Vec::as_slice), owners)
        }
        (_, Value::Null) => live.clone(),
        _ => wanted.clone(),
    }
}

fn merge_map(live: &Map<String, Value>, wanted: &Value, owners: Owners<'_>) -> Value {
    let mut merged = wanted.as_object().cloned().unwrap_or_default();
    for (key, member) in live {
        let step = format!("f:{key}");
        let owners = Owners {
            ours: &owners.ours[&step],
            theirs: &owners.theirs[&step],
        };
        match merge_value(member, &wanted[key], owners) {
            Value::Null if !member.is_null() => merged.remove(key),
            value => merged.insert(key.clone(), value),
        };
    }
    match merged.is_empty() && wanted.is_null() {
        true => Value::Null,
        false => merged.into(),
    }
}

/// The manifest's items come in its order, each after the foreign ones that stood before it.
fn merge_list(live: &[Value], wanted: &[Value], owners: Owners<'_>) -> Value {
    let [ours, theirs] = [owners.ours, owners.theirs].map(Item::all_below);
    let owners_of = |item: &Value| {
        let [ours, theirs] = [&ours, &theirs].map(|items| {
            let found = items.iter().find(|(name, _)| name.names(item));
            found.map_or(&Value::Null, |(_, node)| *node)
        });
        Owners { ours, theirs }
    };
    let is_same = |live: &Value, wanted: &Value| match ours.iter().chain(&theirs).next() {
        // A key that the manifest leaves out has a default, as a port's protocol has.
        Some((Item::Keys(keys), _)) => keys
            .keys()
            .all(|key| wanted[key].is_null() || wanted[key] == live[key]),
        _ => live == wanted,
    };
    let mut rest: Vec<_> = live.iter().enumerate().collect();
    let mut take = |wanted: &Value| {
        let found = rest.iter().position(|(_, live)| is_same(live, wanted));
        found.map(|index| rest.remove(index))
    };
    let pairs: Vec<_> = wanted.iter().map(|wanted| (take(wanted), wanted)).collect();
    rest.retain(|(_, item)| !is_member(owners_of(item).ours) || is_member(owners_of(item).theirs));
    let (mut merged, mut rest) = (Vec::new(), rest.into_iter().peekable());
    for (found, wanted) in pairs {
        let Some((position, live)) = found else {
            merged.push(wanted.clone());
            continue;
        };
        while let Some((_, foreign)) = rest.next_if(|(earlier, _)| *earlier < position) {
            merged.push(foreign.clone());
        }
        merged.push(merge_value(live, wanted, owners_of(live)));
    }
    merged.extend(rest.map(|(_, foreign)| foreign.clone()));
    merged.into()
}
