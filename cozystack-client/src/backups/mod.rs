//! Backing up and restoring an application, through the jobs of `backups.cozystack.io`.

mod job;

use cozystack_models::platform::{
    ApplicationRef, Backup, BackupClass, BackupJob, LocalRef, RestoreJob, backup::BackupPhase,
};
use http::Method;
use kube::Resource;
use serde::de::DeserializeOwned;
use serde_json::json;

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
    pub(crate) async fn restore_job(&self, backup: &str) -> Result<RestoreJob, Error> {
        let source: Backup = self.get(backup).await?;
        let of = source.spec.application_ref.get();
        let kind = of.and_then(|of| of.kind.get());
        if let Some(kind) = kind.filter(|kind| **kind != self.app.kind) {
            return Err(Error::Argument(format!(
                "the Backup {backup:?} is of a {kind:?}, and cannot be restored into a {:?}",
                self.app.kind
            )));
        }
        if source.status.get().and_then(|status| status.phase.get()) == Some(&BackupPhase::FAILED) {
            return Err(Error::Argument(format!(
                "the Backup {backup:?} has failed; choose another"
            )));
        }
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
