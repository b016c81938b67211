use cozystack_models::{Application, DynamicApp, Observed};
use cozystack_schema::Catalog;

use crate::{
    Action, Allow, Apps, BoxError, Error, Preview, Refusal,
    platform::served,
    release::HelmRelease,
    write::{Intent, Original, WritePlan, execute},
};

/// A read, and its HelmRelease if the caller may see that.
type Read = (Observed<DynamicApp>, Option<HelmRelease>);

/// The result of a write.
#[derive(Clone)]
#[non_exhaustive]
pub struct Applied<K> {
    /// The application as the first read after the write showed it.
    pub live: Observed<K>,
    /// What was changed, and the validator's warnings.
    pub preview: Preview,
}

/// Writing. Each write is validated first, and is a POST or a PUT: never a patch or a dry run.
impl<K: Application> Apps<K> {
    /// What [`apply`](Self::apply) would change, with no write. What would stop the write is in
    /// the preview's findings and impact, and is no error here. In a child tenant that does not
    /// exist yet, it is a create.
    ///
    /// # Errors
    ///
    /// [`Error::Argument`] if `app` is of another kind or namespace than the handle,
    /// [`Error::Refused`] while the application is being deleted, and those of
    /// [`get_opt`](Self::get_opt).
    pub async fn preview(&self, app: &K) -> Result<Preview, Error> {
        let configured = self.place(app)?;
        let preview = async {
            let (catalog, intent) = (self.current_catalog().await?, Intent::apply(&configured));
            let collection = self.collection();
            match collection.read_with_release(configured.name()).await {
                Err(Error::Forbidden { .. }) if self.namespace.is_yet_to_be_made().await? => {
                    let mut plan = self.plan(&catalog, intent, None)?;
                    self.assess_alone(catalog, &mut plan).await?;
                    Ok(plan.preview)
                }
                read => {
                    let mut plan = self.plan(&catalog, intent, read?)?;
                    self.assess(&catalog, &mut plan).await?;
                    Ok(plan.preview)
                }
            }
        };
        self.transport().limit(preview).await
    }

    /// Creates the application.
    ///
    /// # Errors
    ///
    /// [`Error::AlreadyExists`] if the name is taken, and those of [`apply`](Self::apply).
    pub async fn create(&self, app: &K) -> Result<Applied<K>, Error> {
        let configured = self.place(app)?;
        let create = async {
            let catalog = self.current_catalog().await?;
            let plan = self.plan(&catalog, Intent::apply(&configured), None)?;
            self.write(&catalog, plan).await
        };
        self.exclusively(app.name(), create).await
    }

    /// Creates the application, or replaces its whole spec. Nothing is written if nothing differs.
    ///
    /// Unset fields follow the platform's defaults, except that `version` and immutable fields keep
    /// their live value. Other tools' labels and annotations stay.
    ///
    /// A read cannot be passed:
    ///
    /// ```compile_fail,E0308
    /// # use cozystack::client::{Apps, Error};
    /// # use cozystack::kinds::Redis;
    /// # async fn run(caches: Apps<Redis>) -> Result<(), Error> {
    /// let live = caches.get("sessions").await?;
    /// caches.apply(&live).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// Import it first:
    ///
    /// ```no_run
    /// # use cozystack::client::{Apps, Error};
    /// # use cozystack::kinds::Redis;
    /// # async fn run(caches: Apps<Redis>) -> Result<(), Error> {
    /// let live = caches.import("sessions").await?;
    /// caches.apply(&live).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::Invalid`] if the validator finds an error, and [`Error::Refused`] if the change is
    ///   dangerous. Nothing is written.
    /// - [`Error::Conflict`] if someone else wrote meanwhile. Their write stands.
    /// - [`Error::Argument`] if `app` is of another kind or namespace than the handle.
    /// - [`Error::Rejected`] if the server's own checks refuse it.
    /// - [Those of any request](Error#errors-of-any-request). After one of these the write may have
    ///   been stored, and the next call of this client sees that.
    pub async fn apply(&self, app: &K) -> Result<Applied<K>, Error> {
        let configured = self.place(app)?;
        let apply = async {
            let catalog = self.current_catalog().await?;
            let read = self
                .collection()
                .read_with_release(configured.name())
                .await?;
            let plan = self.plan(&catalog, Intent::apply(&configured), read)?;
            self.write(&catalog, plan).await
        };
        self.exclusively(app.name(), apply).await
    }

