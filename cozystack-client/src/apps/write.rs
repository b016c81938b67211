use cozystack_models::{Application, DynamicApp, Observed};
use cozystack_schema::Catalog;

use crate::{
    Action, Allow, Apps, BoxError, Error, Preview, Refusal,
    write::{Intent, WritePlan, as_written, execute},
};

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
    /// the preview's findings and impact, and is no error here.
    pub async fn preview(&self, app: &K) -> Result<Preview, Error> {
        let configured = self.place(app)?;
        let catalog = self.current_catalog().await?;
        let live = self.untyped().get_opt(app.name()).await?;
        Ok(self
            .plan(&catalog, Intent::apply(&configured), live)
            .await?
            .preview)
    }

    /// Creates the application. Fails with [`Error::AlreadyExists`] if the name is taken.
    pub async fn create(&self, app: &K) -> Result<Applied<K>, Error> {
        let configured = self.place(app)?;
        let _lock = self.cozy().own_writes.lock(&self.id(app.name())).await;
        let catalog = self.current_catalog().await?;
        let plan = self
            .plan(&catalog, Intent::apply(&configured), None)
            .await?;
        self.write(&catalog, plan).await
    }

    /// Creates the application, or replaces its whole spec. Nothing is written if nothing differs.
    ///
    /// Unset fields follow the platform's defaults, except that `version` and immutable fields keep
    /// their live value. Other tools' labels and annotations stay.
    ///
    /// It fails before any write with [`Error::Invalid`] or [`Error::Refused`]. A read cannot be
    /// passed at all:
    ///
    /// ```compile_fail,E0308
    /// # use cozystack_client::{Apps, Error};
    /// # use cozystack_models::kinds::Redis;
    /// # async fn run(caches: Apps<Redis>) -> Result<(), Error> {
    /// let live = caches.get("sessions").await?;
    /// caches.apply(&live).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// Import it first:
    ///
    /// ```no_run
    /// # use cozystack_client::{Apps, Error};
    /// # use cozystack_models::kinds::Redis;
    /// # async fn run(caches: Apps<Redis>) -> Result<(), Error> {
    /// let live = caches.import("sessions").await?;
    /// caches.apply(&live).await?;
    /// # Ok(()) }
    /// ```
    pub async fn apply(&self, app: &K) -> Result<Applied<K>, Error> {
        let configured = self.place(app)?;
        let _lock = self.cozy().own_writes.lock(&self.id(app.name())).await;
        let catalog = self.current_catalog().await?;
        let live = self.untyped().get_opt(app.name()).await?;
        let plan = self
            .plan(&catalog, Intent::apply(&configured), live)
            .await?;
        self.write(&catalog, plan).await
    }

    /// The safe read-modify-write: edits the spec, labels and annotations in place.
    ///
    /// The closure sees what [`import`](Self::import) gives, so no default gets pinned and no
    /// override is lost. If someone else writes meanwhile the result is [`Error::Conflict`], and the
    /// call can be repeated.
    ///
    /// ```no_run
    /// # use cozystack_client::{Apps, Error};
    /// # use cozystack_models::kinds::KubernetesNodes;
    /// # async fn run(pools: Apps<KubernetesNodes>) -> Result<(), Error> {
    /// pools.modify("prod-sandbox", |pool| {
    ///     pool.spec.max_replicas.set(8);
    ///     Ok(())
    /// }).await?;
    /// # Ok(()) }
    /// ```
    pub async fn modify(
        &self,
        name: &str,
        edit: impl FnOnce(&mut K) -> Result<(), BoxError>,
    ) -> Result<Applied<K>, Error> {
        let object = self.id(name);
        let _lock = self.cozy().own_writes.lock(&object).await;
        let catalog = self.settled_catalog().await?;
        let live = self.untyped().get(name).await?;
        let mut app = K::from_dynamic(as_written(&catalog, &live)?)?;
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
        let plan = self.plan(&catalog, intent, Some(live)).await?;
        let nulls = plan.nulls_written_back();
        if plan.preview.action != Action::Unchanged
            && !nulls.is_empty()
            && !self.allows(Allow::RecordedNulls)
        {
            return Err(Error::refused(&object, Refusal::RecordedNulls(nulls)));
        }
        self.write(&catalog, plan).await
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

    /// Plans a write and validates it, beside the objects that it refers to.
    pub(crate) async fn plan(
        &self,
        catalog: &Catalog,
        mut intent: Intent<'_>,
        live: Option<Observed<DynamicApp>>,
    ) -> Result<WritePlan, Error> {
        intent.force_rewrite |= self.settings.force_rewrite;
        let mut plan = WritePlan::new(catalog, intent, live)?;
        let validator = self
            .cozy()
            .validator(catalog.clone(), self.namespace.facts().await?);
        let mut existing = Vec::new();
        for kind in validator.related_kinds(&self.kind) {
            match self.namespace.apps_of_kind(kind).list().await {
                Ok(listed) => {
                    existing.extend(listed.iter().filter_map(|each| each.import(catalog).ok()))
                }
                Err(error) if error.is_out_of_reach() => {}
                Err(error) => return Err(error),
            }
        }
        plan.preview.findings = validator.check_write(&plan.new, plan.old.as_ref(), &existing);
        Ok(plan)
    }

    pub(crate) async fn carry_out(
        &self,
        catalog: &Catalog,
        plan: &WritePlan,
    ) -> Result<Observed<DynamicApp>, Error> {
        execute(&self.collection(), catalog, plan).await
    }

    pub(crate) async fn write(
        &self,
        catalog: &Catalog,
        plan: WritePlan,
    ) -> Result<Applied<K>, Error> {
        let preview = &plan.preview;
        if plan.new.is_read() && !self.allows(Allow::WritingARead) {
            return Err(Error::refused(&preview.object, Refusal::WritingARead));
        }
        if preview.findings.has_errors() {
            let Preview {
                object, findings, ..
            } = plan.preview;
            return Err(Error::Invalid { object, findings });
        }
        if let Some(refusal) = plan.refusal(&self.settings.allowed) {
            return Err(Error::refused(&preview.object, refusal));
        }
        let live = self.carry_out(catalog, &plan).await?.cast()?;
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
