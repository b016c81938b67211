use std::{borrow::Cow, fmt, marker::PhantomData, sync::OnceLock};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};

use super::Observed;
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
        let mut observed = Observed {
            kind: Cow::Borrowed(own_kind.unwrap_or_default()),
            metadata: Default::default(),
            spec_text: String::new(),
            status_text: String::new(),
            other_keys: UnknownKeys::default(),
            spec: OnceLock::new(),
            status: OnceLock::new(),
            verdict: None,
            configuration: PhantomData,
        };
        while let Some(Key(key)) = access.next_key()? {
            match &*key {
                "apiVersion" => expect("apiVersion", API_VERSION, access.next_value()?)?,
                "kind" => match own_kind {
                    Some(kind) => expect("kind", kind, access.next_value()?)?,
                    None => observed.kind = Cow::Owned(access.next_value()?),
                },
                "metadata" => observed.metadata = access.next_value()?,
                "spec" => observed.spec_text = access.next_value::<RawJson>()?.0,
                "status" => observed.status_text = access.next_value::<RawJson>()?.0,
                _ => drop(
                    observed
                        .other_keys
                        .insert(key.into_owned(), access.next_value()?),
                ),
            }
        }
        if observed.kind.is_empty() {
            return Err(de::Error::missing_field("kind"));
        }
        if matches!(observed.spec_text.as_str(), "" | "null") {
            observed.spec_text = "{}".to_owned();
        }
        Ok(observed)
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
