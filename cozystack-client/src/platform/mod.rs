//! What the client knows about the platform that it talks to.

mod fallback;
mod openapi;
mod version;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use cozystack_models::catalog;
use cozystack_schema::{Catalog, Definition, PlatformVersion, Release};
use serde_json::Value;
use tokio::{sync::OnceCell, time::Instant};

use self::openapi::OpenApi;
use crate::{
    Error, ObjectId, locked,
    transport::{Transport, Url},
};

const DEFINITION: &str = "ApplicationDefinition";
/// A patch release need not change any definition, so the version is read again after this.
const VERSION_HOLDS: Duration = Duration::from_secs(60);

/// The platform's catalog, read on first use.
#[derive(Default)]
pub(crate) struct LiveCatalog {
    /// The release that the caller named, if any.
    release: Option<Release>,
    last: Mutex<Option<Arc<Snapshot>>>,
    reading: tokio::sync::Mutex<()>,
    version: Mutex<Option<(Option<PlatformVersion>, Instant)>>,
}

struct Snapshot {
    catalog: Catalog,
    /// For each kind, its ApplicationDefinition's name and `resourceVersion`.
    sources: HashMap<String, (String, Value)>,
    /// Set once the server is seen to run with these definitions.
    settled: OnceCell<()>,
}

impl LiveCatalog {
    pub(crate) fn of_release(release: Release) -> Self {
        Self {
            release: Some(release),
            ..Self::default()
        }
    }

    /// The same settings, with nothing read yet.
    pub(crate) fn unread(&self) -> Self {
        Self {
            release: self.release,
            ..Self::default()
        }
    }

    /// Reads the whole catalog again. Calls that overlap share one read.
    pub(crate) async fn refresh(&self, transport: &Transport) -> Result<Catalog, Error> {
        let before = self.last();
        let refresh = async {
            let _reading = self.reading.lock().await;
            let is_new = |last: &_| before.as_ref().is_none_or(|old| !Arc::ptr_eq(old, last));
            if let Some(last) = self.last().filter(is_new) {
                return Ok(last.catalog.clone());
            }
            let snapshot = Arc::new(self.read(transport).await?);
            Ok(locked(&self.last).insert(snapshot).catalog.clone())
        };
        transport.limit(refresh).await
    }

    /// The catalog as last read.
    pub(crate) fn cached(&self) -> Option<Catalog> {
        self.last().map(|last| last.catalog.clone())
    }

    /// Narrows a catalog from its line to the patch that the platform runs, if it tells.
    pub(crate) async fn with_patch(
        &self,
        transport: &Transport,
        catalog: Catalog,
    ) -> Result<Catalog, Error> {
        let read_at = locked(&self.version).map(|(_, at)| at);
        if read_at.is_none_or(|at| at.elapsed() >= VERSION_HOLDS) {
            let version = version::read(transport).await?;
            *locked(&self.version) = Some((version, Instant::now()));
        }
        Ok(self.with_known_patch(catalog))
    }

    /// The same with no request.
    pub(crate) fn with_known_patch(&self, catalog: Catalog) -> Catalog {
        let version = locked(&self.version).and_then(|(version, _)| version);
        match version.filter(|version| version.release() == catalog.release()) {
            Some(version) => catalog.with_version(version),
            None => catalog,
        }
    }

    fn last(&self) -> Option<Arc<Snapshot>> {
        locked(&self.last).clone()
    }

    /// A kind's definition, possibly an old one: good for its names, not for its defaults.
    pub(crate) async fn names_of(
        &self,
        transport: &Transport,
        kind: &str,
    ) -> Result<Definition, Error> {
        let last = self.last();
        match last.as_ref().and_then(|last| last.catalog.get(kind)) {
            Some(definition) => Ok(definition.clone()),
            None => served(&self.refresh(transport).await?, kind).cloned(),
        }
    }

    /// A catalog in which this kind is as it is served now. With an older one, a default that has
    /// moved would look like an override, and be pinned.
    pub(crate) async fn current_for(
        &self,
        transport: &Transport,
        kind: &str,
    ) -> Result<Catalog, Error> {
        let last = self.last();
        if let Some(last) = last
            && let Some((name, version)) = last.sources.get(kind)
        {
            let id = ObjectId::new(DEFINITION, "", name);
            match transport
                .get::<Value>(definitions()?.join(name)?, &id)
                .await
            {
                Ok(Some(now)) if now["metadata"]["resourceVersion"] == *version => {
                    return Ok(last.catalog.clone());
                }
                Err(error) if !error.is_out_of_reach() => return Err(error),
                _ => {}
            }
        }
        let catalog = self.refresh(transport).await?;
        served(&catalog, kind)?;
        Ok(catalog)
    }

    /// After a definition changes, the server fills in the old defaults until it has restarted. An
    /// import would take those for overrides, and pin them.
    pub(crate) async fn require_settled(
        &self,
        transport: &Transport,
        definition: &Definition,
    ) -> Result<(), Error> {
        let last = self.last();
        let Some(last) = last.filter(|last| !last.settled.initialized()) else {
            return Ok(());
        };
        let openapi = OpenApi::read(transport).await?;
        let lags = |definition: &Definition| {
            openapi
                .as_ref()
                .is_some_and(|api| api.lags_behind(definition))
        };
        if lags(definition) {
            return Err(Error::Upgrading {
                kind: definition.kind().to_owned(),
            });
        }
        if !last.catalog.definitions().any(lags) {
            let _ = last.settled.set(());
        }
        Ok(())
    }

    async fn read(&self, transport: &Transport) -> Result<Snapshot, Error> {
        let mut snapshot = match transport.list(definitions()?, DEFINITION).await {
            Ok(manifests) => Snapshot::of(transport, &manifests),
            Err(error) if error.is_out_of_reach() => Snapshot {
                catalog: fallback::catalog(transport, self.release).await?,
                sources: HashMap::new(),
                settled: OnceCell::from(()),
            },
            Err(error) => return Err(error),
        };
        if let Some(release) = self.release {
            snapshot.catalog = snapshot.catalog.with_release(release);
        }
        Ok(snapshot)
    }
}

impl Snapshot {
    /// One broken definition does not take the other kinds with it.
    fn of(transport: &Transport, manifests: &[Value]) -> Self {
        let mut sources = HashMap::new();
        let mut usable = Vec::new();
        for manifest in manifests {
            match Definition::from_manifest(manifest) {
                Ok(definition) => {
                    let metadata = &manifest["metadata"];
                    let name = metadata["name"].as_str().unwrap_or_default().to_owned();
                    let source = (name, metadata["resourceVersion"].clone());
                    sources.insert(definition.kind().to_owned(), source);
                    usable.push(definition);
                }
                Err(error) => transport.warn(&format!("a kind is left out: {error}")),
            }
        }
        Self {
            catalog: catalog::from_definitions(usable),
            sources,
            settled: OnceCell::new(),
        }
    }
}

fn definitions() -> Result<Url, Error> {
    Url::collection("cozystack.io/v1alpha1", None, "applicationdefinitions")
}

pub(crate) fn served<'a>(catalog: &'a Catalog, kind: &str) -> Result<&'a Definition, Error> {
    catalog.get(kind).ok_or_else(|| Error::KindNotServed {
        kind: kind.to_owned(),
    })
}
