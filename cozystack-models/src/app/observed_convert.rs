//! From a read to a typed spec, to JSON, or to a configuration.

use std::marker::PhantomData;

use cozystack_schema::Path;
use kube::core::ObjectMeta;
use serde_json::Value;

use super::{application::Application, dynamic::DynamicApp, observed::Observed, typed::App};
use crate::{Catalog, ConvertError, DecodeError, Object, Spec, metadata, wire::decode_at};

impl<S: Spec> Observed<App<S>> {
    /// The typed spec, defaults included.
    ///
    /// # Errors
    ///
    /// What is stored does not fit the type. The error names the path.
    pub fn spec(&self) -> Result<S, DecodeError> {
        decode_at(
            Path::spec,
            &mut serde_json::Deserializer::from_str(&self.text[..self.status_start]),
        )
    }
}

impl<K: Application> Observed<K> {
    /// The whole object as the server sent it, secrets included. Do not write it back.
    ///
    /// # Errors
    ///
    /// The spec is nested more than 128 levels deep.
    pub fn to_json(&self) -> Result<Value, DecodeError> {
        let mut app = self.configuration(self.metadata.clone(), self.spec_json()?.clone());
        app.other_keys = self.other_keys.clone();
        if let Ok(status) = serde_json::from_str(&self.text[self.status_start..]) {
            app.other_keys.insert("status".to_owned(), status);
        }
        Ok(app.into_json())
    }

    /// The same read under another type, or under none (`DynamicApp`).
    ///
    /// # Errors
    ///
    /// The type is that of another kind.
    pub fn cast<T: Application>(self) -> Result<Observed<T>, DecodeError> {
        if let Some([kind, ..]) = T::embedded().map(|embedded| embedded.names)
            && kind != self.kind
        {
            return Err(DecodeError::new(
                Path::root().key("kind"),
                kind,
                "another kind",
            ));
        }
        let Self {
            kind,
            metadata,
            text,
            status_start,
            other_keys,
            spec,
            status,
            verdict,
            ..
        } = self;
        let configuration = PhantomData;
        Ok(Observed {
            kind,
            metadata,
            text,
            status_start,
            other_keys,
            spec,
            status,
            verdict,
            configuration,
        })
    }

    /// The configuration as it now stands: equal to `configured` unless something has drifted.
    ///
    /// See [`Definition::flatten`](crate::Definition::flatten) for the spec. Of the labels and
    /// annotations, only the configured keys are followed.
    ///
    /// # Errors
    ///
    /// `configured` is of another kind, the catalog lacks the kind, or a value that has drifted
    /// does not fit the type.
    pub fn flatten(&self, configured: &K, catalog: &Catalog) -> Result<K, ConvertError> {
        let configured = configured.as_dynamic();
        if configured.kind != self.kind {
            return Err(
                DecodeError::new(Path::root().key("kind"), self.kind(), "another kind").into(),
            );
        }
        let spec = catalog
            .require(&self.kind)?
            .flatten(self.spec_json()?, &configured.spec);
        let mut app = self.configuration(
            metadata::flatten(&self.metadata, &configured.metadata),
            spec,
        );
        app.other_keys = configured.other_keys.clone();
        Ok(K::from_dynamic(app)?)
    }

    /// A configuration that loses no override and pins no default: see
    /// [`Definition::import`](crate::Definition::import).
    ///
    /// A read cannot tell an unset field from a pinned default or from a null. All three come out
    /// unset.
    ///
    /// # Errors
    ///
    /// The catalog lacks the kind, or what is stored does not fit the type.
    pub fn import(&self, catalog: &Catalog) -> Result<K, ConvertError> {
        let spec = catalog.require(&self.kind)?.import(self.spec_json()?);
        Ok(K::from_dynamic(
            self.configuration(metadata::import(&self.metadata), spec),
        )?)
    }

    /// A configuration with every value that the read shows. Writing it pins every default.
    ///
    /// # Errors
    ///
    /// What is stored does not fit the type.
    pub fn import_exact(&self) -> Result<K, DecodeError> {
        K::from_dynamic(
            self.configuration(metadata::import(&self.metadata), self.spec_json()?.clone()),
        )
    }

    fn configuration(&self, metadata: ObjectMeta, spec: Value) -> DynamicApp {
        DynamicApp {
            kind: self.kind.to_string(),
            metadata,
            spec,
            other_keys: Object::new().into(),
        }
    }
}
