use std::time::Duration;

use cozystack_models::{Application, Observed};
use http::Method;
use k8s_openapi::jiff::Timestamp;
use tokio::time::sleep;

use crate::{
    Allow, Apps, Error, Refusal,
    last_write::{LastWrite, time_left},
    platform::keeps_finalizers,
    transport::{Request, Retries},
};

/// Flux looks at each release every five minutes, and then puts its finalizer back.
const NEXT_RECONCILE: Duration = Duration::from_secs(6 * 60);
/// After a change of spec it looks at once. The recorded time has whole seconds.
const AT_ONCE: Duration = Duration::from_secs(4);

/// Deleting.
impl<K: Application> Apps<K> {
    /// Deletes the application and its data, and returns whether it existed. The uninstall goes on
    /// afterwards: see [`wait_deleted`](Self::wait_deleted).
    ///
    /// It refuses a Tenant that still holds applications. Before Cozystack v1.6.5 it also refuses
    /// for up to six minutes after this library changed only labels or annotations, since the
    /// workload would be left running. [`Allow`] lifts either.
    pub async fn delete(&self, name: &str) -> Result<bool, Error> {
        let object = self.id(name);
        let _turn = self.cozy().own_writes.take_turn(&object).await;
        let Some(live) = self.get_opt(name).await? else {
            return Ok(false);
        };
        if live.is_terminating() {
            return Ok(true);
        }
        if self.kind == "Tenant" && !self.allows(Allow::NonEmptyTenant) {
            let held = self.held_by_tenant(&live).await?;
            if !held.is_empty() {
                return Err(Error::refused(&object, Refusal::NonEmptyTenant(held)));
            }
        }
        if !self.allows(Allow::UnsafeDelete) {
            sleep(self.pause_before_delete(&live).await?).await;
        }
        self.send_delete(&live).await?;
        Ok(true)
    }

    /// The moment for which a delete must wait, or a refusal if that is more than a moment.
    pub(crate) async fn pause_before_delete(&self, live: &Observed<K>) -> Result<Duration, Error> {
        let Some(left) = without_finalizer_for(live, self.transport().now()) else {
            return Ok(Duration::ZERO);
        };
        if keeps_finalizers(self.transport()).await? {
            return Ok(Duration::ZERO);
        }
        if left > AT_ONCE {
            return Err(Error::refused(
                &self.id(live.name()),
                Refusal::UnsafeDelete { left },
            ));
        }
        Ok(left)
    }

    /// Deletes with no check, and returns once a read shows it. The server ignores preconditions,
    /// so a lost request is repeated only while the same object is still there.
    pub(crate) async fn send_delete(&self, live: &Observed<K>) -> Result<(), Error> {
        let object = self.id(live.name());
        let request = Request::new(Method::DELETE, self.collection().await?.join(live.name())?);
        let still_stands = |read: Observed<K>| {
            read.metadata().uid == live.metadata().uid && !read.is_terminating()
        };
        let mut retries = Retries::new();
        while let Err(failure) = self.transport().send(&request).await {
            // The server looks the object up in its cache first, so a 404 may be a lagging one.
            let may_pass = failure.is_in_doubt() || failure.says_missing();
            if !may_pass || !retries.pause_after(&failure).await {
                return Err(failure.about(&object));
            }
            if !self.get_opt(live.name()).await?.is_some_and(still_stands) {
                break;
            }
        }
        self.cozy().own_writes.deleted(&object, live);
        self.get_opt(live.name()).await.map(drop)
    }
}

/// Before v1.6.5 every update strips the finalizer that makes a delete uninstall the release.
fn without_finalizer_for<K: Application>(live: &Observed<K>, now: Timestamp) -> Option<Duration> {
    let write = LastWrite::of(live);
    let mut since = write.at.as_ref()?;
    // Flux does not look while it is busy with an earlier attempt, which can take half an hour.
    if let (Some(busy_since), Some(ready)) = (&write.busy_since, live.status().condition("Ready")) {
        let changed = ready.last_transition_time.as_ref().unwrap_or(busy_since);
        if changed == busy_since && !ready.is_true() && !ready.is_false() {
            return Some(NEXT_RECONCILE);
        }
        // After a failure it looks again within seconds, and the time moves at each try.
        if write.spec_changed || ready.is_true() {
            since = since.max(changed);
        }
    }
    match (write.spec_changed, &write.awaiting) {
        (false, _) => time_left(since, NEXT_RECONCILE, now),
        (true, Some(_)) => time_left(since, AT_ONCE, now),
        (true, None) => None,
    }
}
