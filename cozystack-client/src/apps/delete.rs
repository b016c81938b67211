use std::time::Duration;

use cozystack_models::{
    __private::any_definition, Application, DynamicApp, Observed, names::tenant_namespace,
};
use kube::core::Selector;
use tokio::time::timeout;

use crate::{
    Allow, Apps, Error, ObjectId, Refusal, Waiting,
    readiness::is_being_deleted,
    write::{Uninstall, send_delete},
};

/// How long a delete goes on in the background while Flux is busy.
const FINISH_WITHIN: Duration = Duration::from_secs(3600);

/// Deleting.
impl<K: Application> Apps<K> {
    /// Deletes the application and its data, and returns whether it existed. The uninstall goes on
    /// afterwards, and [`wait_deleted`](Self::wait_deleted) waits for its end.
    ///
    /// Before Cozystack v1.6.5, a delete soon after an update can remove the application and leave
    /// its workload running. An operator's client prevents that. A tenant's sees it, creates the
    /// application again so that Flux takes the workload back, and deletes it a second time.
    ///
    /// If Flux is too busy for that, the call returns with a [`Warning`](crate::Warning) after half
    /// the call timeout, and a task goes on. So call `wait_deleted` before the program ends. The
    /// application reads as terminating meanwhile, and either call finishes it from any process.
    ///
    /// # Errors
    ///
    /// - [`Error::Refused`] for a Tenant that holds applications, and for an application that others
    ///   use, such as a VM's disk or a cluster with pools. An [`Allow`] lifts either.
    /// - [`Error::Rejected`] if the platform protects the application.
    /// - [`Error::Orphaned`] if the workload was left running and the client cannot mend that.
    /// - [Those of any request](Error#errors-of-any-request).
    pub async fn delete(&self, name: &str) -> Result<bool, Error> {
        let Some(uninstall) = self.transport().limit(self.start_delete(name)).await? else {
            return Ok(false);
        };
        if !uninstall.needs_client() {
            return Ok(true);
        }
        let (apps, name, object) = (self.untyped(), name.to_owned(), self.id(name));
        let finish = tokio::spawn(async move {
            let is_finished = |uninstall: &Uninstall| !uninstall.needs_client();
            apps.follow_delete(&name, FINISH_WITHIN, is_finished).await
        });
        match timeout(self.transport().call_timeout / 2, finish).await {
            Ok(Ok(finished)) => finished?,
            _ => self.transport().warn(&format!(
                "{object} cannot be uninstalled until Flux has time for it; `wait_deleted` finishes the delete"
            )),
        }
        Ok(true)
    }

    /// Waits until the application is gone and its Helm release is uninstalled. One that is created
    /// under the same name meanwhile does not count.
    ///
    /// It also finishes a [`delete`](Self::delete) that had to wait for Flux.
    ///
    /// # Errors
    ///
    /// [`Error::Timeout`] when the time is up, [`Error::Orphaned`] as for `delete`, and
    /// [those of any request](Error#errors-of-any-request) that are not transient.
    pub async fn wait_deleted(&self, name: &str, timeout: Duration) -> Result<(), Error> {
        self.follow_delete(name, timeout, |_| false).await
    }

    async fn start_delete(&self, name: &str) -> Result<Option<Uninstall>, Error> {
        let (collection, object) = (self.collection(), self.id(name));
        let _lock = collection.own_writes.lock(&object).await;
        let Some(live) = collection.read::<K>(name).await? else {
            // An earlier call may have been cancelled just after its request.
            return Ok(Some(Uninstall::of(&collection, name)).filter(Uninstall::needs_client));
        };
        if !is_being_deleted(&live)
            && let Some(refusal) = self.delete_refusal(&live).await?
        {
            return Err(Error::refused(&object, refusal));
        }
        if !self.allows(Allow::UnsafeDelete) {
            return Uninstall::start(&collection, &live).await.map(Some);
        }
        if !live.is_terminating() {
            send_delete(&collection, &live.cast()?).await?;
            collection.read::<K>(name).await?;
        }
        Ok(Some(Uninstall::of(&collection, name)))
    }

    async fn follow_delete(
        &self,
        name: &str,
        timeout: Duration,
        is_enough: fn(&Uninstall) -> bool,
    ) -> Result<(), Error> {
        let (collection, mut wait) = (self.collection(), self.start_wait(name, timeout));
        let mut uninstall = Uninstall::of(&collection, name);
        loop {
            let Some(read) = wait.attempt(collection.read::<K>(name)).await? else {
                continue;
            };
            wait.note(read.as_ref());
            let read = read.map(Observed::cast).transpose()?;
            match wait.attempt(uninstall.advance(read.as_ref())).await? {
                Some(is_gone) if is_gone || is_enough(&uninstall) => return Ok(()),
                Some(_) => wait.pause(Waiting::Deletion).await?,
                None => {}
            }
        }
    }

    async fn delete_refusal(&self, live: &Observed<K>) -> Result<Option<Refusal>, Error> {
        let is_tenant = any_definition(&self.kind).facts().makes_namespace;
        if is_tenant && !self.allows(Allow::NonEmptyTenant) {
            let held = self.held_by_tenant(live).await?;
            if !held.is_empty() {
                return Ok(Some(Refusal::NonEmptyTenant(held)));
            }
        }
        if self.allows(Allow::InUse) {
            return Ok(None);
        }
        let users = self.users_of(live).await?;
        Ok((!users.is_empty()).then_some(Refusal::InUse(users)))
    }

    /// The applications that need this one for as long as they run.
    pub(crate) async fn users_of(&self, live: &Observed<K>) -> Result<Vec<ObjectId>, Error> {
        let catalog = self.current_catalog().await?;
        let mut users = Vec::new();
        for definition in catalog.definitions() {
            let facts = definition.facts();
            let mut references = facts.references.iter();
            if !references.any(|it| it.kind == self.kind && it.by_name && !it.on_create) {
                continue;
            }
            let others = self
                .cozy()
                .collection(definition.kind(), &self.namespace.name);
            let listed = match others.list::<DynamicApp>(&Selector::default()).await {
                Err(error) if error.is_out_of_reach() => continue,
                listed => listed?,
            };
            for other in listed.iter().filter(|other| !is_being_deleted(other)) {
                let mut named = facts.referenced(other.spec_json()?).into_iter();
                if named.any(|(it, _, name)| {
                    it.kind == self.kind && !it.on_create && name == live.name()
                }) {
                    users.push(others.id(other.name()));
                }
            }
        }
        Ok(users)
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
