use std::time::Duration;

/// How long the platform's controllers take, or that none runs.
///
/// The default is [`Installer::quick`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Installer {
    pub(crate) running: bool,
    pub(crate) stale: Duration,
    pub(crate) install: Duration,
    pub(crate) workloads: Duration,
    pub(crate) uninstall: Duration,
    pub(crate) retry: Duration,
}

impl Installer {
    /// Ready 100 ms after a write, the workloads 50 ms later, and gone 50 ms after a delete. A kind
    /// whose chart makes HelmReleases of its own takes as long again for those.
    pub fn quick() -> Self {
        let step = Duration::from_millis(50);
        Self {
            running: true,
            stale: step,
            install: step,
            workloads: step,
            uninstall: step,
            retry: Duration::from_secs(30),
        }
    }

    /// The pace of a real platform with a small chart: ready 1.5 s after a write.
    pub fn realistic() -> Self {
        Self::quick()
            .stale_for(Duration::from_millis(900))
            .install_takes(Duration::from_millis(600))
            .workloads_take(Duration::from_secs(5))
            .uninstall_takes(Duration::from_millis(200))
    }

    /// No controller runs: nothing gets a status unless the test sets one, and a delete is
    /// immediate.
    pub fn off() -> Self {
        Self {
            running: false,
            ..Self::quick()
        }
    }

    /// How long the old conditions stand after a write.
    #[must_use]
    pub fn stale_for(self, stale: Duration) -> Self {
        Self { stale, ..self }
    }

    /// How long `Ready` is `Unknown`, and how long a backup or restore runs.
    #[must_use]
    pub fn install_takes(self, install: Duration) -> Self {
        Self { install, ..self }
    }

    /// How long `WorkloadsReady` is false after the first install.
    #[must_use]
    pub fn workloads_take(self, workloads: Duration) -> Self {
        Self { workloads, ..self }
    }

    /// How long a deleted application stays, terminating.
    #[must_use]
    pub fn uninstall_takes(self, uninstall: Duration) -> Self {
        Self { uninstall, ..self }
    }

    /// The pause before a failed release is tried again: 30 s unless set, and at least 1 ms.
    #[must_use]
    pub fn retry_after(self, retry: Duration) -> Self {
        Self {
            retry: retry.max(Duration::from_millis(1)),
            ..self
        }
    }
}

impl Default for Installer {
    fn default() -> Self {
        Self::quick()
    }
}
