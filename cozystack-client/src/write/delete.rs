//! The requests of one delete.

use std::time::Duration;

use cozystack_models::{DynamicApp, Observed};
use http::Method;

use crate::{
    Error, collection::Collection, last_write::LastWrite, own_writes::Sent, poll::Poll,
    release::HelmRelease, transport::Request,
};

type Live = Observed<DynamicApp>;

/// Flux's writes of the status make a patch conflict, and come in short bursts.
const PATCH_WITHIN: Duration = Duration::from_secs(3);

/// Does what an operator can so that a delete uninstalls. Returns the HelmRelease, if it was read.
pub(super) async fn restore_finalizer(
    collection: &Collection,
    live: &Live,
) -> Result<Option<HelmRelease>, Error> {
    let Collection {
        transport,
        releases,
        namespace,
        ..
    } = collection;
    let definition = collection.definition::<DynamicApp>().await?;
    let mut poll = Poll::within(PATCH_WITHIN);
    loop {
        let release = releases.get(transport, &definition, (namespace, live.name()));
        let release = release
            .await?
            .filter(|it| it.metadata.uid == live.metadata().uid);
        let Some(installed) = release.as_ref().filter(|_| may_be_installed(live)) else {
            return Ok(release);
        };
        match installed.prepare_uninstall(transport).await {
            Err(Error::Conflict { .. }) if poll.pause().await => {}
            Err(error @ Error::Connection { .. }) => return Err(error),
            // If the patch was refused, the watch shows what the delete does.
            _ => return Ok(release),
        }
    }
}

/// Whether it exists only so that Flux takes its Helm release back.
pub(super) fn is_recreated(live: &Live) -> bool {
    LastWrite::of(live).deleting.is_some()
}

/// Flux sets `Ready` to `Unknown` before it lets Helm do anything.
pub(super) fn may_be_installed(live: &Live) -> bool {
    let status = live.status();
    is_recreated(live)
        || status.condition("Released").is_some()
        || status
            .condition("Ready")
            .is_some_and(|ready| !ready.is_false())
}

/// Sends the DELETE alone. The server ignores preconditions, so a lost request is repeated only
/// while the same object is still there.
pub(crate) async fn send_delete(collection: &Collection, live: &Live) -> Result<(), Error> {
    let (name, object) = (live.name(), collection.id(live.name()));
    let request = Request::new(Method::DELETE, collection.url().await?.join(name)?);
    let uid = &live.metadata().uid;
    let is_undeleted = |read: Live| read.metadata().uid == *uid && !read.is_terminating();
    let mut retries = collection.transport.retries();
    loop {
        let in_flight = collection
            .own_writes
            .sending(&object, Sent::Delete(uid.clone()));
        let Err(failure) = collection.transport.send(&request).await else {
            in_flight.answered();
            break;
        };
        match failure.is_in_doubt() {
            true => drop(in_flight),
            false => in_flight.answered(),
        }
        // The server looks the object up in its cache first, so a 404 may be a lagging one.
        let may_pass = failure.is_in_doubt() || failure.says_missing();
        if !may_pass || !retries.pause_after(&failure).await {
            return Err(failure.about(&object));
        }
        if !collection.read(name).await?.is_some_and(is_undeleted) {
            break;
        }
    }
    collection.own_writes.deleted(&object, uid.clone());
    Ok(())
}
