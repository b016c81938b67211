//! Every application in reach, across kinds and tenants.

mod tree;
mod watch;

use std::{fmt, sync::Arc};

use cozystack_models::{API_VERSION, Application, DynamicApp, Observed, platform::TenantNamespace};
use cozystack_schema::Definition;
use futures::{StreamExt, TryStreamExt, stream};

pub use self::tree::{TenantNode, TenantTree};
use crate::{
    Error, Kind, Watch,
    platform::{LiveCatalog, served},
    transport::{Transport, Url},
};

const LISTS_AT_ONCE: usize = 8;

/// Every namespace that the caller can reach. Made by
/// [`Cozystack::all_namespaces`](crate::Cozystack::all_namespaces).
///
/// A caller who may list across the cluster needs one list or watch for each kind, however many
/// tenants there are. A tenant needs one for each kind in each of its namespaces.
///
/// ```no_run
/// # use cozystack::client::{Cozystack, Error, Event};
/// # async fn run(cozy: Cozystack) -> Result<(), Error> {
/// let fleet = cozy.all_namespaces();
/// println!("{}", fleet.tenants().await?);
///
/// let mut changes = fleet.watch_all();
/// loop {
///     if let Event::Applied(app) = changes.next().await? {
///         println!("{} {:?} {}", app.kind(), app.namespace(), app.name());
///     }
/// }
/// # }
/// ```
#[derive(Clone)]
pub struct Fleet {
    pub(crate) transport: Transport,
    pub(crate) live_catalog: Arc<LiveCatalog>,
}

impl Fleet {
    /// Every application of every kind, sorted by namespace, kind and name.
    ///
    /// # Errors
    ///
    /// The first list that fails. A namespace or a kind that is closed to the caller, or gone, is
    /// left out and is no error.
    pub async fn list_all(&self) -> Result<Vec<Observed<DynamicApp>>, Error> {
        self.list_kinds(None).await
    }

    /// Every application of one kind, sorted by namespace and name.
    ///
    /// # Errors
    ///
    /// As [`list_all`](Self::list_all), and [`Error::KindNotServed`].
    pub async fn list<K: Kind>(&self) -> Result<Vec<Observed<K>>, Error> {
        self.list_kinds(Some(K::KIND)).await
    }

    /// Watches every application of every kind. It connects when it is first polled.
    ///
    /// It follows tenants and kinds as they come and go. The applications of a namespace that
    /// leaves the caller's reach are reported as deleted.
    pub fn watch_all(&self) -> Watch<DynamicApp> {
        watch::start(self.clone(), None)
    }

    /// Like [`watch_all`](Self::watch_all), for one kind.
    pub fn watch<K: Kind>(&self) -> Watch<K> {
        watch::start(self.clone(), Some(K::KIND))
    }

    /// The tenants in reach, each under its parent. It takes one request.
    ///
    /// # Errors
    ///
    /// Only those of any request, such as [`Error::Connection`].
    pub async fn tenants(&self) -> Result<TenantTree, Error> {
        Ok(TenantTree::of(&self.namespaces().await?))
    }

    async fn list_kinds<K: Application>(
        &self,
        only: Option<&str>,
    ) -> Result<Vec<Observed<K>>, Error> {
        let kinds = self.kinds(only).await?;
        let (mut all, closed) = self
            .list_each(Vec::from_iter(kinds.iter().map(|kind| (kind, None))))
            .await?;
        if !closed.is_empty() {
            let namespaces = self.namespace_names().await?;
            let mut lists = Vec::new();
            for namespace in &namespaces {
                lists.extend(closed.iter().map(|kind| (*kind, Some(namespace.as_str()))));
            }
            all.extend(self.list_each(lists).await?.0);
        }
        all.sort_by(|a, b| {
            (a.namespace(), a.kind(), a.name()).cmp(&(b.namespace(), b.kind(), b.name()))
        });
        Ok(all)
    }

    /// The applications, and the kinds whose list was forbidden.
    async fn list_each<'a, K: Application>(
        &self,
        lists: Vec<(&'a Definition, Option<&str>)>,
    ) -> Result<(Vec<Observed<K>>, Vec<&'a Definition>), Error> {
        let mut requests = Vec::new();
        for (kind, namespace) in lists {
            let url = url_of(kind, namespace)?;
            requests.push(async move {
                match self.transport.list::<Observed<K>>(url, kind.kind()).await {
                    Err(Error::Forbidden { .. }) => Ok((Vec::new(), Some(kind))),
                    // A new definition is served only once the server has restarted.
                    Err(error) if error.is_out_of_reach() => Ok((Vec::new(), None)),
                    listed => listed.map(|items| (items, None)),
                }
            });
        }
        let (mut all, mut closed) = (Vec::new(), Vec::new());
        let mut answers = stream::iter(requests).buffered(LISTS_AT_ONCE);
        while let Some((items, forbidden)) = answers.try_next().await? {
            all.extend(items);
            closed.extend(forbidden);
        }
        Ok((all, closed))
    }

    async fn kinds(&self, only: Option<&str>) -> Result<Vec<Definition>, Error> {
        let catalog = self.live_catalog.refresh(&self.transport).await?;
        Ok(match only {
            Some(kind) => vec![served(&catalog, kind)?.clone()],
            None => catalog.definitions().cloned().collect(),
        })
    }

    pub(crate) async fn namespace_names(&self) -> Result<Vec<String>, Error> {
        let all = self.namespaces().await?.into_iter();
        Ok(all.filter_map(|each| each.metadata.name).collect())
    }

    async fn namespaces(&self) -> Result<Vec<TenantNamespace>, Error> {
        let url = Url::collection("core.cozystack.io/v1alpha1", None, "tenantnamespaces")?;
        self.transport.list(url, "TenantNamespace").await
    }
}

fn url_of(kind: &Definition, namespace: Option<&str>) -> Result<Url, Error> {
    Url::collection(API_VERSION, namespace, kind.plural())
}

impl fmt::Debug for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fleet").finish_non_exhaustive()
    }
}
