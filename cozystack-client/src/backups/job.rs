use cozystack_models::{
    Field,
    platform::{BackupJob, JobPhase, RestoreJob},
};
use kube::Resource;
use serde::{Serialize, de::DeserializeOwned};

/// What a BackupJob and a RestoreJob have in common.
pub(crate) trait Job: Resource<DynamicType = ()> + Serialize + DeserializeOwned {
    /// The phase and its message.
    fn phase(&self) -> Option<(&Field<JobPhase>, &Field<String>)>;

    fn state(&self) -> JobState {
        let (phase, message) = self.phase().unzip();
        match phase
            .and_then(Field::get)
            .cloned()
            .unwrap_or(JobPhase::PENDING)
        {
            phase if phase == JobPhase::SUCCEEDED => JobState::Succeeded,
            phase if phase == JobPhase::FAILED => {
                let message = message.and_then(Field::get).map(String::as_str);
                JobState::Failed(message.unwrap_or("no reason given").to_owned())
            }
            phase => JobState::Unfinished(phase.to_string()),
        }
    }
}

pub(crate) enum JobState {
    /// It is in this phase.
    Unfinished(String),
    Succeeded,
    /// The message is not masked yet.
    Failed(String),
}

impl Job for BackupJob {
    fn phase(&self) -> Option<(&Field<JobPhase>, &Field<String>)> {
        let status = self.status.get()?;
        Some((&status.phase, &status.message))
    }
}

impl Job for RestoreJob {
    fn phase(&self) -> Option<(&Field<JobPhase>, &Field<String>)> {
        let status = self.status.get()?;
        Some((&status.phase, &status.message))
    }
}
