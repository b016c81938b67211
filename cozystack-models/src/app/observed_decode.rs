use std::{borrow::Cow, fmt, marker::PhantomData, sync::OnceLock};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};

use super::observed::Observed;
use crate::{API_VERSION, Application, UnknownKeys, raw_json::RawJson, wire::Key};

impl<'de, K: Application> Deserialize<'de> for Observed<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObservedVisitor(PhantomData))
    }
}

struct ObservedVisitor<K>(PhantomData<K>);

impl<'de, K: Application> Visitor<'de> for ObservedVisitor<K> {
    type Value = Observed<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a Cozystack application")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Observed<K>, A::Error> {
        let own_kind = K::embedded().map(|embedded| embedded.names[0]);
        let mut kind = Cow::Borrowed(own_kind.unwrap_or_default());
        let (mut metadata, mut other_keys) = (None, UnknownKeys::default());
        let (mut spec, mut status) = (Cow::Borrowed("null"), Cow::Borrowed(""));
        while let Some(Key(key)) = access.next_key()? {
            match &*key {
                "apiVersion" => expect("apiVersion", API_VERSION, access.next_value()?)?,
                "kind" => match own_kind {
                    Some(kind) => expect("kind", kind, access.next_value()?)?,
                    None => kind = Cow::Owned(access.next_value()?),
                },
                "metadata" => metadata = Some(access.next_value()?),
                "spec" => RawJson(spec) = access.next_value()?,
                "status" => RawJson(status) = access.next_value()?,
                _ => drop(other_keys.insert(key.into_owned(), access.next_value()?)),
            }
        }
        if kind.is_empty() {
            return Err(de::Error::missing_field("kind"));
        }
        let spec = if spec == "null" { "{}" } else { &spec };
        Ok(Observed {
            kind,
            metadata: metadata.unwrap_or_default(),
            text: [spec, &status].concat().into(),
            status_start: spec.len(),
            other_keys,
            spec: OnceLock::new(),
            status: OnceLock::new(),
            verdict: None,
            configuration: PhantomData,
        })
    }
}

fn expect<E: de::Error>(key: &str, wanted: &str, Key(found): Key<'_>) -> Result<(), E> {
    if found == wanted {
        return Ok(());
    }
    Err(E::custom(format_args!(
        "{key}: expected {wanted}, found {found:?}"
    )))
}
