//! A ConfigMap inventory's format: one key `namespace_name_group_kind` for each object, with no value.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::ConfigMap;

use crate::{Error, sync::key::Key};

const LONGEST_KEY: usize = 253;

pub(super) fn encode(key: &Key) -> String {
    let name = key.name.replace(':', "__");
    format!("{}_{name}_{}_{}", key.namespace, key.group, key.kind)
}

fn decode(text: &str) -> Option<Key> {
    let (namespace, rest) = text.split_once('_')?;
    let (rest, kind) = rest.rsplit_once('_')?;
    let (name, group) = rest.rsplit_once('_')?;
    let name = name.replace("__", ":");
    let is_whole = !kind.is_empty() && !name.is_empty() && !name.contains('_');
    is_whole.then(|| Key::new(group, kind, namespace, &name))
}

pub(super) fn can_record(key: &Key) -> bool {
    let text = encode(key);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    text.len() <= LONGEST_KEY && text.chars().all(is_allowed) && decode(&text).as_ref() == Some(key)
}

pub(super) fn keys_of(stored: &ConfigMap) -> Result<BTreeSet<Key>, Error> {
    let refuse = |text: &String| {
        Error::Argument(format!(
            "its key {text:?} is not `namespace_name_group_kind`; mend it, or name another ConfigMap"
        ))
    };
    if let Some((text, _)) = stored.binary_data.iter().flatten().next() {
        return Err(refuse(text));
    }
    let entries = stored.data.iter().flatten();
    let keys = entries.map(|(text, _)| decode(text).ok_or_else(|| refuse(text)));
    keys.collect()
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
            let text: String = (0..length).map(letter).collect();
            if let Some(key) = decode(&text) {
                assert_eq!(encode(&key), text);
                decoded += 1;
            }
        }
        assert!(decoded > 100);
    }

    #[test]
    fn a_name_that_would_not_come_back_is_refused() {
        for name in ["a_b", "a__b", "a b", "é", &"a".repeat(250)] {
            assert!(!can_record(&Key::new("", "Role", "n", name)), "{name}");
        }
    }
}
