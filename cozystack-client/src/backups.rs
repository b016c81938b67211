//! Backing up and restoring an application, through the jobs of `backups.cozystack.io`.

use std::time::Duration;

use cozystack_models::{
    Application, Field, catalog,
    platform::{
        ApplicationRef, Backup, BackupClass, BackupJob, JobPhase, LocalRef, RestoreJob,
        backup::BackupPhase,
    },
};
use http::Method;
use kube::Resource;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{
    Apps, Error, ObjectId, Waiting, random_id,
    transport::{Request, Url},
};

/// What a BackupJob and a RestoreJob have in common.
trait Job: Resource<DynamicType = ()> + Serialize + DeserializeOwned {
    /// The phase and its message.
    fn state(&self) -> Option<(&Field<JobPhase>, &Field<String>)>;
}

impl Job for BackupJob {
    fn state(&self) -> Option<(&Field<JobPhase>, &Field<String>)> {
        self.status
            .get()
            .map(|status| (&status.phase, &status.message))
    }
}

impl Job for RestoreJob {
    fn state(&self) -> Option<(&Field<JobPhase>, &Field<String>)> {
        self.status
            .get()
            .map(|status| (&status.phase, &status.message))
    }
}

/// Backups. Starting a job takes a tenant's `admin` role.
impl<K: Application> Apps<K> {
    /// Backs up an application with a BackupClass, such as `cozy-default`, and waits for the Backup.
    ///
    /// If the time runs out the job goes on: the [`Timeout`](crate::Timeout) names it, and
    /// [`wait_backup`](Self::wait_backup) takes up the wait again.
    pub async fn back_up(
        &self,
        name: &str,
        class: &str,
        timeout: Duration,
    ) -> Result<Backup, Error> {
        self.get(name).await?;
        let strategies = self.read::<BackupClass>(None, class).await?.spec.strategies;
        let mut kinds = strategies
            .get()
            .into_iter()
            .flatten()
            .filter_map(|each| each.application.get());
        if !kinds.any(|covered| covered.kind.as_deref() == Some(self.kind())) {
            return Err(Error::Argument(format!(
                "the BackupClass {class:?} has no strategy for {:?}; choose another class",
                self.kind()
            )));
        }
        let job_name = job_name(name);
        let mut job = BackupJob::new(&job_name);
        job.spec
            .application_ref
            .set(ApplicationRef::new(self.kind(), name));
        job.spec.backup_class_name.set(class);
        self.start(&job_name, &job).await?;
        self.wait_backup(name, &job_name, timeout).await
    }

    /// Waits for one of an application's BackupJobs, and returns the Backup that it made.
    pub async fn wait_backup(
        &self,
        name: &str,
        job: &str,
        timeout: Duration,
    ) -> Result<Backup, Error> {
        let done: BackupJob = self.wait_job(name, job, timeout).await?;
        let made = done
            .status
            .get()
            .and_then(|status| status.backup_ref.get()?.name.as_deref());
        let made = made.ok_or_else(|| Error::JobFailed {
            job: id::<BackupJob>(Some(self.namespace().name()), job),
            message: "it reports success, but names no Backup".to_owned(),
        })?;
        self.read(Some(self.namespace().name()), made).await
    }

    /// Restores a Backup of this kind into an application, and waits for the end.
    ///
    /// This overwrites the application's data. To restore beside the original, create another
    /// application and name that. After a timeout, see [`wait_restore`](Self::wait_restore).
    pub async fn restore(
        &self,
        name: &str,
        backup: &str,
        timeout: Duration,
    ) -> Result<RestoreJob, Error> {
        self.get(name).await?;
        let source: Backup = self.read(Some(self.namespace().name()), backup).await?;
        let kind = source
            .spec
            .application_ref
            .get()
            .and_then(|of| of.kind.as_deref());
        if let Some(kind) = kind.filter(|kind| *kind != self.kind()) {
            return Err(Error::Argument(format!(
                "the Backup {backup:?} is of a {kind:?}, and cannot be restored into a {:?}",
                self.kind()
            )));
        }
        if source.status.get().and_then(|status| status.phase.get()) == Some(&BackupPhase::FAILED) {
            return Err(Error::Argument(format!(
                "the Backup {backup:?} has failed; choose another"
            )));
        }
        let job_name = job_name(name);
        let mut job = RestoreJob::new(&job_name);
        job.spec.backup_ref.set(LocalRef::new(backup));
        job.spec
            .target_application_ref
            .set(ApplicationRef::new(self.kind(), name));
        self.start(&job_name, &job).await?;
        self.wait_restore(name, &job_name, timeout).await
    }

