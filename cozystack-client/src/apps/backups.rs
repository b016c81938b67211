//! Backups and restores.

use std::time::Duration;

use cozystack_models::{
    __private::{any_definition, with_marks_of},
    Application, Observed,
    platform::{Backup, BackupJob, RestoreJob},
};
use kube::ResourceExt;

use super::{Apps, wait::Wait};
use crate::{
    Error, Refusal, Waiting,
    backups::{Backups, Job, JobState},
    platform::served,
};

/// Backups. Starting a job takes a tenant's `admin` role. Each timeout covers the whole call.
impl<K: Application> Apps<K> {
    /// Backs up an application with a BackupClass, such as `cozy-default`, and waits for the Backup.
    ///
    /// # Errors
    ///
    /// No job is made after [`Error::NotFound`], for the application or the class, or after
    /// [`Error::Argument`], if the class has no strategy for this kind. Later errors are those of
    /// [`wait_backup`](Self::wait_backup).
    pub async fn back_up(
        &self,
        name: &str,
        class: &str,
        timeout: Duration,
    ) -> Result<Backup, Error> {
        let (backups, mut wait) = (self.backups(name), self.start_wait(name, timeout));
        let prepare = || async {
            self.collection()
                .read::<K>(name)
                .await?
                .ok_or_else(|| Error::not_found(&backups.app))?;
            backups.backup_job(class).await
        };
        let job = until_answered(&mut wait, prepare).await?;
        let mut wait = wait.about(backups.id::<BackupJob>(&job.name_any()));
        until_answered(&mut wait, || backups.create(&job)).await?;
        let done = self.until_done(&mut wait, name, &job.name_any()).await?;
        until_answered(&mut wait, || backups.made_by(&done)).await
    }

    /// Waits for one of an application's BackupJobs, and returns the Backup that it made.
    ///
    /// # Errors
    ///
    /// [`Error::JobFailed`] has the job's message, masked. After [`Error::Timeout`] the job goes
    /// on: the error names it, and this call takes up the wait again.
    pub async fn wait_backup(
        &self,
        name: &str,
        job: &str,
        timeout: Duration,
    ) -> Result<Backup, Error> {
        let backups = self.backups(name);
        let mut wait = self
            .start_wait(name, timeout)
            .about(backups.id::<BackupJob>(job));
        let done = self.until_done(&mut wait, name, job).await?;
        until_answered(&mut wait, || backups.made_by(&done)).await
    }

    /// Restores a Backup of this kind into an application, and waits for the end.
    ///
    /// This overwrites the application's data. To restore a database beside the original, create
    /// another and name that. A virtual machine or a disk comes back only under its own name, and
    /// does so even after it was deleted.
    ///
    /// # Errors
    ///
    /// No job is made after any of these:
    ///
    /// - [`Error::NotFound`]: the Backup does not exist, or the database to restore into.
    /// - [`Error::Argument`]: the Backup has failed, is of another kind, or is of a virtual machine
    ///   or disk of another name.
    /// - [`Error::Refused`]: the application is being deleted, or the platform would delete its data
    ///   and then fail ([`Refusal::DestructiveRestore`]).
    ///
    /// Later errors are those of [`wait_restore`](Self::wait_restore).
    pub async fn restore(
        &self,
        name: &str,
        backup: &str,
        timeout: Duration,
    ) -> Result<RestoreJob, Error> {
        let (backups, mut wait) = (self.backups(name), self.start_wait(name, timeout));
        let prepare = || async {
            let catalog = self.current_catalog().await?;
            let live = self.collection().read::<K>(name).await?;
            if live.as_ref().is_some_and(Observed::is_terminating) {
                return Err(Error::refused(&backups.app, Refusal::Terminating));
            }
            let spec = live.as_ref().map(Observed::spec_json).transpose()?;
            backups
                .restore_job(served(&catalog, self.kind())?, spec, backup)
                .await
        };
        let job = until_answered(&mut wait, prepare).await?;
        let mut wait = wait.about(backups.id::<RestoreJob>(&job.name_any()));
        until_answered(&mut wait, || backups.create(&job)).await?;
        self.until_done(&mut wait, name, &job.name_any()).await
    }

    /// Waits for a RestoreJob into an application.
    ///
    /// # Errors
    ///
    /// As [`wait_backup`](Self::wait_backup).
    pub async fn wait_restore(
        &self,
        name: &str,
        job: &str,
        timeout: Duration,
    ) -> Result<RestoreJob, Error> {
        let object = self.backups(name).id::<RestoreJob>(job);
        self.until_done(&mut self.start_wait(name, timeout).about(object), name, job)
            .await
    }

    fn backups(&self, name: &str) -> Backups<'_> {
        Backups {
            transport: self.transport(),
            app: self.id(name),
        }
    }

    async fn until_done<J: Job>(
        &self,
        wait: &mut Wait<'_, K>,
        name: &str,
        job: &str,
    ) -> Result<J, Error> {
        let backups = self.backups(name);
        loop {
            let read: J = until_answered(wait, || backups.get(job)).await?;
            match read.state() {
                JobState::Succeeded => return Ok(read),
                JobState::Unfinished(phase) => wait.pause(Waiting::Job(phase)).await?,
                JobState::Failed(message) => {
                    let live = wait.attempt(self.collection().read::<K>(name)).await;
                    return Err(Error::JobFailed {
                        job: backups.id::<J>(job),
                        message: self.without_secrets(live.ok().flatten().flatten(), &message),
                    });
                }
            }
        }
    }

    /// A driver's message can quote the application's backup credentials.
    fn without_secrets(&self, live: Option<Observed<K>>, message: &str) -> String {
        let Some((live, Ok(spec))) = live.as_ref().map(|live| (live, live.spec_json())) else {
            return "see its status, which cannot be masked without the application".to_owned();
        };
        let mut secrets = self.cozy().secrets_of(&self.id(live.name()));
        for (_, secret) in with_marks_of::<K>(any_definition(self.kind())).secrets(spec) {
            secrets.add(secret);
        }
        secrets.scrub(message)
    }
}

/// Repeats a step while the server is unavailable, until the wait's deadline.
pub(super) async fn until_answered<K: Application, T, F>(
    wait: &mut Wait<'_, K>,
    step: impl Fn() -> F,
) -> Result<T, Error>
where
    F: Future<Output = Result<T, Error>>,
{
    loop {
        // A refusal is the answer, even one that a later call may not get.
        let answer = async {
            match step().await {
                Err(refused @ Error::Refused { .. }) => Ok(Err(refused)),
                other => other.map(Ok),
            }
        };
        if let Some(answer) = wait.attempt(answer).await? {
            return answer;
        }
    }
}
