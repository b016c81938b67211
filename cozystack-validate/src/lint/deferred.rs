//! Values that Flux fills in or SOPS decrypts after the lint.

use std::sync::LazyLock;

use cozystack_models::DynamicApp;
use cozystack_schema::{Path, PathPattern};
use regex::Regex;
use serde_json::Value;

use super::document::Document;
use crate::{common::secrets, yaml::Content};

const SUBSTITUTE: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// `$${VAR}` is Flux's way to write the text itself.
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(^|[^$])\$\{#?[A-Za-z_][^}]*\}").expect("a valid pattern"));

/// Without its `sops` block, ciphertext cannot be decrypted and would be stored.
pub(crate) fn is_encrypted(document: &Document) -> bool {
    let sops = document.tree.member(&document.node, "sops");
    sops.is_some_and(|sops| matches!(sops.content, Content::Map(_)))
}

/// The paths of an object whose key or value is not known yet.
pub(crate) fn paths(document: &Document) -> Vec<PathPattern> {
    let tree = &document.tree;
    let is_encrypted = is_encrypted(document);
    let has_variables = tree.strings.contains("${")
        && ["annotations", "labels"]
            .iter()
            .all(|map| document.text_at(&["metadata", map, SUBSTITUTE]) != Some("disabled"));
    let mut paths = Vec::new();
    if is_encrypted || has_variables {
        let comes_later = |text: &str| {
            is_encrypted && secrets::is_encrypted(text) || has_variables && has_variable(text)
        };
        tree.walk(&document.node, &mut |at, node| {
            if comes_later(tree.string(node.key))
                || matches!(node.content, Content::Scalar(_, text) if comes_later(tree.string(text)))
            {
                paths.push(at.iter().cloned().collect::<Path>().into());
            }
        });
    }
    paths
}

/// The name and the namespace, if Flux fills them in. A kustomization may have put them there.
pub(crate) fn in_identity(app: &DynamicApp) -> Vec<PathPattern> {
    let identity = [
        ("name", &app.metadata.name),
        ("namespace", &app.metadata.namespace),
    ];
    let unknown = identity
        .into_iter()
        .filter(|(_, text)| text.as_deref().is_some_and(has_variable));
    unknown
        .map(|(key, _)| PathPattern::default().key("metadata").key(key))
        .collect()
}

/// The variables of a spec that was cut out of something else.
pub(crate) fn in_spec(spec: &Value) -> Vec<PathPattern> {
    let (mut paths, mut pending) = (Vec::new(), vec![(Path::spec(), spec)]);
    while let Some((path, value)) = pending.pop() {
        match value {
            Value::String(text) if has_variable(text) => paths.push(path.into()),
            Value::Array(items) => {
                pending.extend(
                    items
                        .iter()
                        .enumerate()
                        .map(|(index, item)| (path.clone().index(index), item)),
                );
            }
            Value::Object(members) => {
                pending.extend(
                    members
                        .iter()
                        .map(|(key, member)| (path.clone().key(key), member)),
                );
            }
            _ => {}
        }
    }
    paths
}

fn has_variable(text: &str) -> bool {
    text.contains("${") && VARIABLE.is_match(text)
}
