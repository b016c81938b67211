//! A ConfigMap inventory's format: one key `namespace_name_group_kind` for each object, with no value.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::ConfigMap;

use super::lease::Lease;
use crate::{Error, KIND_LABEL, sync::key::Key, write::OWNING_INVENTORY};

const LONGEST_KEY: usize = 253;
/// etcd takes 1.5 MiB by default. The server's own limit on a ConfigMap counts only the values.
const MOST_BYTES: usize = 1_500_000;
/// What Protobuf adds to each key, at most.
const BYTES_PER_ENTRY: usize = 8;

/// What an inventory's ConfigMap holds.
#[derive(Default)]
pub(crate) struct Entries {
    pub(crate) keys: BTreeSet<Key>,
    pub(crate) exists: bool,
    /// Its `resourceVersion`, or `""` if it does not exist. `None` if it is locked, since then the
    /// set may change while the ConfigMap does not.
    pub(crate) version: Option<String>,
}

impl Entries {
    /// Fails with [`Error::Argument`] if the ConfigMap is anything but an inventory.
    pub(super) fn of(stored: &ConfigMap) -> Result<Self, Error> {
        let refuse = |why: String| {
            Error::Argument(format!(
                "{why}, so this ConfigMap is no inventory; name another"
            ))
        };
        if stored.binary_data.iter().any(|all| !all.is_empty()) {
            return Err(refuse("it has `binaryData`".to_owned()));
        }
        let entry = |(text, value): (&String, &String)| match decode(text) {
            Some(key) if value.is_empty() => Ok(key),
            Some(_) => Err(refuse(format!("its key {text:?} has a value"))),
            None => Err(refuse(format!(
                "its key {text:?} is not `namespace_name_group_kind`"
            ))),
        };
        let keys: BTreeSet<_> = stored
            .data
            .iter()
            .flatten()
            .map(entry)
            .collect::<Result<_, _>>()?;
        if keys.is_empty() && has_an_owner(stored) {
            return Err(refuse(
                "it belongs to an application, a controller or another set".to_owned(),
            ));
        }
        let version = stored.metadata.resource_version.clone();
        Ok(Self {
            keys,
            exists: version.is_some(),
            version: Lease::of(stored)
                .is_none()
                .then(|| version.unwrap_or_default()),
        })
    }
}

fn has_an_owner(stored: &ConfigMap) -> bool {
    let metadata = &stored.metadata;
    let mut keys = metadata
        .labels
        .iter()
        .chain(&metadata.annotations)
        .flat_map(|all| all.keys());
    metadata.owner_references.iter().any(|all| !all.is_empty())
        || keys.any(|key| {
            [KIND_LABEL, OWNING_INVENTORY, "meta.helm.sh/release-name"].contains(&key.as_str())
        })
}

/// Whether etcd would store a ConfigMap with these keys.
pub(crate) fn fit_in_a_config_map<'a>(keys: impl Iterator<Item = &'a Key>) -> bool {
    keys.map(|key| encode(key).len() + BYTES_PER_ENTRY)
        .sum::<usize>()
        <= MOST_BYTES
}

pub(super) fn encode(key: &Key) -> String {
    let name = key.name.replace(':', "__");
    format!("{}_{name}_{}_{}", key.namespace, key.group, key.kind)
}

fn decode(text: &str) -> Option<Key> {
    let (namespace, rest) = text.split_once('_')?;
    let (rest, kind) = rest.rsplit_once('_')?;
    let (name, group) = rest.rsplit_once('_')?;
    let name = name.replace("__", ":");
    // A setting such as `AWS_S3_BUCKET_NAME` has three underscores too.
    let is_lower = |text: &str| !text.contains(|c: char| c.is_ascii_uppercase());
    let is_kind = kind.starts_with(|c: char| c.is_ascii_uppercase() || group.contains('.'));
    let is_whole = is_kind
        && is_lower(namespace)
        && is_lower(group)
        && !name.is_empty()
        && !name.contains('_');
    is_whole.then(|| Key::new(group, kind, namespace, &name))
}

pub(super) fn can_record(key: &Key) -> bool {
    let text = encode(key);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    text.len() <= LONGEST_KEY && text.chars().all(is_allowed) && decode(&text).as_ref() == Some(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_format_of_go_kubernetes() {
        let rbac = "rbac.authorization.k8s.io";
        for (key, text) in [
            (Key::new("", "ConfigMap", "a", "b.c"), "a_b.c__ConfigMap"),
            (
                Key::new("apps", "Deployment", "a", "b"),
                "a_b_apps_Deployment",
            ),
            (Key::new("", "Namespace", "", "a"), "_a__Namespace"),
            (
                Key::new(rbac, "ClusterRole", "", "system:a"),
                "_system__a_rbac.authorization.k8s.io_ClusterRole",
            ),
        ] {
            assert_eq!((encode(&key).as_str(), decode(text)), (text, Some(key)));
        }
    }

    #[test]
    fn whatever_decodes_encodes_to_the_same_text() {
        let mut decoded = 0;
        for (length, bits) in (0..12).flat_map(|n| (0..1 << n).map(move |bits| (n, bits))) {
            let letter = |place| if bits >> place & 1 == 1 { '_' } else { 'a' };
            let text: String = (0..length).map(letter).chain("_Kind".chars()).collect();
            if let Some(key) = decode(&text) {
                assert_eq!(encode(&key), text);
                decoded += 1;
            }
        }
        assert!(decoded > 100);
    }

    #[test]
    fn a_setting_is_no_key() {
        for text in [
            "AWS_S3_BUCKET_NAME",
            "aws_s3_bucket_name",
            "My_App_Log_Level",
            "a_b",
        ] {
            assert_eq!(decode(text), None, "{text}");
        }
    }

    #[test]
    fn a_name_that_would_not_come_back_is_refused() {
        for name in ["a_b", "a__b", "a b", "é", &"a".repeat(250)] {
            assert!(!can_record(&Key::new("", "Role", "n", name)), "{name}");
        }
    }
}