    /// Waits for a RestoreJob into an application.
    pub async fn wait_restore(
        &self,
        name: &str,
        job: &str,
        timeout: Duration,
    ) -> Result<RestoreJob, Error> {
        self.wait_job(name, job, timeout).await
    }

    /// The name is random, so a job that exists already is our own earlier attempt.
    async fn start<J: Job>(&self, name: &str, job: &J) -> Result<(), Error> {
        let namespace = Some(self.namespace().name());
        let request = Request::new(Method::POST, collection::<J>(namespace)?);
        let sent = self
            .transport()
            .send(&request.json(&json!(job)).repeatable())
            .await;
        match sent.map_err(|failure| failure.about(&id::<J>(namespace, name))) {
            Ok(_) | Err(Error::AlreadyExists { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    async fn wait_job<J: Job>(&self, name: &str, job: &str, timeout: Duration) -> Result<J, Error> {
        let namespace = Some(self.namespace().name());
        let mut wait = self
            .start_wait(name, timeout)
            .about(id::<J>(namespace, job));
        loop {
            let Some(read) = wait.attempt(self.read::<J>(namespace, job)).await? else {
                continue;
            };
            let (phase, message) = read.state().map_or((None, None), |(phase, message)| {
                (phase.get(), message.as_deref())
            });
            match phase.cloned().unwrap_or(JobPhase::PENDING) {
                phase if phase == JobPhase::SUCCEEDED => return Ok(read),
                phase if phase == JobPhase::FAILED => {
                    let message = self
                        .without_secrets(name, message.unwrap_or("no reason given"))
                        .await;
                    return Err(Error::JobFailed {
                        job: id::<J>(namespace, job),
                        message,
                    });
                }
                phase => wait.pause(Waiting::Job(phase.to_string())).await?,
            }
        }
    }

    /// A driver's message can quote the application's backup credentials.
    async fn without_secrets(&self, name: &str, message: &str) -> String {
        let definition = catalog::with_marks_of::<K>(catalog::any_definition(self.kind()));
        let live = self.get_opt(name).await.ok().flatten();
        let spec = live.as_ref().and_then(|live| live.spec_json().ok());
        match spec {
            Some(spec) => definition.scrubber(spec).scrub(message),
            None => "see its status, which cannot be masked without the application".to_owned(),
        }
    }

    async fn read<R>(&self, namespace: Option<&str>, name: &str) -> Result<R, Error>
    where
        R: Resource<DynamicType = ()> + DeserializeOwned,
    {
        let object = id::<R>(namespace, name);
        let found = self
            .transport()
            .get(collection::<R>(namespace)?.join(name)?, &object)
            .await?;
        found.ok_or_else(|| Error::not_found(&object))
    }
}

/// An application's name has at most 53 characters, so this fits in a label, where drivers put it.
fn job_name(application: &str) -> String {
    format!("{application}-{}", &random_id()[..8])
}

fn collection<R: Resource<DynamicType = ()>>(namespace: Option<&str>) -> Result<Url, Error> {
    Url::collection(&R::api_version(&()), namespace, &R::plural(&()))
}

fn id<R: Resource<DynamicType = ()>>(namespace: Option<&str>, name: &str) -> ObjectId {
    ObjectId::new(&R::kind(&()), namespace.unwrap_or_default(), name)
}
