use cozystack_models::DynamicApp;
use futures::{StreamExt, TryStreamExt, future::BoxFuture, stream};

use crate::{Apps, Cozystack, sync::key::Key, transport::Transport};

/// A client, with the sync's limit on concurrent requests.
#[derive(Clone)]
pub(crate) struct Cluster {
    pub(crate) cozy: Cozystack,
    concurrency: usize,
}

impl Cluster {
    pub(crate) fn new(cozy: Cozystack, concurrency: usize) -> Self {
        Self { cozy, concurrency }
    }

    pub(crate) fn transport(&self) -> &Transport {
        &self.cozy.transport
    }

    /// The applications of this key's kind and namespace.
    pub(crate) fn apps(&self, key: &Key) -> Apps<DynamicApp> {
        self.cozy.namespace(&key.namespace).apps_of_kind(&key.kind)
    }

    /// Runs a read for each item. The results are in the items' order, and a failure ends all.
    pub(crate) fn read_each<'a, T, U, E, F>(
        &self,
        items: impl IntoIterator<Item = T>,
        read: impl Fn(T) -> F + Send + 'a,
    ) -> BoxFuture<'a, Result<Vec<U>, E>>
    where
        T: Send + 'a,
        U: Send + 'a,
        E: Send + 'a,
        F: Future<Output = Result<U, E>> + Send + 'a,
    {
        let reads = stream::iter(Vec::from_iter(items)).map(read);
        Box::pin(reads.buffered(self.concurrency).try_collect())
    }
}
