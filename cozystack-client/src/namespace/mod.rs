//! One namespace: its applications of every kind, and what the platform offers in it.

mod contents;
mod export;
mod operate;
mod pins;

use cozystack_models::{App, Application, DynamicApp, Observed, Spec, platform::OptionSet};
use cozystack_schema::Catalog;
use cozystack_validate::ClusterFacts;
use futures::{StreamExt, TryStreamExt, stream};

use crate::{Apps, Cozystack, Error, transport::Url};

const LISTS_AT_ONCE: usize = 8;

/// An application type that names its kind: any alias in `kinds`, or one that you generated.
pub trait Kind: Application {
    /// The kind, such as `Postgres`.
    const KIND: &'static str;
}

impl<S: Spec> Kind for App<S> {
    const KIND: &'static str = S::KIND;
}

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

    /// Every application of every kind, sorted by kind. It takes one request a kind.
    pub async fn list_all(&self) -> Result<Vec<Observed<DynamicApp>>, Error> {
        self.list_all_of(&self.cozy.catalog().await?).await
    }

    pub(crate) async fn list_all_of(
        &self,
        catalog: &Catalog,
    ) -> Result<Vec<Observed<DynamicApp>>, Error> {
        let kinds = catalog
            .definitions()
            .map(|each| self.apps_of_kind(each.kind()));
        let lists = stream::iter(Vec::from_iter(kinds)).map(|apps| async move {
            match apps.list().await {
                // A new definition is served only once the server has restarted.
                Err(Error::KindNotServed { .. }) => Ok(Vec::new()),
                listed => listed,
            }
        });
        lists.buffered(LISTS_AT_ONCE).try_concat().await
    }

    /// What the platform offers here, such as instance types and storage classes, from its Options.
    ///
    /// Each write gives these to the validator by itself. They are empty if the caller may not
    /// read Options.
    pub async fn facts(&self) -> Result<ClusterFacts, Error> {
        let url = Url::collection("core.cozystack.io/v1alpha1", Some(&self.name), "options")?;
        let options: Vec<OptionSet> = match self.cozy.transport.list(url, "Option").await {
            Err(error) if error.is_out_of_reach() => Vec::new(),
            listed => listed?,
        };
        // An empty list is also what the server gives for a source that it could not read.
        let known = options.iter().filter(|set| set.values().next().is_some());
        let add = |facts: ClusterFacts, set: &OptionSet| {
            facts.with_options(set.metadata.name.clone().unwrap_or_default(), set.values())
        };
        Ok(known.fold(ClusterFacts::new(), add))
    }
}
