//! Backing up and restoring an application, through the jobs of `backups.cozystack.io`.

mod job;
mod kinds;
mod restore;

use cozystack_models::platform::{
    ApplicationRef, Backup, BackupClass, BackupJob, LocalRef, RestoreJob,
};
use cozystack_schema::Definition;
use http::Method;
use kube::Resource;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(crate) use self::job::{Job, JobState};
use crate::{
    Error, ObjectId, random_id,
    transport::{Request, Transport, Url},
};

/// The backups and jobs of one application.
pub(crate) struct Backups<'a> {
    pub(crate) transport: &'a Transport,
    pub(crate) app: ObjectId,
}

impl Backups<'_> {
    /// A job that is not created yet, if the class covers this kind.
    pub(crate) async fn backup_job(&self, class: &str) -> Result<BackupJob, Error> {
        let found: BackupClass = self.get_in(None, class).await?;
        let strategies = found.spec.strategies.get().into_iter().flatten();
        let mut kinds = strategies.filter_map(|each| each.application.get()?.kind.get());
        if !kinds.any(|kind| *kind == self.app.kind) {
            return Err(Error::Argument(format!(
                "the BackupClass {class:?} has no strategy for {:?}; choose another class",
                self.app.kind
            )));
        }
        let mut job = BackupJob::new(self.job_name());
        job.spec.application_ref.set(self.reference());
        job.spec.backup_class_name.set(class);
        Ok(job)
    }

    /// A job that is not created yet, if the Backup can be restored into this application.
    /// `target` is its spec, unless it does not exist.
    pub(crate) async fn restore_job(
        &self,
        definition: &Definition,
        target: Option<&Value>,
        backup: &str,
    ) -> Result<RestoreJob, Error> {
        let source: Backup = self.get(backup).await?;
        restore::check(&self.app, definition, target, &source)?;
        let mut job = RestoreJob::new(self.job_name());
        job.spec.backup_ref.set(LocalRef::new(backup));
        job.spec.target_application_ref.set(self.reference());
        Ok(job)
    }

    /// The name is random, so a job that exists already is our own earlier attempt.
    pub(crate) async fn create<J: Job>(&self, job: &J) -> Result<(), Error> {
        let url = collection::<J>(self.app.namespace.as_deref())?;
        let request = Request::new(Method::POST, url).json(&json!(job));
        let sent = self.transport.send(&request.repeatable()).await;
        let name = job.meta().name.as_deref().unwrap_or_default();
        match sent.map_err(|failure| failure.about(&self.id::<J>(name))) {
            Ok(_) | Err(Error::AlreadyExists { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// The Backup that a finished job made.
    pub(crate) async fn made_by(&self, job: &BackupJob) -> Result<Backup, Error> {
        let made = job.status.get().and_then(|status| status.backup_ref.get());
        match made.and_then(|made| made.name.get()) {
            Some(name) => self.get(name).await,
            None => Err(Error::JobFailed {
                job: self.id::<BackupJob>(job.metadata.name.as_deref().unwrap_or_default()),
                message: "it reports success, but names no Backup".to_owned(),
            }),
        }
    }

    /// The Backup of the newest RestoreJob into this application, if both still exist.
    pub(crate) async fn last_restored(&self) -> Result<Option<Backup>, Error> {
        let restores = self
            .restores(|state| !matches!(state, JobState::Failed(_)))
            .await?;
        Ok(restores.into_iter().next_back().flatten())
    }

    /// Whether a RestoreJob into this application has not ended. False if the caller cannot tell.
    pub(crate) async fn is_being_restored(&self) -> Result<bool, Error> {
        match self
            .restores(|state| matches!(state, JobState::Unfinished(_)))
            .await
        {
            Err(error) if error.is_out_of_reach() => Ok(false),
            restores => Ok(!restores?.is_empty()),
        }
    }

    /// For each RestoreJob into this application, oldest first, its Backup if that still exists.
    async fn restores(&self, in_state: fn(JobState) -> bool) -> Result<Vec<Option<Backup>>, Error> {
        let mut jobs = match self.list::<RestoreJob>().await {
            Err(Error::KindNotServed { .. }) => Vec::new(),
            listed => listed?,
        };
        jobs.retain(|job| in_state(job.state()));
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        jobs.sort_by_key(|job| job.metadata.creation_timestamp.clone());
        let backups = self.list::<Backup>().await?;
        let restored_here = |job: &RestoreJob| {
            let name = job.spec.backup_ref.get()?.name.get();
            let backup = backups
                .iter()
                .find(|backup| backup.metadata.name.as_ref() == name);
            // A job with no target restores in place.
            let source = || backup?.spec.application_ref.get();
            let target = job.spec.target_application_ref.get().or_else(source)?;
            (target.kind.get() == Some(&self.app.kind) && target.name.get() == Some(&self.app.name))
                .then(|| backup.cloned())
        };
        Ok(jobs.iter().filter_map(restored_here).collect())
    }

    async fn list<R>(&self) -> Result<Vec<R>, Error>
    where
        R: Resource<DynamicType = ()> + DeserializeOwned,
    {
        let url = collection::<R>(self.app.namespace.as_deref())?;
        self.transport.list(url, &R::kind(&())).await
    }

    pub(crate) async fn get<R>(&self, name: &str) -> Result<R, Error>
    where
        R: Resource<DynamicType = ()> + DeserializeOwned,
    {
        self.get_in(self.app.namespace.as_deref(), name).await
    }

    pub(crate) fn id<R: Resource<DynamicType = ()>>(&self, name: &str) -> ObjectId {
        id::<R>(self.app.namespace.as_deref(), name)
    }

    async fn get_in<R>(&self, namespace: Option<&str>, name: &str) -> Result<R, Error>
    where
        R: Resource<DynamicType = ()> + DeserializeOwned,
    {
        let (url, object) = (collection::<R>(namespace)?, id::<R>(namespace, name));
        let found = self.transport.get(url.join(name)?, &object).await?;
        found.ok_or_else(|| Error::not_found(&object))
    }

    fn reference(&self) -> ApplicationRef {
        ApplicationRef::new(&self.app.kind, &self.app.name)
    }

    /// An application's name has at most 53 characters, so this fits in a label, where drivers put it.
    fn job_name(&self) -> String {
        format!("{}-{}", self.app.name, &random_id()[..8])
    }
}

fn collection<R: Resource<DynamicType = ()>>(namespace: Option<&str>) -> Result<Url, Error> {
    Url::collection(&R::api_version(&()), namespace, &R::plural(&()))
}

fn id<R: Resource<DynamicType = ()>>(namespace: Option<&str>, name: &str) -> ObjectId {
    ObjectId::new(&R::kind(&()), namespace.unwrap_or_default(), name)
}
