//! Findings about how an object was written, which its JSON no longer shows.

use cozystack_models::DynamicApp;
use cozystack_schema::{Definition, Path, Schema, printable};
use serde_json::Value;

use super::document::Document;
use crate::{
    rule_ids,
    spelling::nearest,
    yaml::{Content, Node, Remark, Scalar},
};

/// Every node of an object that has a remark.
fn remarked(document: &Document) -> Vec<(Path, Node, Remark)> {
    let mut found = Vec::new();
    if document.tree.has_remarks {
        document.tree.walk(&document.node, &mut |at, node| {
            found.extend(
                node.remark
                    .map(|remark| (at.iter().cloned().collect(), *node, remark)),
            );
        });
    }
    found.sort_by_key(|(_, node, _)| node.position.offset);
    found
}

pub(crate) fn duplicates(document: &Document) -> Vec<(Path, String)> {
    let describe = |(path, node, remark): (Path, Node, Remark)| match remark {
        Remark::Duplicate { line } => Some((path, duplicate(document.tree.string(node.key), line))),
        _ => None,
    };
    remarked(document)
        .into_iter()
        .filter_map(describe)
        .collect()
}

pub(crate) fn duplicate(key: &str, line: u32) -> String {
    let advice = match key {
        "apiVersion" => "if another object begins here, put a line of `---` before it",
        _ => "remove one",
    };
    let key = printable(key);
    format!(
        "duplicate key `{key}`: it is also on line {line}, and only the last would count; {advice}"
    )
}

/// Where an application probably does not say what its author meant: the rule, path and message.
pub(crate) fn surprises(
    document: &Document,
    definition: &Definition,
    spec: &Value,
) -> Vec<(&'static str, Path, String)> {
    let remarked = remarked(document);
    if remarked.is_empty() {
        return Vec::new();
    }
    let secrets: std::collections::HashSet<_> = definition
        .secrets(spec)
        .into_iter()
        .map(|(path, _)| path)
        .collect();
    let describe = |(path, node, remark): (Path, Node, Remark)| {
        let field = path
            .within_spec()
            .and_then(|path| definition.schema().at(&path));
        let message = match (remark, node.content) {
            (Remark::MergedOver { line }, _) => {
                let message = format!("kubectl lets a merge key replace what stands above it, so line {line} is ignored; put `<<` first in the map");
                return Some((rule_ids::MERGE_ORDER, path, message));
            }
            (Remark::RespelledKey, _) => {
                let key = printable(document.tree.string(node.key));
                format!("kubectl reads this key as `{key}`; put it in quotes to keep it as written")
            }
            (Remark::Tagged, _) => "a leading `!` begins a tag, which kubectl drops from the value; put the value in quotes to keep it".to_owned(),
            (Remark::CutByComment, _) if secrets.contains(&path) => "` #` begins a comment, so the secret ends before it; put the value in quotes if the rest belongs to it".to_owned(),
            (Remark::Respelled, Content::Scalar(scalar, text)) => {
                respelling(scalar, document.tree.string(text), field)?.to_owned()
            }
            _ => return None,
        };
        Some((rule_ids::SCALAR, path, message))
    };
    remarked.into_iter().filter_map(describe).collect()
}

/// The keys that the server drops from the top of an object. Most are a slip of indentation.
pub(crate) fn stray_keys(
    app: &DynamicApp,
    definition: &Definition,
    is_encrypted: bool,
) -> Vec<(&'static str, Path, String)> {
    let describe = |key: &String| {
        let advice = match key.as_str() {
            _ if definition.schema().property(key).is_some() => "indent it under `spec`",
            "name" | "namespace" | "labels" | "annotations" => "indent it under `metadata`",
            _ if nearest(key, ["spec"]).is_some() => "did you mean `spec`?",
            _ => "remove it",
        };
        let message = format!("the server drops a key that stands beside `spec`; {advice}");
        (rule_ids::STRAY_KEY, Path::root().key(key), message)
    };
    // A status shows a read, which has a rule of its own. Kustomize and SOPS take out their keys.
    app.other_keys()
        .keys()
        .filter(|key| *key != "status" && *key != "$patch" && !(is_encrypted && *key == "sops"))
        .map(describe)
        .collect()
}

/// The value may be a secret, so the message describes it and the excerpt shows it.
fn respelling(scalar: Scalar, text: &str, field: Option<&Schema>) -> Option<&'static str> {
    let has_type = |name: &str| {
        field
            .and_then(|f| f.keyword("type"))
            .is_some_and(|t| t == name)
    };
    let is_quantity = field.is_some_and(|field| {
        field.keyword("x-kubernetes-int-or-string").is_some() && field.keyword("pattern").is_some()
    });
    match scalar {
        Scalar::Bool(_) if has_type("boolean") => None,
        Scalar::Bool(_) => Some(
            "kubectl reads an unquoted yes, no, on, off, y or n as a boolean; put it in quotes to keep the word",
        ),
        Scalar::Integer(value) if text.parse().is_ok_and(|decimal: i64| decimal != value) => Some(
            "kubectl reads a number with a leading zero as octal; drop the zero, or put it in quotes to keep the text",
        ),
        _ if has_type("integer") || has_type("number") || is_quantity => None,
        _ => Some(
            "kubectl reads this as a number, and writes it back in another spelling; put it in quotes to keep the text",
        ),
    }
}
