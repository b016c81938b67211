use std::time::Duration;

use cozystack_models::{Application, Observed, catalog, names::tenant_namespace};
use k8s_openapi::jiff::Timestamp;
use tokio::time::sleep;

use crate::{
    Allow, Apps, Error, ObjectId, Refusal,
    last_write::{LastWrite, time_left},
    platform::keeps_finalizers,
    write::Uninstall,
};

/// Flux reconciles each Helm release every five minutes, and then puts its finalizer back.
const NEXT_RECONCILE: Duration = Duration::from_secs(6 * 60);
/// After a change of spec it reconciles at once. The recorded time has whole seconds.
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
        let _lock = self.cozy().own_writes.lock(&object).await;
        let Some(live) = self.get_opt(name).await? else {
            return Ok(false);
        };
        if live.is_terminating() {
            return Ok(true);
        }
        let is_tenant = catalog::any_definition(&self.kind).facts().makes_namespace;
        if is_tenant && !self.allows(Allow::NonEmptyTenant) {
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

    pub(crate) async fn send_delete(&self, live: &Observed<K>) -> Result<(), Error> {
        Uninstall::start(&self.collection(), live).await.map(drop)
    }

    /// What deleting this Tenant would take along. It fails if the caller may not look.
    pub(crate) async fn held_by_tenant(
        &self,
        tenant: &Observed<K>,
    ) -> Result<Vec<ObjectId>, Error> {
        let computed = || tenant_namespace(self.namespace().name(), tenant.name()).ok();
        let Some(inner) = tenant.status().namespace.clone().or_else(computed) else {
            return Ok(Vec::new());
        };
        let mut conditions = tenant.status().conditions.iter();
        let was_installed =
            conditions.any(|each| each.is_true() || each.reason.starts_with("Upgrade"));
        let catalog = self.cozy().catalog().await?;
        let held = match self.cozy().namespace(&inner).list_own(&catalog).await {
            // To a tenant, a namespace that was never made is forbidden.
            Err(Error::Forbidden { .. }) if !was_installed => Vec::new(),
            held => held?,
        };
        Ok(held
            .iter()
            .map(|app| ObjectId::new(app.kind(), &inner, app.name()))
            .collect())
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
