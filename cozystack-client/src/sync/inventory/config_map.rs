//! The ConfigMap store: one key `namespace_name_group_kind` for each object, with no value.

use std::collections::BTreeSet;

use http::Method;
use k8s_openapi::api::core::v1::ConfigMap;
use serde_json::json;

use crate::{
    Error, ObjectId,
    sync::{Syncer, key::Key},
    transport::{Request, Url},
};

const LONGEST_KEY: usize = 253;
/// How often another writer may get in between a read and its write.
const ATTEMPTS: usize = 5;

fn encode(key: &Key) -> String {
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

fn keys_of(stored: &ConfigMap) -> Result<BTreeSet<Key>, Error> {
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

impl Syncer {
    pub(super) async fn listed_in_config_map(&self) -> Result<BTreeSet<Key>, Error> {
        keys_of(&self.read_config_map().await?.unwrap_or_default())
    }

    /// Adds and removes entries, and keeps those that another sync has added meanwhile.
    pub(in crate::sync) async fn record(&self, add: &[Key], remove: &[Key]) -> Result<(), Error> {
        for _ in 0..ATTEMPTS {
            match self.record_once(add, remove).await {
                Err(Error::Conflict { .. } | Error::AlreadyExists { .. }) => {}
                outcome => return outcome,
            }
        }
        Err(Error::conflict(&self.config_map_id()))
    }

    async fn record_once(&self, add: &[Key], remove: &[Key]) -> Result<(), Error> {
        let before = self.read_config_map().await?;
        let mut after = before.clone().unwrap_or_default();
        let listed = keys_of(&after)?;
        let is_added = add.iter().all(|key| listed.contains(key));
        if is_added && !remove.iter().any(|key| listed.contains(key)) {
            return Ok(());
        }
        after.metadata.name = Some(self.inventory.name.clone());
        let data = after.data.get_or_insert_default();
        for key in add {
            data.entry(encode(key)).or_default();
        }
        for key in remove {
            data.remove(&encode(key));
        }
        let request = match before {
            Some(_) => Request::new(Method::PUT, self.config_map_url()?),
            None => Request::new(Method::POST, self.config_maps()?),
        };
        // A repeat of a write that was stored meets a conflict, and the next read settles it.
        self.send_for_config_map(request.json(&json!(after))).await
    }

    /// Deletes the ConfigMap, unless another sync has added to it meanwhile.
    pub(in crate::sync) async fn remove_config_map(&self, known: &[Key]) -> Result<(), Error> {
        let Some(stored) = self.read_config_map().await? else {
            return Ok(());
        };
        if !keys_of(&stored)?.is_subset(&known.iter().cloned().collect()) {
            return self.record(&[], known).await;
        }
        let options =
            json!({"preconditions": {"resourceVersion": stored.metadata.resource_version}});
        let request = Request::new(Method::DELETE, self.config_map_url()?).json(&options);
        match self.send_for_config_map(request).await {
            Err(Error::NotFound { .. }) => Ok(()),
            outcome => outcome,
        }
    }

    /// Creates the ConfigMap's namespace, as go-kubernetes does. It is not part of the set.
    pub(in crate::sync) async fn create_inventory_namespace(&self) -> Result<(), Error> {
        let name = &self.inventory.namespace;
        let body = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
        let request = Request::new(Method::POST, Url::collection("v1", None, "namespaces")?);
        match self
            .transport()
            .send(&request.json(&body).repeatable())
            .await
        {
            Err(failure) if failure.code() != Some(409) => {
                Err(failure.about(&ObjectId::new("Namespace", "", name)))
            }
            _ => Ok(()),
        }
    }

    async fn read_config_map(&self) -> Result<Option<ConfigMap>, Error> {
        let (url, id) = (self.config_map_url()?, self.config_map_id());
        self.transport().get(url, &id).await
    }

    async fn send_for_config_map(&self, request: Request) -> Result<(), Error> {
        let answer = self.transport().send(&request.repeatable()).await;
        answer
            .map(drop)
            .map_err(|failure| failure.about(&self.config_map_id()))
    }

    fn config_maps(&self) -> Result<Url, Error> {
        Url::collection("v1", Some(&self.inventory.namespace), "configmaps")
    }

    fn config_map_url(&self) -> Result<Url, Error> {
        self.config_maps()?.join(&self.inventory.name)
    }

    fn config_map_id(&self) -> ObjectId {
        ObjectId::new("ConfigMap", &self.inventory.namespace, &self.inventory.name)
    }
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
