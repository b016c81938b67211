//! Requests side by side, up to the sync's concurrency.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use futures::{StreamExt, TryStreamExt, future::BoxFuture, stream};

use super::{Error, Syncer};
use crate::ObjectId;

impl Syncer {
    /// Runs a read for each item. The results are in the items' order, and a failure ends all.
    pub(super) fn read_each<'a, T, U, F>(
        &self,
        items: impl IntoIterator<Item = T>,
        read: impl Fn(T) -> F + Send + 'a,
    ) -> BoxFuture<'a, Result<Vec<U>, crate::Error>>
    where
        T: Send + 'a,
        U: Send + 'a,
        F: Future<Output = Result<U, crate::Error>> + Send + 'a,
    {
        let reads = stream::iter(Vec::from_iter(items)).map(read);
        Box::pin(reads.buffered(self.options.concurrency).try_collect())
    }

    /// Runs a write for each item. After a failure no more start, and those under way finish, so
    /// that their fate is known.
    pub(super) fn write_each<'a, T, U, F>(
        &self,
        items: &'a [T],
        object: fn(&T) -> ObjectId,
        write: impl Fn(&'a T) -> F + Send + Sync + 'a,
    ) -> BoxFuture<'a, Result<Vec<U>, Error>>
    where
        T: Sync,
        U: Send + 'a,
        F: Future<Output = Result<U, crate::Error>> + Send + 'a,
    {
        let concurrency = self.options.concurrency;
        Box::pin(async move {
            let has_failed = AtomicBool::new(false);
            let attempt = |index: usize| {
                let writing = write(&items[index]);
                async move { (index, writing.await) }
            };
            let indices = (0..items.len()).take_while(|_| !has_failed.load(Relaxed));
            let mut outcomes = stream::iter(indices)
                .map(attempt)
                .buffer_unordered(concurrency)
                .boxed();
            let (mut done, mut failures) = (Vec::new(), Vec::new());
            while let Some((index, outcome)) = outcomes.next().await {
                match outcome {
                    Ok(result) => done.push(result),
                    Err(error) => {
                        has_failed.store(true, Relaxed);
                        failures.push((object(&items[index]), error));
                    }
                }
            }
            match failures.is_empty() {
                true => Ok(done),
                false => Err(Error::Failed(failures)),
            }
        })
    }
}
