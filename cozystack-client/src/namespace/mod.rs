//! One namespace: its applications of every kind, and what the platform offers in it.

mod contents;
mod export;
mod facts;
mod operate;
mod pins;

use cozystack_models::{DynamicApp, Observed};
use cozystack_schema::Catalog;
use futures::{StreamExt, TryStreamExt, stream};
use kube::core::Selector;

use crate::{Apps, Cozystack, Error, Kind};

const LISTS_AT_ONCE: usize = 8;

/// One namespace of a platform. Made by [`Cozystack::namespace`].
#[derive(Clone, Debug)]
pub struct Namespace {
    pub(crate) cozy: Cozystack,
    pub(crate) name: String,
}

impl Namespace {
    /// The namespace's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The applications of one typed kind.
    pub fn apps<K: Kind>(&self) -> Apps<K> {
        Apps::new(self.clone(), K::KIND.to_owned())
    }

    /// The applications of a kind that is known only by name, such as `"Postgres"`.
    pub fn apps_of_kind(&self, kind: impl Into<String>) -> Apps<DynamicApp> {
        Apps::new(self.clone(), kind.into())
    }

    /// Every application of every kind, sorted by kind. It takes one request for each kind, and one
    /// for the evidence of each kind that has applications.
    ///
    /// # Errors
    ///
    /// [Those of any request](Error#errors-of-any-request).
    pub async fn list_all(&self) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let list = async {
            let mut all = self.list_all_of(&self.cozy.catalog().await?).await?;
            for reads in Vec::from_iter(all.chunk_by_mut(|a, b| a.kind() == b.kind())) {
                let collection = self.cozy.collection(reads[0].kind(), &self.name);
                collection.with_evidence(reads).await?;
            }
            Ok(all)
        };
        self.cozy.transport.limit(list).await
    }

    /// The same with no evidence.
    pub(crate) async fn list_all_of(
        &self,
        catalog: &Catalog,
    ) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let kinds = catalog
            .definitions()
            .map(|each| self.cozy.collection(each.kind(), &self.name));
        let lists = stream::iter(Vec::from_iter(kinds)).map(|collection| async move {
            match collection.list(&Selector::default()).await {
                // A new definition is served only once the server has restarted.
                Err(Error::KindNotServed { .. }) => Ok(Vec::new()),
                listed => listed,
            }
        });
        lists.buffered(LISTS_AT_ONCE).try_concat().await
    }
}
