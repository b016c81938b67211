use std::time::Duration;

use cozystack_models::{Application, DynamicApp, Observed};

use crate::{
    Apps, Diagnosis, Error, ObjectId, Progress, Readiness, Timeout, Waiting,
    operate::{Subject, diagnose_briefly},
    poll::Poll,
};

/// Another process's create may not show yet.
const TIME_TO_APPEAR: Duration = Duration::from_secs(2);

/// Waiting. A wait reads every two seconds at most, outlasts a server's restart, and ends with
/// [`Error::Timeout`] when its time is up.
impl<K: Application> Apps<K> {
    /// Waits until there is evidence that the current spec is installed: see [`Readiness`]. The
    /// workloads may still be starting.
    ///
    /// # Errors
    ///
    /// - [`Error::Timeout`] when the time is up. It says what is missing or unknown, and why.
    /// - [`Error::ReleaseFailed`] on a handle that is [stopping on failure](Self::stopping_on_failure).
    /// - [`Error::NotFound`] if the application does not exist, or is deleted meanwhile.
    /// - [Those of any request](Error#errors-of-any-request) that are not transient.
    pub async fn wait_ready(&self, name: &str, timeout: Duration) -> Result<Observed<K>, Error> {
        self.start_wait(name, timeout).until_ready().await
    }

    /// Waits for the Helm release, and then until `WorkloadsReady` is true. That condition exists only
    /// for kinds that have a WorkloadMonitor.
    ///
    /// # Errors
    ///
    /// Those of [`wait_ready`](Self::wait_ready).
    pub async fn wait_workloads(
        &self,
        name: &str,
        timeout: Duration,
    ) -> Result<Observed<K>, Error> {
        let mut wait = self.start_wait(name, timeout);
        loop {
            let live = wait.until_ready().await?;
            let state = match live.status().condition("WorkloadsReady") {
                Some(workloads) if workloads.is_true() => return Ok(live),
                Some(workloads) => format!("{}: {}", workloads.reason, workloads.message),
                None => "no WorkloadMonitor reports on them".to_owned(),
            };
            wait.pause(Waiting::Workloads(state)).await?;
        }
    }

    pub(crate) fn start_wait(&self, name: &str, timeout: Duration) -> Wait<'_, K> {
        Wait {
            apps: self,
            object: self.id(name),
            poll: Poll::within(timeout),
            waiting: Waiting::Server,
            last: None,
        }
    }
}

/// One wait: its deadline, its pauses and its progress reports.
pub(crate) struct Wait<'a, K> {
    apps: &'a Apps<K>,
    object: ObjectId,
    poll: Poll,
    waiting: Waiting,
    last: Option<Observed<K>>,
}

impl<K: Application> Wait<'_, K> {
    /// The wait, for something that belongs to the application.
    pub(crate) fn about(self, object: ObjectId) -> Self {
        Self { object, ..self }
    }

    /// Reads until the Helm release is ready.
    pub(crate) async fn until_ready(&mut self) -> Result<Observed<K>, Error> {
        loop {
            let readiness = match self.read().await? {
                Some(live) => match Readiness::of(&live) {
                    Readiness::Ready => return Ok(live),
                    Readiness::Failed(condition) if self.apps.settings.stop_on_failure => {
                        let (object, condition) = (self.object.clone(), condition.into());
                        return Err(Error::ReleaseFailed { object, condition });
                    }
                    readiness => readiness,
                },
                None if self.last.is_none()
                    && self.poll.elapsed() < TIME_TO_APPEAR
                    && !self.poll.left().is_zero() =>
                {
                    Readiness::NotTried
                }
                None => return Err(Error::not_found(&self.object)),
            };
            self.pause(Waiting::Release(readiness)).await?;
        }
    }

    /// Reads the application.
    pub(crate) async fn read(&mut self) -> Result<Option<Observed<K>>, Error> {
        let (apps, name) = (self.apps, self.object.name.clone());
        loop {
            if let Some(live) = self.attempt(apps.get_opt(&name)).await? {
                self.note(live.as_ref());
                return Ok(live);
            }
        }
    }

    /// Keeps the last read that found the application, for the timeout.
    pub(crate) fn note(&mut self, read: Option<&Observed<K>>) {
        if read.is_some() {
            self.last = read.cloned();
        }
    }

    /// Runs a read within the deadline. `None` means that the server is unavailable: try again.
    pub(crate) async fn attempt<T>(
        &mut self,
        read: impl Future<Output = Result<T, Error>>,
    ) -> Result<Option<T>, Error> {
        match self.poll.run(read).await {
            Some(Err(error)) if error.is_transient() => {
                self.pause(Waiting::Server).await.map(|()| None)
            }
            Some(outcome) => outcome.map(Some),
            None => Err(Error::Timeout(self.timeout())),
        }
    }

    /// Reports what is still missing and sleeps, or fails if the time is up.
    pub(crate) async fn pause(&mut self, waiting: Waiting) -> Result<(), Error> {
        let is_news = self.waiting != waiting;
        if let (true, Some(report)) = (is_news, &self.apps.settings.on_progress) {
            report(&Progress {
                object: self.object.clone(),
                elapsed: self.poll.elapsed(),
                waiting: waiting.clone(),
            });
        }
        self.waiting = waiting;
        if self.poll.pause().await {
            return Ok(());
        }
        let mut timeout = self.timeout();
        if let (Waiting::Release(_) | Waiting::Workloads(_) | Waiting::Outputs(_), Some(live)) =
            (&timeout.waiting, &timeout.last)
        {
            timeout.diagnosis = Box::pin(self.diagnose(live)).await;
        }
        Err(Error::Timeout(timeout))
    }

    async fn diagnose(&self, live: &Observed<DynamicApp>) -> Option<Diagnosis> {
        let cozy = self.apps.cozy();
        let subject = Subject {
            catalog: &cozy.marked(cozy.live_catalog.cached()?),
            live,
            readiness: &Readiness::of(live),
            secrets: &cozy.secrets_of(&self.apps.id(live.name())),
        };
        diagnose_briefly(&cozy.transport, subject).await
    }

    fn timeout(&mut self) -> Box<Timeout> {
        let last = self.last.take().and_then(|last| {
            // Masked now, while the type still knows a third-party kind's secrets.
            last.status();
            last.cast().ok()
        });
        Box::new(Timeout {
            object: self.object.clone(),
            waited: self.poll.elapsed(),
            waiting: self.waiting.clone(),
            last,
            diagnosis: None,
        })
    }
}
