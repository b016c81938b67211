//! Backups and restores.

use std::time::Duration;

use cozystack_models::{
    Application, catalog,
    platform::{Backup, BackupJob, RestoreJob},
};
use kube::ResourceExt;

use super::Apps;
use crate::{
    Error, Waiting,
    backups::{Backups, Job, JobState},
};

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
        let job = self.backups(name).backup_job(class).await?;
        self.backups(name).create(&job).await?;
        self.wait_backup(name, &job.name_any(), timeout).await
    }

    /// Waits for one of an application's BackupJobs, and returns the Backup that it made.
    pub async fn wait_backup(
        &self,
        name: &str,
        job: &str,
        timeout: Duration,
    ) -> Result<Backup, Error> {
        let done: BackupJob = self.wait_job(name, job, timeout).await?;
        self.backups(name).made_by(&done).await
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
        let job = self.backups(name).restore_job(backup).await?;
        self.backups(name).create(&job).await?;
        self.wait_restore(name, &job.name_any(), timeout).await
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

    fn backups(&self, name: &str) -> Backups<'_> {
        Backups {
            transport: self.transport(),
            app: self.id(name),
        }
    }

    async fn wait_job<J: Job>(&self, name: &str, job: &str, timeout: Duration) -> Result<J, Error> {
        let backups = self.backups(name);
        let mut wait = self.start_wait(name, timeout).about(backups.id::<J>(job));
        loop {
            let Some(read) = wait.attempt(backups.get::<J>(job)).await? else {
                continue;
            };
            match read.state() {
                JobState::Succeeded => return Ok(read),
                JobState::Unfinished(phase) => wait.pause(Waiting::Job(phase)).await?,
                JobState::Failed(message) => {
                    return Err(Error::JobFailed {
                        job: backups.id::<J>(job),
                        message: self.without_secrets(name, &message).await,
                    });
                }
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
}
