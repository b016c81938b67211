//! Deleting an application, and seeing that its Helm release is uninstalled.

use cozystack_models::{Application, DynamicApp, Observed};
use http::Method;

use crate::{
    Error,
    collection::Collection,
    transport::{Request, Retries},
};

/// A delete that has been sent.
pub(crate) struct Uninstall {
    uid: Option<String>,
}

impl Uninstall {
    /// Deletes with no check, and returns once a read shows it. The caller holds the object's lock.
    pub(crate) async fn start<K: Application>(
        collection: &Collection,
        live: &Observed<K>,
    ) -> Result<Self, Error> {
        if !live.is_terminating() {
            send_delete(collection, live).await?;
        }
        let uid = live.metadata().uid.clone();
        Ok(Self { uid })
    }

    /// Whether the application is gone, given a new read of its name.
    pub(crate) async fn advance(
        &mut self,
        read: Option<&Observed<DynamicApp>>,
    ) -> Result<bool, Error> {
        Ok(read.is_none_or(|read| read.metadata().uid != self.uid))
    }

    /// Whether the delete ends only through [`advance`](Self::advance).
    pub(crate) fn needs_client(&self) -> bool {
        false
    }
}

/// The server ignores preconditions, so a lost request is repeated only while the same object is
/// still there.
async fn send_delete<K: Application>(
    collection: &Collection,
    live: &Observed<K>,
) -> Result<(), Error> {
    let (name, object) = (live.name(), collection.id(live.name()));
    let request = Request::new(Method::DELETE, collection.url().await?.join(name)?);
    let is_undeleted =
        |read: Observed<K>| read.metadata().uid == live.metadata().uid && !read.is_terminating();
    let mut retries = Retries::new();
    while let Err(failure) = collection.transport.send(&request).await {
        // The server looks the object up in its cache first, so a 404 may be a lagging one.
        let may_pass = failure.is_in_doubt() || failure.says_missing();
        if !may_pass || !retries.pause_after(&failure).await {
            return Err(failure.about(&object));
        }
        if !collection.read(name).await?.is_some_and(is_undeleted) {
            break;
        }
    }
    collection.own_writes.deleted(&object, live);
    collection.read::<K>(name).await.map(drop)
}