    /// The safe read-modify-write: edits the spec, labels and annotations in place.
    ///
    /// The closure sees the stored spec where that can be had, and otherwise what
    /// [`import`](Self::import) gives. So no default gets pinned and no override is lost. If someone
    /// else changes other fields meanwhile, both changes stand.
    ///
    /// ```no_run
    /// # use cozystack::client::{Apps, Error};
    /// # use cozystack::kinds::KubernetesNodes;
    /// # async fn run(pools: Apps<KubernetesNodes>) -> Result<(), Error> {
    /// pools.modify("prod-sandbox", |pool| {
    ///     pool.spec.max_replicas.set(8);
    ///     Ok(())
    /// }).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::Conflict`] if someone else changed the same field meanwhile, or another tool
    ///   changed the spec. Their write stands, and the call can be repeated.
    /// - [`Error::Edit`] if the closure fails, and [`Error::Argument`] if it changes the name.
    /// - Those of [`import`](Self::import) and of [`apply`](Self::apply).
    pub async fn modify(
        &self,
        name: &str,
        edit: impl FnOnce(&mut K) -> Result<(), BoxError>,
    ) -> Result<Applied<K>, Error> {
        let modify = async {
            let (catalog, object) = (self.settled_catalog().await?, self.id(name));
            let read = self.collection().read_with_release(name).await?;
            let (live, release) = read.ok_or_else(|| Error::not_found(&object))?;
            let Original {
                mut app, stored, ..
            } = Original::of(served(&catalog, &self.kind)?, &live, release.as_ref())?;
            app.spec = stored.unwrap_or(app.spec);
            let mut app = K::from_dynamic(app)?;
            let shown = app.metadata().clone();
            edit(&mut app).map_err(Error::Edit)?;
            if app.name() != name {
                return Err(Error::Argument(format!(
                    "{object} cannot be renamed; create another"
                )));
            }
            let configured = self.place(&app)?;
            let intent = Intent {
                edited_from: Some(&shown),
                ..Intent::apply(&configured)
            };
            let plan = self.plan(&catalog, intent, Some((live, release)))?;
            self.write(&catalog, plan).await
        };
        self.exclusively(name, modify).await
    }

    /// Runs a write within the call timeout, while no other task of this client writes the object.
    pub(super) async fn exclusively<T>(
        &self,
        name: &str,
        write: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let write = Box::pin(write);
        let locked = async {
            let _lock = self.cozy().own_writes.lock(&self.id(name)).await;
            write.await
        };
        self.transport().limit(locked).await
    }

    /// The configuration in this handle's namespace.
    fn place(&self, app: &K) -> Result<DynamicApp, Error> {
        let (own, here) = (&self.kind, &self.namespace.name);
        if app.kind() != own {
            let other = app.kind();
            return Err(Error::Argument(format!(
                "this is a {other:?}, and the handle is for {own:?}"
            )));
        }
        if let Some(other) = app.namespace().filter(|other| other != here) {
            return Err(Error::Argument(format!(
                "this application names the namespace {other:?}, and the handle is for {here:?}"
            )));
        }
        Ok(app.to_dynamic().with_namespace(here))
    }

    pub(super) fn plan(
        &self,
        catalog: &Catalog,
        mut intent: Intent<'_>,
        read: Option<Read>,
    ) -> Result<WritePlan, Error> {
        intent.force_rewrite |= self.settings.force_rewrite;
        let (live, release) = read.unzip();
        WritePlan::with_release(catalog, intent, live, release.flatten().as_ref())
    }

    pub(crate) async fn write(
        &self,
        catalog: &Catalog,
        mut plan: WritePlan,
    ) -> Result<Applied<K>, Error> {
        match plan.preview.action {
            Action::Unchanged => self.assess_unchanged(catalog, &mut plan).await?,
            _ => self.assess(catalog, &mut plan).await?,
        }
        let preview = &plan.preview;
        if plan.new.is_read() && !self.allows(Allow::WritingARead) {
            return Err(Error::refused(&preview.object, Refusal::WritingARead));
        }
        if preview.is_invalid() {
            let Preview {
                object, findings, ..
            } = plan.preview;
            return Err(Error::Invalid { object, findings });
        }
        if let Some(refusal) = plan.refusal(&self.settings.allowed) {
            return Err(Error::refused(&preview.object, refusal));
        }
        let live = execute(&self.collection(), catalog, &plan).await?.cast()?;
        Ok(Applied {
            live,
            preview: plan.preview,
        })
    }
}

impl<K> Applied<K> {
    /// Whether the application was created, replaced or left alone.
    pub fn action(&self) -> Action {
        self.preview.action
    }
}

impl<K: Application> std::fmt::Debug for Applied<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut applied = f.debug_struct("Applied");
        applied
            .field("live", &self.live)
            .field("preview", &self.preview)
            .finish()
    }
}
